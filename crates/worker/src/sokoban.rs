//! Solving and generating levels.

use gezi_engines::sokoban::{self as engine, Options, Verdict};
use gezi_json::{Json, Object};
use gezi_rules::Direction;
use gezi_rules::sokoban::{Board, BoardError};
use js_sys::Date;

/// The rest of 256 MB is for the module, the level's own tables and gaps in the heap.
const MEMORY: usize = 192 << 20;
const REPORT_MS: f64 = 250.0;

/// Takes `board` and `seconds`. Reports `ms` and `positions`, and answers with `status`, `ms` and, if solved, `steps`.
pub fn solve(arguments: Json) -> Result<String, String> {
    let rows = arguments.get_string("board").ok_or("no board")?;
    let board: Board = rows.parse().map_err(|error: BoardError| error.to_string())?;
    let limit_ms = arguments.get_u64("seconds").ok_or("no time limit")? as f64 * 1000.0;
    let mut options = Options::default();
    options.memory = MEMORY;
    let (start, mut reported) = (Date::now(), 0.0);
    let verdict = engine::solve(&board, &options, &mut |positions| {
        let ms = Date::now() - start;
        if ms - reported >= REPORT_MS {
            reported = ms;
            crate::report(&Object::new().number("ms", ms as u64).number("positions", positions).finish());
        }
        ms < limit_ms
    });
    let answer = Object::new().number("ms", (Date::now() - start) as u64);
    let answer = match verdict {
        Verdict::Solved(solution) => answer
            .string("status", "solved")
            .string("steps", &Direction::letters(&solution.steps))
            .number("pushes", solution.pushes as u64),
        Verdict::Unsolvable => answer.string("status", "unsolvable"),
        Verdict::GaveUp => answer.string("status", "gave_up"),
    };
    Ok(answer.finish())
}

/// Takes `difficulty` and `seed`, and answers with `board`, `steps` and `pushes`.
pub fn generate(arguments: Json) -> Result<String, String> {
    let difficulty = arguments.get_u64("difficulty").filter(|difficulty| (1..=5).contains(difficulty));
    let level = engine::generate(
        difficulty.ok_or("the difficulty must be 1 to 5")? as u8,
        arguments.get_u64("seed").ok_or("no seed")?,
    );
    Ok(Object::new()
        .string("board", &level.board.rows())
        .string("steps", &Direction::letters(&level.steps))
        .number("pushes", level.pushes as u64)
        .finish())
}
