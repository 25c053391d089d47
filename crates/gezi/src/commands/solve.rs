//! `gezi solve`: solves the levels of a file.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use gezi_engines::sokoban::{Aim, Options, Solution, Verdict, solve};
use gezi_json::Object;
use gezi_levels::files::{Broken, Level};
use gezi_rules::sokoban::Board;
use gezi_rules::{Direction, Record, Session};
use indicatif::ProgressBar;

use crate::outcome::{Failure, Outcome, Output};
use crate::{input, level_file};

const MAX_SECONDS: f64 = 1e7;
/// Most levels fall before this, and so start no thread.
const ALONE: Duration = Duration::from_millis(30);
/// What the program and a level's tables take besides the search, and the least that a thread is worth having.
const OVERHEAD_MIB: u32 = 12;
const MIB_A_THREAD: u32 = 32;

/// Solve Sokoban levels
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gezi solve mine.sok\n  gezi solve mine.sok --level 3-5 --optimal pushes --time 60 --json"
)]
pub struct Args {
    #[command(flatten)]
    source: level_file::Args,
    /// One level, or a range such as 3-5, counting from 1 [default: all]
    #[arg(long, value_name = "N|A-B", value_parser = level_range)]
    level: Option<RangeInclusive<usize>>,
    /// The most time for each level
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time: Duration,
    /// Find a solution that is proven to have the fewest pushes or moves
    #[arg(long, value_name = "WHAT", value_parser = ["pushes", "moves"])]
    optimal: Option<String>,
    /// How many searches work on a level side by side, at most one for each core [default: that many]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1024))]
    threads: Option<u32>,
    /// The most memory, for all threads together
    #[arg(long, value_name = "MIB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(16..=1 << 20))]
    memory: u32,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
}

enum Report<'a> {
    Solved(Solution, Record),
    Unsolvable,
    GaveUp,
    Invalid(&'a Broken),
}

pub fn run(args: &Args) -> Outcome {
    let (reading, name, mut output) = (args.source.read()?, input::name(&args.source.file), Output::new());
    let range = args.level.clone().unwrap_or(1..=reading.entries.len());
    let Some(entries) = reading.entries.get(range.start() - 1..*range.end()) else {
        return Err(Failure::CannotRun(format!(
            "--level {} is past the end: {name} has {} levels",
            range.end(),
            reading.entries.len()
        )));
    };
    let (progress, mut unsolved) = (ProgressBar::new(entries.len() as u64), 0);
    for (index, entry) in range.zip(entries) {
        progress.tick();
        let start = Instant::now();
        let report = entry.as_ref().map_or_else(Report::Invalid, |level| attempt(level, args, start));
        unsolved += usize::from(!matches!(report, Report::Solved(..)));
        let line =
            if args.json { json(index, &report, start.elapsed()) } else { words(index, &report, start.elapsed()) };
        progress.suspend(|| output.line(&line).and_then(|()| output.flush()))?;
        progress.inc(1);
        if output.is_closed() {
            break;
        }
    }
    progress.finish_and_clear();
    if unsolved > 0 {
        Err(Failure::WrongInput(format!("{name}: {unsolved} of {} levels not solved", entries.len())))
    } else {
        Ok(())
    }
}

fn attempt(level: &Level, args: &Args, start: Instant) -> Report<'static> {
    let Ok(board) = level.board.parse() else { return Report::GaveUp };
    match race(&board, args, start) {
        Verdict::Solved(solution) if solution.optimal || args.optimal.is_none() => {
            let letters = Direction::letters(&solution.steps);
            let replayed = level.record().and_then(|record| Session::replay(&record.with_actions(letters)));
            replayed.map_or(Report::GaveUp, |session| Report::Solved(solution, session.record()))
        }
        Verdict::Unsolvable => Report::Unsolvable,
        _ => Report::GaveUp,
    }
}

/// Each thread searches in another way, and the first to decide the level stops the others.
fn race(board: &Board, args: &Args, start: Instant) -> Verdict {
    let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
    let mebibytes = args.memory - OVERHEAD_MIB;
    let threads = thread_count(args.threads, cores, mebibytes);
    let mut options = Options::default();
    options.memory = usize::try_from(u64::from(mebibytes / threads) << 20).unwrap_or(usize::MAX);
    options.aim = match args.optimal.as_deref() {
        None => Aim::Any,
        Some("pushes") => Aim::FewestPushes,
        Some(_) => Aim::FewestMoves,
    };
    let decided = AtomicBool::new(false);
    let search = |variant: u32, each_turn: &mut dyn FnMut()| {
        let mut options = options;
        options.variant = variant.into();
        let verdict = solve(board, &options, &mut |_| {
            each_turn();
            !decided.load(Ordering::Relaxed) && start.elapsed() < args.time
        });
        decided.fetch_or(rank(&verdict, options.aim).0 == 0, Ordering::Relaxed);
        verdict
    };
    std::thread::scope(|scope| {
        let (mut others, mut unstarted) = (Vec::new(), 1..threads);
        let own = search(0, &mut || {
            if (ALONE..args.time).contains(&start.elapsed()) {
                // Where the system has no more threads to give, fewer do.
                others.extend(unstarted.by_ref().filter_map(|variant| {
                    std::thread::Builder::new().spawn_scoped(scope, move || search(variant, &mut || {})).ok()
                }));
            }
        });
        let verdicts = others.into_iter().filter_map(|thread| thread.join().ok());
        verdicts.fold(own, |best, next| if rank(&next, options.aim) < rank(&best, options.aim) { next } else { best })
    })
}

/// A search looks at the clock only between its steps. Threads that shared a core would each finish one after the time
/// is up, and their first steps are long.
fn thread_count(wanted: Option<u32>, cores: u32, mebibytes: u32) -> u32 {
    wanted.unwrap_or(cores).min(cores).min(mebibytes / MIB_A_THREAD).max(1)
}

/// Less is better. A verdict that decides the level starts with 0.
fn rank(verdict: &Verdict, aim: Aim) -> (u8, bool, usize) {
    match verdict {
        Verdict::Solved(solution) => {
            (u8::from(aim != Aim::Any && !solution.optimal), !solution.optimal, solution.pushes)
        }
        Verdict::Unsolvable => (0, false, 0),
        Verdict::GaveUp => (2, true, 0),
    }
}

fn json(index: usize, report: &Report, took: Duration) -> String {
    let start = |status| {
        Object::new()
            .number("index", index as u64)
            .string("status", status)
            .raw("ms", &format!("{:.1}", took.as_secs_f64() * 1e3))
    };
    match report {
        Report::Solved(solution, record) => start("solved")
            .number("pushes", solution.pushes as u64)
            .number("moves", solution.steps.len() as u64)
            .bool("optimal", solution.optimal)
            .raw("record", &record.to_json()),
        Report::Unsolvable => start("unsolvable"),
        Report::GaveUp => start("gave_up"),
        Report::Invalid(broken) => start("invalid").string("error", &broken.error).number("line", broken.line as u64),
    }
    .finish()
}

fn words(index: usize, report: &Report, took: Duration) -> String {
    let seconds = took.as_secs_f64();
    match report {
        Report::Solved(solution, record) => {
            let proof = if solution.optimal { ", optimal" } else { "" };
            format!(
                "Level {index}: {} pushes, {} moves{proof} ({seconds:.2} s)\n{}",
                solution.pushes,
                solution.steps.len(),
                record.actions()
            )
        }
        Report::Unsolvable => format!("Level {index}: proven unsolvable ({seconds:.2} s)"),
        Report::GaveUp => format!("Level {index}: gave up after {seconds:.2} s. More --time or --memory may help"),
        Report::Invalid(broken) => format!("Level {index}: invalid, line {}: {}", broken.line, broken.error),
    }
}

fn level_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range =
        first.trim().parse().ok().zip(last.trim().parse().ok()).filter(|&(first, last)| 1 <= first && first <= last);
    range.map(|(first, last)| first..=last).ok_or("expected a level from 1, or a rising range such as 3-5")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= MAX_SECONDS);
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, above 0 and at most 10000000")
}

#[cfg(test)]
mod tests {
    use super::thread_count;

    #[test]
    fn each_thread_has_a_core_and_enough_memory() {
        assert_eq!(thread_count(Some(1024), 2, 32_768), 2);
        assert_eq!(thread_count(Some(3), 8, 2048), 3);
        assert_eq!([2048, 100, 4].map(|mebibytes| thread_count(None, 8, mebibytes)), [8, 3, 1]);
    }
}
