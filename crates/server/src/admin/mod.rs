//! What a host can do to the leaderboards. All of it is safe while servers run.

mod backup;
pub(crate) mod search;
pub(crate) mod spreadsheet;

use std::io::Write;
use std::path::Path;

use gezi_protocol::BoardId;
use gezi_rules::{Record, Session};

use crate::calendar::{Now, Period};
use crate::db::{self, Access, Database, DatabaseError, Sql};
use crate::store::ranking::Ranking;
use crate::store::scores::{self, Figures, Score};
use crate::store::{links, players, zone};
use crate::{board, name, secret};
use search::{FoundScore, Stretch};

/// Why an order was not carried out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AdminError {
    /// It names something that is not there, or would overwrite something.
    #[error("{0}")]
    Refused(String),
    /// The database or a file failed.
    #[error(transparent)]
    Failed(#[from] DatabaseError),
}

type Result<T> = std::result::Result<T, AdminError>;

/// A host's connection to the leaderboards.
pub struct Admin {
    sql: Box<dyn Sql>,
}

impl Admin {
    /// Opens a database of this version, and does not migrate it under servers that may be running.
    pub fn open(database: &Database) -> Result<Self> {
        Ok(Admin { sql: database.open_as_it_is()? })
    }

    /// A new secret for the administrator's page and routes. Only its hash is kept.
    pub fn new_secret(&mut self) -> Result<String> {
        let secret = secret::token();
        self.change(|sql, _| links::add(sql, &secret::hash(&secret)))?;
        Ok(secret)
    }

    /// Ends every secret, and gives their number.
    pub fn revoke_secrets(&mut self) -> Result<usize> {
        self.change(|sql, _| links::revoke_all(sql))
    }

    /// Writes all that the database holds at one moment to a new SQLite file.
    pub fn backup(&mut self, file: &Path) -> Result<()> {
        backup::write(&mut *self.sql, file)
    }

    /// Fills a new or empty database from a backup.
    pub fn restore(database: &Database, file: &Path) -> Result<()> {
        backup::restore(file, database)
    }

    /// The id of each board that has entries, with their number.
    pub fn boards(&mut self) -> Result<Vec<(String, i64)>> {
        let select = "SELECT board, CAST(SUM(size) AS BIGINT) FROM blocks WHERE period = 0 GROUP BY board";
        let mut boards = self.sql.all(select, &[], |row| Ok((row.text(0)?, row.int(1)?)))?;
        boards.sort();
        Ok(boards)
    }

    /// Takes a score off the boards, or puts it back.
    pub fn hide(&mut self, id: i64, hidden: bool) -> Result<()> {
        let found = self.change(|sql, now| {
            scores::by_id(sql, id)?.map(|score| scores::set_hidden(sql, &score, hidden, now)).transpose()
        });
        found?.ok_or_else(|| AdminError::Refused(format!("there is no score {id}")))
    }

    /// Takes a player off the boards and refuses their games, or lets them back. Gives their name.
    pub fn ban(&mut self, id: i64, banned: bool) -> Result<String> {
        let found = self.change(|sql, now| {
            let Some(player) = players::by_id(sql, id)? else { return Ok(None) };
            players::set_banned(sql, id, banned, now).map(|()| Some(player.name))
        });
        found?.ok_or_else(|| AdminError::Refused(format!("there is no player {id}")))
    }

    /// Gives a player another name, and gives it as it is stored.
    pub fn rename(&mut self, id: i64, name: &str) -> Result<String> {
        let name = name::normalise(name).map_err(AdminError::Refused)?;
        let found = self.change(|sql, _| players::by_id(sql, id)?.map(|_| players::rename(sql, id, &name)).transpose());
        found?.map(|()| name).ok_or_else(|| AdminError::Refused(format!("there is no player {id}")))
    }

    pub(crate) fn entries(&mut self, board: &str, stretch: Stretch) -> Result<Vec<FoundScore>> {
        let board = self.board(board)?;
        Ok(self.sql.transaction(Access::Read, |sql| search::entries(sql, &board, stretch))?)
    }

    /// Deletes a board's scores, and gives their number. A Sokoban level's two boards go together.
    pub fn reset(&mut self, board: &str) -> Result<usize> {
        let derived = || AdminError::Refused(format!("{board} counts the levels of the other boards: reset those"));
        let contest = self.board(board)?.contest().ok_or_else(derived)?;
        self.change(|sql, now| {
            sql.expect_long_steps();
            scores::reset(sql, &contest, now)
        })
    }

    /// Writes a board as CSV.
    pub fn export(&mut self, board: &str, period: Period, out: &mut dyn Write) -> Result<()> {
        let (board, zone) = (self.board(board)?, zone::read(&mut *self.sql)?);
        let period = Now::in_zone(&zone).window(board::period(&board, period)).key;
        let ranking = Ranking { period, board: board.as_str() };
        Ok(self.sql.transaction(Access::Read, |sql| spreadsheet::write(sql, &board, ranking, &zone, out))?)
    }

    /// Whether a file starts as [`Admin::export`] starts one.
    pub fn is_export(content: &[u8]) -> bool {
        spreadsheet::has_our_heading(content)
    }

    /// Replays every stored record, and gives their number. `on_score` gets each one's id and what is wrong with it.
    pub fn verify(&mut self, mut on_score: impl FnMut(i64, Option<String>)) -> Result<usize> {
        let mut count = 0;
        self.sql.transaction(Access::Read, |sql| {
            scores::each(sql, |score| {
                count += 1;
                on_score(score.id, fault(score));
            })
        })?;
        Ok(count)
    }

    /// Does `work` in one transaction, at the time that it is for the servers.
    fn change<T>(&mut self, work: impl FnOnce(&mut dyn Sql, &Now) -> db::Result<T>) -> Result<T> {
        Ok(self.sql.transaction(Access::Write, |sql| {
            let now = Now::in_zone(&zone::read(sql)?);
            work(sql, &now)
        })?)
    }

    /// A board that has entries. Any other name is more likely a slip.
    fn board(&mut self, id: &str) -> Result<BoardId> {
        let known = self.boards()?.iter().any(|(known, _)| known == id);
        let missing =
            || AdminError::Refused(format!("no board {id:?} has entries. `gezi admin boards` lists those that do"));
        BoardId::parse(id).filter(|_| known).ok_or_else(missing)
    }
}

fn fault(score: Score) -> Option<String> {
    let replayed =
        Record::from_json(&score.opening).and_then(|record| Session::replay(&record.with_actions(score.actions)));
    let words = |figures: &Figures| {
        format!("score {}, {} moves, {} pushes, {}", figures.score, figures.moves, figures.pushes, figures.status)
    };
    match replayed.as_ref().map(Figures::of) {
        Ok(figures) if figures == score.figures => None,
        Ok(figures) => Some(format!("stored as {}, but replays to {}", words(&score.figures), words(&figures))),
        Err(error) => Some(error.to_string()),
    }
}
