//! Solving levels, shortening solutions and generating levels.

use crate::Outcome;
use gezi_engines::sokoban::{self as engine, Metric, OptimizeOptions, Options, Solution, Verdict};
use gezi_protocol::worker::{Finding, Generate, NewLevel, SearchProgress, SearchResult, Shorten, Shortened, Solve};
use gezi_rules::sokoban::{Board, BoardError};
use js_sys::Date;
use std::time::Duration;

/// The rest of 256 MB is for the module, the level's own tables and gaps in the heap.
const MEMORY: usize = 192 << 20;
const REPORT_MS: f64 = 250.0;

pub fn solve(Solve { board, seconds }: Solve) -> Outcome<Solve> {
    let board: Board = board.parse().map_err(|error: BoardError| error.to_string())?;
    let limit_ms = seconds as f64 * 1000.0;
    let mut options = Options::default();
    options.memory = MEMORY;
    let (start, mut reported) = (Date::now(), 0.0);
    let verdict = engine::solve(&board, &options, &mut |positions| {
        let ms = Date::now() - start;
        if ms - reported >= REPORT_MS {
            reported = ms;
            crate::report::<Solve>(SearchProgress { ms: ms as u64, positions });
        }
        ms < limit_ms
    });
    let ms = (Date::now() - start) as u64;
    let finding = match verdict {
        Verdict::Solved(found) => {
            let end = engine::time_to_tidy(Duration::from_millis(ms), Duration::from_secs(seconds)).as_millis() as f64;
            let solution = engine::tidy(&board, found, MEMORY, &mut || Date::now() - start < end);
            Finding::Solved { steps: solution.steps, pushes: solution.pushes as u64 }
        }
        Verdict::Unsolvable => Finding::Unsolvable,
        Verdict::GaveUp => Finding::GaveUp,
    };
    Ok(SearchResult { finding, ms })
}

pub fn shorten(Shorten { board, steps, for_pushes, seconds }: Shorten) -> Outcome<Shorten> {
    let board: Board = board.parse().map_err(|error: BoardError| error.to_string())?;
    let mut options = OptimizeOptions::default();
    options.metric = if for_pushes { Metric::Pushes } else { Metric::Moves };
    options.memory = MEMORY;
    let (start, mut reported) = (Date::now(), 0.0);
    let message =
        |best: &Solution, ms: f64| Shortened { steps: best.steps.clone(), pushes: best.pushes as u64, ms: ms as u64 };
    let best = engine::optimize(&board, &steps, &options, &mut |best| {
        let ms = Date::now() - start;
        if ms - reported >= REPORT_MS {
            reported = ms;
            crate::report::<Shorten>(message(best, ms));
        }
        ms < seconds as f64 * 1000.0
    });
    Ok(message(&best.ok_or("the steps do not solve the level")?, Date::now() - start))
}

pub fn generate(Generate { difficulty, seed }: Generate) -> Outcome<Generate> {
    let level = engine::generate(difficulty, seed);
    Ok(NewLevel { board: level.board.rows(), steps: level.steps, pushes: level.pushes as u64 })
}
