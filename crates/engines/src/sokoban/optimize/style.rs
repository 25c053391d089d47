//! How wide each sweep is, and what it takes for promising.

use super::Metric;
use super::sweep::BYTES_A_POSITION;
use crate::sokoban::map::scramble;

/// Scores are in this fraction of a move.
pub(super) const MOVE: i32 = 4;
const FIRST_WIDTH: usize = 2;
/// After a sweep that saves less than one in so many, the next is wider.
const GOOD_GAIN: usize = 100;
/// So many of the widest sweeps in a row must gain nothing before the work ends.
const PATIENCE: u32 = 6;

pub(super) struct Style {
    pub metric: Metric,
    pub memory: usize,
    /// How many positions are tried at each stage.
    pub width: usize,
    /// What these add to a position's score: a push, besides being a move; the boxes' height; and a stray.
    pub push: i32,
    pub height: i32,
    pub stray: i32,
    /// How many steps the player may go out of the way, even in the least promising position.
    pub detour: i32,
    /// Breaks ties.
    pub seed: u64,
}

impl Style {
    /// Whether to save time at this stage of a straight run. Each sweep picks a few others to search in full.
    pub fn hurries_at(&self, stage: usize) -> bool {
        !scramble(self.seed ^ stage as u64).is_multiple_of(8)
    }
}

pub(super) struct Schedule {
    metric: Metric,
    memory: usize,
    width: usize,
    sweeps: u64,
    fruitless: u32,
}

impl Schedule {
    pub fn new(metric: Metric, memory: usize) -> Schedule {
        Schedule { metric, memory, width: FIRST_WIDTH, sweeps: 0, fruitless: 0 }
    }

    /// No weights suit every level, and a sweep with new ones finds what the last one missed.
    pub fn next_style(&mut self, pushes: usize) -> Style {
        self.sweeps += 1;
        let seed = scramble(self.sweeps);
        let between =
            |byte: usize, least: i32, most: i32| least + i32::from(seed.to_le_bytes()[byte]) % (most - least + 1);
        let push = if self.metric == Metric::Pushes { between(0, 4, 16) * MOVE } else { 0 };
        Style {
            metric: self.metric,
            memory: self.memory,
            width: self.width.min(self.widest(pushes)),
            push,
            height: push + between(1, 9, 16),
            stray: push / 4 + between(2, 100, 250),
            detour: push + between(3, 2, 12),
            seed,
        }
    }

    /// Takes note of what a sweep made of the count that matters.
    pub fn goes_on(&mut self, before: usize, after: usize, pushes: usize) -> bool {
        let widest = self.widest(pushes);
        self.fruitless = if after == before && self.width >= widest { self.fruitless + 1 } else { 0 };
        if (before - after) * GOOD_GAIN < before {
            self.width = (self.width * 5 / 2).min(widest);
        }
        self.fruitless < PATIENCE
    }

    fn widest(&self, pushes: usize) -> usize {
        (self.memory / BYTES_A_POSITION / (pushes + 16)).max(FIRST_WIDTH)
    }
}
