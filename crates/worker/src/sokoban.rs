//! Solving and generating levels.

use crate::Outcome;
use gezi_engines::sokoban::{self as engine, Options, Verdict};
use gezi_protocol::worker::{Finding, Generate, NewLevel, SearchProgress, SearchResult, Solve};
use gezi_rules::sokoban::{Board, BoardError};
use js_sys::Date;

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
    let finding = match verdict {
        Verdict::Solved(solution) => Finding::Solved { steps: solution.steps, pushes: solution.pushes as u64 },
        Verdict::Unsolvable => Finding::Unsolvable,
        Verdict::GaveUp => Finding::GaveUp,
    };
    Ok(SearchResult { finding, ms: (Date::now() - start) as u64 })
}

pub fn generate(Generate { difficulty, seed }: Generate) -> Outcome<Generate> {
    let level = engine::generate(difficulty, seed);
    Ok(NewLevel { board: level.board.rows(), steps: level.steps, pushes: level.pushes as u64 })
}
