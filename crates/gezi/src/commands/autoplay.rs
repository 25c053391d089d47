//! `gezi autoplay`: lets the engines, or the user's own program, play 2048 or Snake.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use clap::value_parser;
use gezi_rules::{GameKind, Record, RecordError, Session};
use indicatif::ProgressBar;

use crate::autoplay::{Best, Bot, Budget, Played, Player, Summary};
use crate::outcome::{Failure, Outcome, Output, warn};

const MAX_MS: f64 = 60_000.0;

/// Let the 2048 coach, the Snake autopilot or your own bot play, and print a summary
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gezi autoplay 2048 --games 10 --ms 0.25\n  \
    gezi autoplay snake --setup '{\"rows\":10,\"cols\":10}' --games 100 --seed 1 --json\n  \
    gezi autoplay 2048 --bot 'python3 bot.py' --games 20 --compare")]
pub struct Args {
    /// Which game
    #[arg(value_parser = ["2048", "snake"])]
    game: String,
    /// How many games, from 1 to 1000000
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// Game k, from 0, uses the seed S+k [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The game's setup, as in a record
    #[arg(long, value_name = "JSON", default_value = "{}")]
    setup: String,
    /// 2048: the mean time for a move, in milliseconds
    #[arg(long, value_name = "T", default_value = "1", value_parser = milliseconds)]
    ms: Duration,
    /// 2048: the most boards to look at for a move. Unlike --ms, it gives the same games every time
    #[arg(long, value_name = "N", conflicts_with = "ms", value_parser = value_parser!(u64).range(1..=1 << 40))]
    nodes: Option<u64>,
    /// Games are played side by side, and threads left over share each search [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1024))]
    threads: Option<u64>,
    /// Let your own program play: for each move it reads a line of JSON, and prints a line with U, D, L or R
    #[arg(long, value_name = "COMMAND", value_parser = command)]
    bot: Option<String>,
    /// Let the built-in engine play the bot's seeds too
    #[arg(long, requires = "bot")]
    compare: bool,
    /// Save the game with the highest score, for Import in the page
    #[arg(long, value_name = "FILE")]
    best: Option<PathBuf>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let kind = GameKind::find(&args.game).ok_or_else(|| Failure::CannotRun(format!("no game is {}", args.game)))?;
    let first_seed = args.seed.unwrap_or_else(super::random_seed);
    let opening = |game: u64| Record::new(kind, &args.setup, first_seed.wrapping_add(game));
    let wrong_setup = |error| Failure::CannotRun(format!("--setup: {error}"));
    let threads = args.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, |n| n.get() as u64));
    let side_by_side = threads.min(args.games);
    // Threads change how far a budget of nodes reaches, and its games must be the same on every machine.
    let threads_a_game = if args.nodes.is_some() && args.threads.is_none() { 1 } else { threads / side_by_side };
    let budget = args.nodes.map_or(Budget::Time(args.ms), Budget::Nodes);
    let start = opening(0).and_then(|opening| Session::replay(&opening)).map_err(wrong_setup)?;
    let engine = || Player::new(&start, budget, threads_a_game as usize);
    let players = match &args.bot {
        Some(command) => Players::Bot(Bot::new(command)?, args.compare.then(engine).transpose()?),
        None => Players::Engine(engine()?),
    };

    let (mut output, mut summary, mut rivals) = (Output::new(), Summary::new(first_seed), Summary::new(first_seed));
    let (mut best, mut faults) = (Best::new(args.best.as_deref())?, 0);
    let progress = ProgressBar::new(args.games);
    progress.tick();
    let (next, stop, (sender, finished)) = (AtomicU64::new(0), AtomicBool::new(false), mpsc::channel());
    std::thread::scope(|scope| {
        for _ in 0..side_by_side {
            let (sender, players, next, stop) = (sender.clone(), &players, &next, &stop);
            scope.spawn(move || {
                let games = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                games.take_while(|&game| game < args.games).try_for_each(|game| {
                    let played = opening(game).and_then(|opening| players.play(&opening, stop));
                    sender.send((game, played)).ok()
                })
            });
        }
        drop(sender);
        let mut waiting = BTreeMap::new();
        let print_in_order = || -> Outcome {
            for (game, played) in finished {
                progress.inc(1);
                waiting.insert(game, played);
                while let Some(played) = waiting.remove(&summary.games()) {
                    let (played, rival) = played.map_err(wrong_setup)?;
                    let of_rival = rival.as_ref().and_then(Played::warning).map(|it| format!("the engine: {it}"));
                    played.warning().into_iter().chain(of_rival).for_each(|it| progress.suspend(|| warn(&it)));
                    faults += u64::from(played.has_fault());
                    summary.add(&played);
                    rival.iter().for_each(|rival| rivals.add(rival));
                    best.add(&played);
                    if args.json {
                        let line = rival
                            .iter()
                            .fold(played.to_json(), |it, rival| it.raw("engine", &rival.to_json().finish()));
                        progress.suspend(|| output.line(&line.finish()).and_then(|()| output.flush()))?;
                    }
                }
                if output.is_closed() {
                    break;
                }
            }
            Ok(())
        };
        let outcome = print_in_order();
        stop.store(true, Ordering::Relaxed);
        outcome
    })?;
    progress.finish_and_clear();
    if !args.json {
        let mut text = summary.to_string();
        if args.compare {
            let against = summary.against(&rivals);
            text = format!(
                "Your bot\n{text}\n\nThe built-in engine\n{rivals}\n\nYour bot against the engine\n{against}\n"
            );
        }
        output.line(&text)?;
        best.in_words().filter(|_| args.bot.is_some()).iter().try_for_each(|words| output.line(words))?;
        output.flush()?;
    }
    best.save()?;
    match faults {
        0 => Ok(()),
        _ => Err(Failure::WrongInput(format!("the bot failed in {faults} of {} games", summary.games()))),
    }
}

enum Players {
    Engine(Player),
    /// With the engine to compare it with.
    Bot(Bot, Option<Player>),
}

impl Players {
    fn play(&self, opening: &Record, stop: &AtomicBool) -> Result<(Played, Option<Played>), RecordError> {
        Ok(match self {
            Players::Engine(engine) => (engine.play(opening, stop)?, None),
            Players::Bot(bot, rival) => {
                (bot.play(opening, stop)?, rival.as_ref().map(|rival| rival.play(opening, stop)).transpose()?)
            }
        })
    }
}

fn command(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("expected a command, such as 'python3 bot.py'") } else { Ok(text.into()) }
}

fn milliseconds(text: &str) -> Result<Duration, String> {
    let number = text.parse().ok().filter(|&ms: &f64| ms > 0.0 && ms <= MAX_MS);
    number.map(|ms| Duration::from_secs_f64(ms / 1000.0)).ok_or(format!("expected a number above 0, up to {MAX_MS}"))
}
