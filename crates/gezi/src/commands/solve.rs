//! `gezi solve`: solves the levels of a file.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use gezi_engines::sokoban::{Aim, Options, Solution, Verdict, solve, tidy, time_to_tidy};
use gezi_levels::files::{Broken, Level};
use gezi_rules::sokoban::Board;
use gezi_rules::{Direction, Record, Session};
use indicatif::ProgressBar;

use crate::outcome::{Failure, Outcome, Output};
use crate::search_limits::SearchLimits;
use crate::{input, level_file, search_json};

/// Most levels fall before this, and so start no thread.
const ALONE: Duration = Duration::from_millis(30);

/// Solve Sokoban levels
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gezi solve mine.sok\n  gezi solve mine.sok --level 3-5 --optimal pushes --time 60 --json"
)]
pub struct Args {
    #[command(flatten)]
    source: level_file::Args,
    #[command(flatten)]
    limits: SearchLimits,
    /// Find a solution that is proven to have the fewest pushes or moves
    #[arg(long, value_name = "WHAT", value_parser = ["pushes", "moves"])]
    optimal: Option<String>,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
}

enum Report<'a> {
    /// With the time that it took to find, before tidying.
    Solved(Solution, Record, Duration),
    Unsolvable,
    GaveUp,
    Invalid(&'a Broken),
}

pub fn run(args: &Args) -> Outcome {
    let (reading, name, mut output) = (args.source.read()?, input::name(&args.source.file), Output::new());
    let range = args.limits.levels(reading.entries.len(), &name)?;
    let entries = &reading.entries[range.start() - 1..*range.end()];
    let (progress, mut unsolved) = (ProgressBar::new(entries.len() as u64), 0);
    let means = args.limits.threads_and_memory_each();
    for (index, entry) in range.zip(entries) {
        progress.tick();
        let start = Instant::now();
        let report = entry.as_ref().map_or_else(Report::Invalid, |level| attempt(level, args, means, start));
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

fn attempt(level: &Level, args: &Args, (threads, memory): (u32, usize), start: Instant) -> Report<'static> {
    let Ok(board) = level.board.parse() else { return Report::GaveUp };
    match race(&board, args, threads, memory, start) {
        Verdict::Solved(solution) if solution.optimal || args.optimal.is_none() => {
            let searched = start.elapsed();
            let solution =
                if args.optimal.is_none() { tidied(&board, solution, args, memory, start) } else { solution };
            let letters = Direction::letters(&solution.steps);
            let replayed = level.record().and_then(|record| Session::replay(&record.with_actions(letters)));
            replayed.map_or(Report::GaveUp, |session| Report::Solved(solution, session.record(), searched))
        }
        Verdict::Unsolvable => Report::Unsolvable,
        _ => Report::GaveUp,
    }
}

fn tidied(board: &Board, found: Solution, args: &Args, memory: usize, start: Instant) -> Solution {
    let end = time_to_tidy(start.elapsed(), args.limits.time);
    tidy(board, found, memory, &mut || start.elapsed() < end)
}

/// Each thread searches in another way, and the first to decide the level stops the others.
fn race(board: &Board, args: &Args, threads: u32, memory: usize, start: Instant) -> Verdict {
    let mut options = Options::default();
    options.memory = memory;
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
            !decided.load(Ordering::Relaxed) && start.elapsed() < args.limits.time
        });
        decided.fetch_or(rank(&verdict, options.aim).0 == 0, Ordering::Relaxed);
        verdict
    };
    std::thread::scope(|scope| {
        let (mut others, mut unstarted) = (Vec::new(), 1..threads);
        let own = search(0, &mut || {
            if (ALONE..args.limits.time).contains(&start.elapsed()) {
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
    let start = |status| search_json::start(index, status, took);
    match report {
        Report::Solved(solution, record, searched) => start("solved")
            .raw("search_ms", &search_json::milliseconds(*searched))
            .number("pushes", solution.pushes as u64)
            .number("moves", solution.steps.len() as u64)
            .bool("optimal", solution.optimal)
            .raw("record", &record.to_json()),
        Report::Unsolvable => start("unsolvable"),
        Report::GaveUp => start("gave_up"),
        Report::Invalid(broken) => search_json::invalid(index, broken, took),
    }
    .finish()
}

fn words(index: usize, report: &Report, took: Duration) -> String {
    let seconds = took.as_secs_f64();
    match report {
        Report::Solved(solution, record, _) => {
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
