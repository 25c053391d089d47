//! `gezi generate`: makes Sokoban levels, each with its solution.

use clap::value_parser;
use gezi_engines::sokoban::{Generated, generate};
use gezi_json::Object;
use gezi_levels::files::{Collection, Format, Level, Solution};
use gezi_rules::{Direction, Record, RecordError, Session};
use indicatif::ProgressBar;

use crate::outcome::{Failure, Outcome, Output};

/// Make new Sokoban levels, and print them as a SOK collection with solutions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gezi generate --count 20 --difficulty 3 --seed 1 > new.sok")]
pub struct Args {
    /// How many levels, from 1 to 10000
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=10_000))]
    count: u64,
    /// From 1 (two boxes, for a beginner) to 5 (hard; takes seconds a level)
    #[arg(long, value_name = "1..5", default_value_t = 3, value_parser = value_parser!(u8).range(1..=5))]
    difficulty: u8,
    /// Level k, from 0, uses the seed S+k, and is the same on every platform [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let first_seed = args.seed.unwrap_or_else(super::random_seed);
    // The bar hides itself unless standard error is a terminal.
    let (mut output, progress) = (Output::new(), ProgressBar::new(args.count));
    progress.tick();
    for number in 0..args.count {
        let seed = first_seed.wrapping_add(number);
        let text = describe(args, seed, &generate(args.difficulty, seed))
            .map_err(|error| Failure::CannotRun(format!("the rules refuse the level of seed {seed}: {error}")))?;
        progress.suspend(|| output.line(&text).and_then(|()| output.flush()))?;
        progress.inc(1);
        if output.is_closed() {
            break;
        }
    }
    progress.finish_and_clear();
    Ok(())
}

fn describe(args: &Args, seed: u64, generated: &Generated) -> Result<String, RecordError> {
    let mut level = Level::default();
    level.board = generated.board.rows();
    let record = solved(&level, generated)?;
    if args.json {
        let object = Object::new().number("difficulty", args.difficulty.into()).string("seed", &seed.to_string());
        return Ok(object.number("pushes", generated.pushes as u64).raw("record", &record.to_json()).finish());
    }
    let (mut solution, mut collection) = (Solution::default(), Collection::default());
    solution.moves = record.actions().into();
    level.about.title = format!("Difficulty {}, seed {seed}", args.difficulty);
    level.solutions.push(solution);
    collection.levels.push(level);
    Ok(collection.write(Format::Sok))
}

/// Replaying puts the pushes in upper case.
fn solved(level: &Level, generated: &Generated) -> Result<Record, RecordError> {
    let steps = Direction::letters(&generated.steps);
    Ok(Session::replay(&level.record()?.with_actions(steps))?.record().clone())
}
