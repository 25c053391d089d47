//! The 4×4 board, as a bitboard rated by trained weights.

use super::bitboard::{Bitboard, Slider};
use super::search::Model;
use super::weights::Weights;

/// A spawn this much less likely than the likeliest is searched less deeply.
const RARE: f32 = 0.2;
/// With this many empty cells, a rare spawn at the end of a line of play changes too little to look at.
const ROOMY: usize = 3;
/// A position with this chance of being lost gets the whole budget.
const GRAVE_DANGER: f32 = 0.25;

pub struct Tuned<'a> {
    pub slider: &'a Slider,
    pub weights: &'a Weights,
    pub spawns: &'a [(u8, f32)],
}

impl Model for Tuned<'_> {
    type Board = Bitboard;

    #[inline]
    fn slides(&self, board: &Bitboard) -> [Option<Bitboard>; 4] {
        self.slider.slides(*board)
    }

    #[inline]
    fn spawns(&self, slid: &Bitboard, depth: u8, mut visit: impl FnMut(Bitboard, f32, u8)) {
        for &(rank, chance) in self.spawns {
            let (rare, gaps) = (chance < self.spawns[0].1 * RARE, slid.gaps());
            if rare && depth == 1 && gaps.len() >= ROOMY {
                break;
            }
            let depth = (depth - 1).saturating_sub(rare.into());
            gaps.for_each(|gap| visit(Bitboard(slid.0 | (gap * u64::from(rank))), chance, depth));
        }
    }

    #[inline]
    fn rate(&self, slid: &Bitboard) -> f32 {
        self.weights.rate(*slid)
    }

    /// The weights are less sure of themselves where there is danger.
    fn margin(best: f32) -> f32 {
        0.001 + 0.2 * (1.0 - best)
    }

    fn effort(best: f32) -> f32 {
        ((1.0 - best) / GRAVE_DANGER).sqrt().min(1.0)
    }

    /// Three times as far ahead as the weights look, so that a poor position shows as one well before it is lost.
    fn outlook(value: f32) -> f32 {
        value * value * value
    }

    fn key(board: &Bitboard) -> u64 {
        board.0
    }
}
