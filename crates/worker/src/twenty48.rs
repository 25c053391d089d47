//! The coach of 2048.

use crate::{Outcome, Stop};
use gezi_engines::twenty48::{self as engine, Coach, Position};
use gezi_json::{Object, array, numbers};
use gezi_protocol::worker::{
    Advice, Advise, Findings, MovesDone, NOTABLE_LOSS, Question, Reason, Review, Verdict, WHOLE, Weights,
};
use gezi_rules::twenty48::{KIND, Twenty48};
use gezi_rules::{Direction, Session};
use js_sys::Date;
use std::cell::{Cell, RefCell};

const REPORT_MS: f64 = 100.0;
/// Budgets are in nodes of the tuned search. In the time of one, the general search gets through about so many cells.
const CELLS_A_NODE: u64 = 3;
const COSTLIEST: usize = 4;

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
    let (mut reported, mut verdicts) = (start, Vec::new());
    for (done, (board, played, is_judged)) in request.moves().enumerate() {
        let advice = ask(request.question(), board)?;
        nodes += advice.nodes;
        let outlooks = advice.outlook.map(|share| share.map(millionths));
        let mut verdict = Verdict { best: advice.best, outlooks, reasons: Vec::new() };
        if is_judged {
            review.push(&advice, played);
        } else {
            review.pass(&advice, played);
        }
        if is_judged && verdict.loss(played) >= NOTABLE_LOSS {
            verdict.reasons = reasons(game(&set_up(request.question(), board)?)?, advice.best);
        }
        verdicts.push(verdict);
        if Date::now() - reported >= REPORT_MS {
            reported = Date::now();
            crate::report::<Review>(MovesDone(done));
        }
    }
    Ok(Findings {
        accuracy: review.accuracy().map(millionths),
        costliest: review
            .costliest(COSTLIEST)
            .into_iter()
            .filter(|&index| !verdicts[index].reasons.is_empty())
            .collect(),
        turning_point: review.turning_point(),
        verdicts,
        nodes,
        ms: (Date::now() - start) as u64,
        weights_failed: WEIGHTS_FAILED.take(),
    })
}

fn ask(question: &Question, board: &[u8]) -> Result<engine::Advice, Stop> {
    let position = Position::of(game(&set_up(question, board)?)?);
    let is_tuned = position.uses_weights() && HAS_WEIGHTS.get().ok_or(Stop::NeedsWeights)?;
    let nodes =
        if is_tuned { question.nodes } else { question.nodes.saturating_mul(CELLS_A_NODE) / question.cells() as u64 };
    let advice =
        COACH.with_borrow_mut(|coach| coach.get_or_insert_with(|| Coach::new(None)).advise(&position, nodes, &|| true));
    advice.ok_or_else(|| "nothing slides".into())
}

fn set_up(question: &Question, board: &[u8]) -> Result<Session, String> {
    let value = |&exponent: &u8| if exponent == 0 { 0 } else { 2_u64.saturating_pow(exponent.into()) };
    let mut rows = board.chunks(question.cols.into()).map(|row| numbers(&mut row.iter().map(value)));
    let setup = Object::new()
        .raw("board", &array(&mut rows))
        .raw("spawn", &question.spawn)
        .number("tiles_per_move", question.tiles_per_move);
    crate::set_up(&KIND, &setup.finish())
}

fn game(session: &Session) -> Result<&Twenty48, &'static str> {
    session.game_as().ok_or("not 2048")
}

/// What speaks against each direction.
fn reasons(game: &Twenty48, best: Direction) -> Vec<Option<Reason>> {
    use engine::Reason::*;
    let to_send = |reason| match reason {
        Risk { moves, chance, otherwise } => {
            Reason::Risk { moves: moves.into(), chance: millionths(chance), otherwise: millionths(otherwise) }
        }
        LeavesCorner { tile, kept_out } => Reason::LeavesCorner { tile, kept_out: kept_out.map_or(0, millionths) },
        ForcedOut { tile, chance, otherwise } => {
            Reason::ForcedOut { tile, chance: millionths(chance), otherwise: millionths(otherwise) }
        }
        MissedMerge { tile } => Reason::MissedMerge { tile },
        Wedged { tile, among } => Reason::Wedged { tile, among },
        Parted { tile } => Reason::Parted { tile },
        MissedCorner { tile } => Reason::MissedCorner { tile },
        Cramped { empty, otherwise } => Reason::Cramped { empty: empty.into(), otherwise: otherwise.into() },
    };
    Direction::ALL.map(|way| engine::Reason::find(game.setup(), game.board(), way, best).map(to_send)).into()
}

fn millionths(share: impl Into<f64>) -> u64 {
    (share.into() * WHOLE as f64).round() as u64
}
