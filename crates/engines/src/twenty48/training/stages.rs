//! Where training starts from. A game is cut into stages by the sum of its tiles, and each stage is played on its own, from
//! boards that the stage before it has lately led to. So the last merges before 32768 get more practice than the opening.

use super::Dice;
use crate::twenty48::bitboard::Bitboard;

const STAGES: usize = 65;
const STAGE_SUM: u32 = 512;
/// A stage ends this far past a multiple of its length, once the merges that are due there have been made.
const OVERRUN: u32 = 160;
const STARTS_KEPT: usize = 64;
/// A stage's share of the practice follows how often it is lost, between these two.
const LEAST_SHARE: f32 = 0.03;
const MOST_SHARE: f32 = 0.33;

#[derive(Clone)]
struct Stage {
    starts: Vec<Bitboard>,
    /// Of about its last 256 tries.
    lost: f32,
}

pub struct Stages(Vec<Stage>);

impl Stages {
    pub fn new() -> Self {
        let mut stages = vec![Stage { starts: Vec::new(), lost: 0.5 }; STAGES];
        stages[0].starts.push(Bitboard::default());
        Stages(stages)
    }

    /// The sum of the tiles at which a stage is over.
    pub fn end_of(stage: usize) -> u32 {
        (stage as u32 + 1) * STAGE_SUM + OVERRUN
    }

    /// One of the first `count` stages to practise.
    pub fn choose(&self, count: usize, dice: &mut Dice) -> usize {
        let reached = self.0.iter().take(count).take_while(|stage| !stage.starts.is_empty());
        let shares = reached.map(|stage| ((stage.lost + LEAST_SHARE).min(MOST_SHARE) * 1000.0) as usize);
        let mut left = dice.below(shares.clone().sum());
        shares.take_while(|&share| left.checked_sub(share).map(|rest| left = rest).is_some()).count()
    }

    pub fn start_of(&self, stage: usize, dice: &mut Dice) -> Bitboard {
        self.0[stage].starts[dice.below(self.0[stage].starts.len())]
    }

    /// Takes note of how a try at a stage ended: with this board, or lost.
    pub fn tried(&mut self, stage: usize, end: Option<Bitboard>, dice: &mut Dice) {
        self.0[stage].lost += (f32::from(end.is_none()) - self.0[stage].lost) / 256.0;
        match end.zip(self.0.get_mut(stage + 1)) {
            Some((end, next)) if next.starts.len() < STARTS_KEPT => next.starts.push(end),
            Some((end, next)) => next.starts[dice.below(STARTS_KEPT)] = end,
            None => {}
        }
    }

    /// The chance of passing every stage up to this tile.
    pub fn chance_of(&self, tile: u32) -> f32 {
        self.0.iter().take((tile / STAGE_SUM) as usize).map(|stage| 1.0 - stage.lost).product()
    }
}
