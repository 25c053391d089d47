//! How a board is ranked.

use gezi_protocol::{BoardId, Measure};

use crate::calendar::Period;

/// The periods that a board is ranked in. A daily has one.
pub fn periods(board: &BoardId) -> &'static [Period] {
    if board.date().is_some() { &[Period::All] } else { &[Period::All, Period::Week, Period::Today] }
}

/// The period to show when this one is asked for.
pub fn period(board: &BoardId, asked: Period) -> Period {
    if periods(board).contains(&asked) { asked } else { Period::All }
}

/// Turns what is ranked into a key that is lowest for the best, and back.
pub fn sort_key(board: &BoardId, value: i64) -> i64 {
    if matches!(board.measure(), Measure::Score | Measure::Solved) { -value } else { value }
}
