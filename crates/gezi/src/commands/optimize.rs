//! `gezi optimize`: shortens the solutions of a file.

use std::time::{Duration, Instant};

use gezi_engines::sokoban::{Metric, OptimizeOptions, optimize};
use gezi_json::Object;
use gezi_levels::files::{Broken, Format, Level, Solution};
use gezi_rules::sokoban::Sokoban;
use gezi_rules::{Direction, Record, Session, Status};
use indicatif::ProgressBar;

use crate::outcome::{Failure, Outcome, Output, warn};
use crate::search_limits::SearchLimits;
use crate::{input, level_file, search_json};

/// Shorten the solutions of Sokoban levels
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gezi optimize mine.sok --time 5 > shorter.sok\n  gezi optimize mine.sok --level 3-5 --for pushes --json"
)]
pub struct Args {
    #[command(flatten)]
    source: level_file::Args,
    /// What to save; the other count breaks ties
    #[arg(long = "for", value_name = "WHAT", default_value = "moves", value_parser = ["moves", "pushes"])]
    metric: String,
    #[command(flatten)]
    limits: SearchLimits,
    /// Print one JSON object for each level, in place of the collection
    #[arg(long)]
    json: bool,
}

/// A solution that the rules have replayed.
struct Win {
    record: Record,
    steps: Vec<Direction>,
    pushes: usize,
}

enum Report {
    Improved { before: Win, after: Win },
    Unchanged(Win),
    NoSolution,
    Invalid(Broken),
}

pub fn run(args: &Args) -> Outcome {
    let (mut reading, name, mut output) = (args.source.read()?, input::name(&args.source.file), Output::new());
    let range = args.limits.levels(reading.entries.len(), &name)?;
    let total = range.clone().count();
    let (progress, mut failed) = (ProgressBar::new(total as u64), 0);
    for (index, entry) in (1..).zip(&mut reading.entries) {
        let start = Instant::now();
        let report = match entry {
            Ok(level) if range.contains(&index) => shorten(level, args, start),
            // It will be missing from the collection, which needs saying even if it was not asked for.
            Err(broken) if range.contains(&index) || !args.json => Report::Invalid(broken.clone()),
            _ => continue,
        };
        if args.json {
            progress.suspend(|| output.line(&json(index, &report, start.elapsed())).and_then(|()| output.flush()))?;
        } else {
            progress.suspend(|| warn(&format!("level {index}: {}", words(&report))));
        }
        if range.contains(&index) {
            failed += usize::from(matches!(report, Report::NoSolution | Report::Invalid(_)));
            progress.inc(1);
        }
        if output.is_closed() {
            break;
        }
    }
    progress.finish_and_clear();
    if !args.json && reading.entries.iter().any(Result::is_ok) {
        output.line(reading.into_collection().write(Format::Sok).trim_end_matches('\n'))?;
        output.flush()?;
    }
    if failed > 0 {
        Err(Failure::WrongInput(format!("{name}: {failed} of {total} levels have no solution to shorten")))
    } else {
        Ok(())
    }
}

/// Adds a better solution to the level, if it finds one.
fn shorten(level: &mut Level, args: &Args, start: Instant) -> Report {
    let (threads, memory) = args.limits.threads_and_memory_each();
    let mut options = OptimizeOptions::default();
    options.metric = if args.metric == "pushes" { Metric::Pushes } else { Metric::Moves };
    (options.threads, options.memory) = (threads as usize, memory.saturating_mul(threads as usize));
    let rank = |win: &Win| options.metric.rank(win.steps.len(), win.pushes);
    let stored = level.solutions.iter().filter_map(|solution| replay(level, &solution.moves));
    let (Some(before), Ok(board)) = (stored.min_by_key(rank), level.board.parse()) else { return Report::NoSolution };
    let best = optimize(&board, &before.steps, &options, &mut |_| start.elapsed() < args.limits.time);
    let after = best.and_then(|best| replay(level, &Direction::letters(&best.steps)));
    let Some(after) = after.filter(|after| rank(after) < rank(&before)) else { return Report::Unchanged(before) };
    let mut solution = Solution::default();
    solution.title = format!("Solution {}/{} (shortened for {})", after.steps.len(), after.pushes, args.metric);
    solution.moves = after.record.actions().into();
    level.solutions.push(solution);
    Report::Improved { before, after }
}

fn replay(level: &Level, moves: &str) -> Option<Win> {
    let session = Session::replay(&level.record().ok()?.with_actions(moves)).ok()?;
    let pushes = session.game_as::<Sokoban>()?.pushes() as usize;
    let steps = moves.to_ascii_uppercase().chars().filter_map(Direction::from_letter).collect();
    (session.game().status() == Status::Won).then(|| Win { record: session.record(), steps, pushes })
}

fn json(index: usize, report: &Report, took: Duration) -> String {
    let start = |status| search_json::start(index, status, took);
    let counts =
        |win: &Win| Object::new().number("moves", win.steps.len() as u64).number("pushes", win.pushes as u64).finish();
    let solved = |status, before: &Win, after: &Win| {
        start(status).raw("before", &counts(before)).raw("after", &counts(after)).raw("record", &after.record.to_json())
    };
    match report {
        Report::Improved { before, after } => solved("improved", before, after),
        Report::Unchanged(win) => solved("unchanged", win, win),
        Report::NoSolution => start("no_solution"),
        Report::Invalid(broken) => search_json::invalid(index, broken, took),
    }
    .finish()
}

fn words(report: &Report) -> String {
    let counts = |win: &Win| format!("{} moves and {} pushes", win.steps.len(), win.pushes);
    match report {
        Report::Improved { before, after } => format!("from {} to {}", counts(before), counts(after)),
        Report::Unchanged(win) => format!("still {}", counts(win)),
        Report::NoSolution => "no stored moves solve it. gezi solve can look for some".into(),
        Report::Invalid(broken) => format!("invalid and left out, line {}: {}", broken.line, broken.error),
    }
}
