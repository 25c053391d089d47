//! How each round of training is played and learnt from.
//!
//! The quick rounds see all tiles from 8192 up as alike, so what they learn about playing in little room holds at every
//! stage. The later rounds tell those tiles apart, and learn to keep them in order.

use super::network::{Terms, terms};
use super::order::is_in_order;
use crate::twenty48::bitboard::Bitboard;
use crate::twenty48::tuples::up_to_8192;

/// How many rounds make a run.
pub const ROUNDS: u32 = 80;
pub const QUICK_ROUNDS: u32 = 60;
/// The chance of losing that is added for each move with the large tiles out of order.
const DISORDER: f32 = 0.0003;

pub struct Lesson {
    is_quick: bool,
    /// A stage starts from the best of so many boards, since the search leaves tidier ones than a quick player does.
    pub starts_compared: usize,
    /// About how many moves a rating looks ahead. Much further, and the danger of later stages drowns a move's own.
    pub horizon: f32,
    /// These two settle the weights towards the end of each part.
    pub rate: f32,
    pub errors_kept: f32,
}

impl Lesson {
    pub fn of_round(round: u32) -> Self {
        let is_quick = round < QUICK_ROUNDS;
        let (progress, starts_compared, horizon, rate) = if is_quick {
            let progress = round as f32 / QUICK_ROUNDS as f32;
            (progress, 8, 256.0 + 384.0 * progress, (3.0 * (1.0 - progress)).clamp(0.2, 1.3))
        } else {
            let progress = (round - QUICK_ROUNDS) as f32 / (ROUNDS - QUICK_ROUNDS) as f32;
            (progress, 3, 640.0, 1.0 - progress)
        };
        Lesson { is_quick, starts_compared, horizon, rate, errors_kept: 0.5 + 0.4 * progress }
    }

    pub fn danger_of(&self, board: Bitboard) -> f32 {
        if self.is_quick || is_in_order(board) { 0.0 } else { DISORDER }
    }

    #[inline(always)]
    pub fn terms(&self, board: Bitboard) -> Terms {
        terms(if self.is_quick { up_to_8192(board) } else { board })
    }
}
