//! Compares a position with the next stages of a solution, all at once. Stage n is the boxes after n pushes.
//!
//! A box is a *stray* at a stage if that stage has no box on its spot.

use super::line::Push;
use crate::sokoban::map::{Map, Spot};

/// The most strays that a position may have at the stage that it is most like.
pub(super) const MAX_STRAYS: usize = 8;
const LEVELS: usize = 2 * MAX_STRAYS + 3;

/// A bit for each stage, from the present one on.
type Stages = u128;

pub(super) struct Window {
    /// For each spot, where it is not as at present, and where a box has just arrived.
    changes: Vec<Stages>,
    arrivals: Vec<Stages>,
    touched: Vec<Spot>,
    /// For each count, where the present stage has fewer strays than that.
    fewer: [Stages; LEVELS],
}

/// For each count, the stages at which a position has fewer strays than that.
pub(super) struct Likeness {
    fewer: [Stages; LEVELS],
    strays: usize,
}

/// The stages that a position is most like, counted from the present one.
pub(super) struct Closest {
    pub strays: usize,
    pub first: usize,
    /// The first of them whose push ends on the same spot as the position's.
    pub in_step: Option<usize>,
}

impl Window {
    pub fn new(map: &Map) -> Window {
        Window { changes: vec![0; map.len()], arrivals: vec![0; map.len()], touched: Vec::new(), fewer: [0; LEVELS] }
    }

    /// `blocked` is the present stage, and `coming` the pushes from there.
    pub fn open(&mut self, map: &Map, blocked: &[bool], coming: &[Push]) {
        for spot in self.touched.drain(..) {
            (self.changes[spot as usize], self.arrivals[spot as usize]) = (0, 0);
        }
        self.fewer = [0; LEVELS];
        self.fewer[1] = 1;
        let mut strays = 0;
        for (stage, push) in (1..Stages::BITS).zip(coming) {
            let to = push.to(map);
            strays = strays + usize::from(blocked[push.from as usize]) - usize::from(blocked[to as usize]);
            for spot in [push.from, to] {
                self.changes[spot as usize] ^= Stages::MAX << stage;
                self.touched.push(spot);
            }
            self.arrivals[to as usize] |= 1 << stage;
            if let Some(stages) = self.fewer.get_mut(strays + 1) {
                *stages |= 1 << stage;
            }
        }
        (1..LEVELS).for_each(|count| self.fewer[count] |= self.fewer[count - 1]);
    }

    /// For the position that differs from the present stage on these spots. `stage` tells where that has boxes.
    #[inline]
    pub fn likeness(&self, differences: &[Spot], stage: &[bool]) -> Likeness {
        let (mut fewer, strays) = (self.fewer, differences.len() / 2);
        // Counts rise before they fall, so none is ever below 0. Those that cannot fall far enough to matter are left out.
        let mut needed = 2 * strays + 2;
        for &missing in differences.iter().filter(|&&spot| stage[spot as usize]) {
            let has_none = self.changes[missing as usize];
            (1..=needed).rev().for_each(|count| fewer[count] = fewer[count - 1] | fewer[count] & has_none);
        }
        for &extra in differences.iter().filter(|&&spot| !stage[spot as usize]) {
            let has_box = self.changes[extra as usize];
            (1..needed).for_each(|count| fewer[count] |= fewer[count + 1] & has_box);
            needed -= 1;
        }
        Likeness { fewer, strays }
    }

    /// For the position after one more push. `None` if it has too many strays at every stage.
    #[inline]
    pub fn closest(&self, before: &Likeness, from: Spot, to: Spot, stage: &[bool]) -> Option<Closest> {
        let has_box = |spot: Spot| self.changes[spot as usize] ^ if stage[spot as usize] { Stages::MAX } else { 0 };
        let (left, reached, fewer) = (has_box(from), has_box(to), &before.fewer);
        let (worse, better) = (left & !reached, reached & !left);
        (0..=MAX_STRAYS.min(before.strays + 1)).find_map(|strays| {
            let from_above = if strays <= before.strays { fewer[strays + 2] & better } else { 0 };
            let stages = fewer[strays] | fewer[strays + 1] & !worse | from_above;
            let first = |stages: Stages| (stages != 0).then(|| stages.trailing_zeros() as usize);
            Some(Closest { strays, first: first(stages)?, in_step: first(stages & self.arrivals[to as usize]) })
        })
    }
}
