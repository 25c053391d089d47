//! The coach of 2048. A board comes as a byte a cell, its tile's exponent, and the arguments say the rest: `rows`,
//! `cols`, `spawn`, `tiles_per_move` and the `nodes` to search. Shares go back in millionths, directions by number.

use gezi_engines::twenty48::{Advice, Coach, Position, Review, Weights};
use gezi_json::{Json, Object, array, numbers};
use gezi_rules::Direction;
use gezi_rules::twenty48::KIND;
use js_sys::Date;
use std::cell::{Cell, RefCell};

/// `worker.js` then fetches them, runs the task `weights`, and asks again.
const NEEDS_WEIGHTS: &str = r#"{"needs":"weights"}"#;
const REPORT_MS: f64 = 100.0;
/// Budgets are in nodes of the tuned search. In the time of one, the general search gets through about so many cells.
const CELLS_A_NODE: u64 = 3;
const COSTLIEST: usize = 4;
/// A smaller loss is not worth the player's time.
const NOTABLE_LOSS: f32 = 0.001;

thread_local! {
    static COACH: RefCell<Option<Coach>> = const { RefCell::new(None) };
    /// `None` until they have been asked for.
    static HAS_WEIGHTS: Cell<Option<bool>> = const { Cell::new(None) };
    /// The page has not been told yet.
    static WEIGHTS_FAILED: Cell<bool> = const { Cell::new(false) };
}

/// Starts the coach with these weights, or without any if they are unsound.
pub fn take_weights(bytes: &[u8]) -> Result<String, String> {
    let weights = Weights::from_bytes(bytes);
    COACH.set(Some(Coach::new(weights.as_ref().ok())));
    HAS_WEIGHTS.set(Some(weights.is_ok()));
    WEIGHTS_FAILED.set(weights.is_err());
    weights.map(|_| Object::new().finish()).map_err(|error| error.to_string())
}

/// Takes one board, and answers with `best` and each direction's `outlook`.
pub fn advise(arguments: Json, board: &[u8]) -> Result<String, String> {
    let question = Question::read(arguments)?;
    let position = question.position(board)?;
    if needs_weights(&position) {
        return Ok(NEEDS_WEIGHTS.into());
    }
    let advice = question.ask(&position)?;
    Ok(answer()
        .number("best", advice.best as u64)
        .raw("outlook", &array(&mut advice.outlook.into_iter().map(share)))
        .finish())
}

/// Takes boards, each followed by the direction that was played. Reports how many are done. Answers with `accuracy`,
/// the `costliest` moves, `verdicts` of the form `[best, outlook, loss]`, and the `nodes` and `ms` that it took.
pub fn review(arguments: Json, moves: &[u8]) -> Result<String, String> {
    let question = Question::read(arguments)?;
    let (mut review, mut nodes, start) = (Review::new(), 0, Date::now());
    let mut reported = start;
    for (done, chunk) in moves.chunks(question.rows * question.cols + 1).enumerate() {
        let (&played, board) = chunk.split_last().ok_or("no move")?;
        let position = question.position(board)?;
        if needs_weights(&position) {
            return Ok(NEEDS_WEIGHTS.into());
        }
        let advice = question.ask(&position)?;
        nodes += advice.nodes;
        review.push(&advice, *Direction::ALL.get(usize::from(played)).ok_or("not a direction")?);
        if Date::now() - reported >= REPORT_MS {
            reported = Date::now();
            crate::report(&done.to_string());
        }
    }
    let moves = review.moves();
    let costliest = review.costliest(COSTLIEST).into_iter().filter(|&index| moves[index].loss >= NOTABLE_LOSS);
    let mut verdicts = moves.iter().map(|verdict| {
        numbers(&mut [verdict.best as u64, millionths(verdict.outlook), millionths(verdict.loss)].into_iter())
    });
    Ok(answer()
        .raw("accuracy", &share(review.accuracy()))
        .raw("costliest", &numbers(&mut costliest.map(|index| index as u64)))
        .number("nodes", nodes)
        .number("ms", (Date::now() - start) as u64)
        .raw("verdicts", &array(&mut verdicts))
        .finish())
}

struct Question<'a> {
    rows: usize,
    cols: usize,
    spawn: &'a str,
    tiles_per_move: u64,
    nodes: u64,
}

impl<'a> Question<'a> {
    fn read(arguments: Json<'a>) -> Result<Self, String> {
        let number = |name| arguments.get_u64(name).filter(|&number| number > 0).ok_or(format!("no {name}"));
        Ok(Question {
            rows: number("rows")? as usize,
            cols: number("cols")? as usize,
            spawn: arguments.get("spawn").ok_or("no spawn table")?.text(),
            tiles_per_move: number("tiles_per_move")?,
            nodes: number("nodes")?,
        })
    }

    fn position(&self, board: &[u8]) -> Result<Position, String> {
        let value = |&exponent: &u8| if exponent == 0 { 0 } else { 2_u64.saturating_pow(exponent.into()) };
        let setup = Object::new()
            .raw("board", &array(&mut board.chunks(self.cols).map(|row| numbers(&mut row.iter().map(value)))))
            .raw("spawn", self.spawn)
            .number("tiles_per_move", self.tiles_per_move);
        Ok(Position::of(crate::set_up(&KIND, &setup.finish())?.game_as().ok_or("not 2048")?))
    }

    fn ask(&self, position: &Position) -> Result<Advice, String> {
        let cells = (self.rows * self.cols) as u64;
        let is_tuned = position.uses_weights() && HAS_WEIGHTS.get() == Some(true);
        let nodes = if is_tuned { self.nodes } else { self.nodes.saturating_mul(CELLS_A_NODE) / cells };
        let advice = COACH
            .with_borrow_mut(|coach| coach.get_or_insert_with(|| Coach::new(None)).advise(position, nodes, &|| true));
        advice.ok_or_else(|| "nothing slides".into())
    }
}

fn needs_weights(position: &Position) -> bool {
    position.uses_weights() && HAS_WEIGHTS.get().is_none()
}

fn answer() -> Object {
    Object::new().bool("weights_failed", WEIGHTS_FAILED.take())
}

fn share(share: Option<f32>) -> String {
    share.map_or("null".into(), |share| millionths(share).to_string())
}

fn millionths(share: f32) -> u64 {
    (f64::from(share) * 1e6).round() as u64
}
