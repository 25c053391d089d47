//! The coach of 2048.

use crate::{Outcome, Stop};
use gezi_engines::twenty48::{self as engine, Coach, Position};
use gezi_json::{Object, array, numbers};
use gezi_protocol::worker::{Advice, Advise, Findings, MovesDone, Question, Review, Verdict, WHOLE, Weights};
use gezi_rules::twenty48::KIND;
use js_sys::Date;
use std::cell::{Cell, RefCell};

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

pub fn take_weights(Weights { file }: Weights) -> Outcome<Weights> {
    let weights = engine::Weights::from_bytes(&file);
    COACH.set(Some(Coach::new(weights.as_ref().ok())));
    HAS_WEIGHTS.set(Some(weights.is_ok()));
    WEIGHTS_FAILED.set(weights.is_err());
    weights.map(drop).map_err(|error| error.to_string().into())
}

pub fn advise(Advise { question, board }: Advise) -> Outcome<Advise> {
    let advice = ask(&question, &board)?;
    let outlook = advice.outlook.map(|share| share.map(millionths));
    Ok(Advice { best: advice.best, outlook, weights_failed: WEIGHTS_FAILED.take() })
}

pub fn review(request: Review) -> Outcome<Review> {
    let (mut review, mut nodes, start) = (engine::Review::new(), 0, Date::now());
    let mut reported = start;
    for (done, (board, played)) in request.moves().enumerate() {
        let advice = ask(request.question(), board)?;
        nodes += advice.nodes;
        review.push(&advice, played);
        if Date::now() - reported >= REPORT_MS {
            reported = Date::now();
            crate::report::<Review>(MovesDone(done));
        }
    }
    let moves = review.moves();
    let verdicts = moves.iter().map(|verdict| Verdict {
        best: verdict.best,
        outlook: millionths(verdict.outlook),
        loss: millionths(verdict.loss),
    });
    Ok(Findings {
        accuracy: review.accuracy().map(millionths),
        verdicts: verdicts.collect(),
        costliest: review.costliest(COSTLIEST).into_iter().filter(|&index| moves[index].loss >= NOTABLE_LOSS).collect(),
        nodes,
        ms: (Date::now() - start) as u64,
        weights_failed: WEIGHTS_FAILED.take(),
    })
}

fn ask(question: &Question, board: &[u8]) -> Result<engine::Advice, Stop> {
    let position = position(question, board)?;
    let is_tuned = position.uses_weights() && HAS_WEIGHTS.get().ok_or(Stop::NeedsWeights)?;
    let nodes =
        if is_tuned { question.nodes } else { question.nodes.saturating_mul(CELLS_A_NODE) / question.cells() as u64 };
    let advice =
        COACH.with_borrow_mut(|coach| coach.get_or_insert_with(|| Coach::new(None)).advise(&position, nodes, &|| true));
    advice.ok_or_else(|| "nothing slides".into())
}

fn position(question: &Question, board: &[u8]) -> Result<Position, String> {
    let value = |&exponent: &u8| if exponent == 0 { 0 } else { 2_u64.saturating_pow(exponent.into()) };
    let mut rows = board.chunks(question.cols.into()).map(|row| numbers(&mut row.iter().map(value)));
    let setup = Object::new()
        .raw("board", &array(&mut rows))
        .raw("spawn", &question.spawn)
        .number("tiles_per_move", question.tiles_per_move);
    Ok(Position::of(crate::set_up(&KIND, &setup.finish())?.game_as().ok_or("not 2048")?))
}

fn millionths(share: f32) -> u64 {
    (f64::from(share) * WHOLE as f64).round() as u64
}
