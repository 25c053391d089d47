//! `gezi admin`: looks after the leaderboards.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use gezi_server::{Admin, AdminError, Period};
use indicatif::ProgressBar;

use crate::outcome::{Failure, Outcome, Output};
use crate::{admin_link, database, own_file};

/// Look after the leaderboards, also while the server runs
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gezi admin export 2048-classic-4x4 > scores.csv",
    mut_arg("db", |db| db.global(true))
)]
pub struct Args {
    #[command(subcommand)]
    order: Order,
    #[command(flatten)]
    database: database::Args,
}

#[derive(clap::Subcommand)]
enum Order {
    /// Print a secret link to the administrator's page
    #[command(after_help = "Example:\n  gezi admin link --url https://example.org/games/")]
    Link {
        /// The site's address, as a browser reaches it
        #[arg(long, default_value = "http://127.0.0.1:2048/", value_parser = admin_link::parse_site)]
        url: String,
        /// End all links instead
        #[arg(long, conflicts_with = "url")]
        revoke: bool,
    },
    /// Write everything to a new SQLite file
    #[command(after_help = "Example:\n  gezi admin backup monday.db")]
    Backup {
        /// A file that is not there yet
        file: PathBuf,
    },
    /// Fill a new database from a backup
    #[command(after_help = "Example:\n  gezi admin restore monday.db --db new.db")]
    Restore {
        /// What `gezi admin backup` wrote
        file: PathBuf,
    },
    /// List the boards that have entries
    #[command(after_help = "Example:\n  gezi admin boards")]
    Boards,
    /// Take a score off the boards
    #[command(after_help = "Example:\n  gezi admin hide 17")]
    Hide {
        /// The score_id in an export
        score: i64,
        /// Put it back
        #[arg(long)]
        undo: bool,
    },
    /// Take a player off the boards, and refuse their games
    #[command(after_help = "Example:\n  gezi admin ban 4")]
    Ban {
        /// The player_id in an export
        player: i64,
        /// Let them back, with their scores
        #[arg(long)]
        undo: bool,
    },
    /// Give a player another name
    #[command(after_help = "Example:\n  gezi admin rename 4 Ann")]
    Rename {
        /// The player_id in an export
        player: i64,
        /// The new name
        name: String,
    },
    /// Delete all scores of a board
    #[command(after_help = "Example:\n  gezi admin reset snake-wrap --yes")]
    Reset {
        /// An id that `gezi admin boards` lists
        board: String,
        /// Confirm it: only a backup brings them back
        #[arg(long, required = true)]
        yes: bool,
    },
    /// Print a board as CSV
    #[command(after_help = "Example:\n  gezi admin export 2048-classic-4x4 --period week > week.csv")]
    Export {
        /// An id that `gezi admin boards` lists
        board: String,
        /// Each player's best of all time, since Monday or since midnight
        #[arg(long, default_value = "all", value_parser = ["all", "week", "today"])]
        period: String,
        /// Write to this file: a new one, or an earlier export. Windows PowerShell's `>` would change the encoding
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Replay every stored score again
    #[command(after_help = "Example:\n  gezi admin verify")]
    Verify,
}

impl From<AdminError> for Failure {
    fn from(error: AdminError) -> Self {
        match error {
            AdminError::Refused(reason) => Failure::WrongInput(reason),
            other => Failure::CannotRun(other.to_string()),
        }
    }
}

pub fn run(args: &Args) -> Outcome {
    let (database, mut output) = (args.database.locate()?, Output::new());
    let admin = || Admin::open(&database);
    let report = match &args.order {
        Order::Link { revoke: true, .. } => format!("Links revoked: {}", admin()?.revoke_secrets()?),
        Order::Link { url, .. } => admin_link::to_page(url, &admin()?.new_secret()?),
        Order::Backup { file } => admin()?.backup(file).map(|()| format!("Backed up to {}", file.display()))?,
        Order::Restore { file } => Admin::restore(&database, file).map(|()| format!("Restored to {database}"))?,
        Order::Boards => {
            let lines = admin()?.boards()?.into_iter().map(|(id, entries)| format!("\n{entries:>7}  {id}"));
            lines.fold("entries  board".to_string(), |table, line| table + &line)
        }
        Order::Hide { score, undo } => {
            admin()?.hide(*score, !undo)?;
            format!("Score {score} is {}", if *undo { "shown" } else { "hidden" })
        }
        Order::Ban { player, undo } => {
            let name = admin()?.ban(*player, !undo)?;
            format!("Player {player}, {name}, is {}", if *undo { "back" } else { "banned" })
        }
        Order::Rename { player, name } => format!("Player {player} is now {}", admin()?.rename(*player, name)?),
        Order::Reset { board, .. } => format!("Scores deleted: {}", admin()?.reset(board)?),
        Order::Export { board, period, output } => return export(&mut admin()?, board, period, output.as_ref()),
        Order::Verify => verify(&mut admin()?, &mut output)?,
    };
    output.line(&report).and_then(|()| output.flush())
}

fn export(admin: &mut Admin, board: &str, period: &str, file: Option<&PathBuf>) -> Outcome {
    let period = match period {
        "week" => Period::Week,
        "today" => Period::Today,
        _ => Period::All,
    };
    // In memory first, so that a slow reader keeps no transaction open and a failure leaves no half file.
    let mut csv = Vec::new();
    admin.export(board, period, &mut csv)?;
    let streamed = match file {
        None => io::stdout().write_all(&csv).and_then(|()| io::stdout().flush()),
        Some(stream) if is_stream(stream) => fs::write(stream, &csv),
        Some(file) => {
            // A link to an earlier export stays a link. An empty file, as from `mktemp`, has nothing to lose.
            let file = fs::canonicalize(file).ok().filter(|_| file.is_symlink()).unwrap_or(file.clone());
            return own_file::write(&file, &csv, |old| old.is_empty() || Admin::is_export(old));
        }
    };
    match streamed {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::CannotRun(format!("cannot write the export: {error}")))
        }
        _ => Ok(()),
    }
}

/// A pipe or a terminal, such as `/dev/stdout`, which holds nothing to damage.
fn is_stream(_path: &Path) -> bool {
    #[cfg(unix)]
    return fs::metadata(_path).is_ok_and(|found| {
        use std::os::unix::fs::FileTypeExt;
        found.file_type().is_fifo() || found.file_type().is_char_device()
    });
    #[cfg(not(unix))]
    false
}

fn verify(admin: &mut Admin, output: &mut Output) -> Result<String, Failure> {
    let (progress, mut wrong, mut written) = (ProgressBar::new_spinner(), 0, Ok(()));
    let count = admin.verify(|id, fault| {
        progress.inc(1);
        if let Some(fault) = fault.filter(|_| written.is_ok()) {
            wrong += 1;
            written = progress.suspend(|| output.line(&format!("score {id}: {fault}")).and_then(|()| output.flush()));
        }
    })?;
    progress.finish_and_clear();
    written?;
    if wrong > 0 {
        return Err(Failure::WrongInput(format!("{wrong} of {count} scores do not replay as stored")));
    }
    Ok(format!("Scores that replay as stored: all {count}"))
}
