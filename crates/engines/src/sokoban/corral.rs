//! Corrals: floor that boxes keep the player out of.

use super::course::Course;
use super::map::{Map, Spot, WALL};
use super::moves::Motion;
use super::position::{BLOCKED, Position};

/// Regions past this many are not looked at.
const MAX_REGIONS: usize = 64;
const MAX_FENCE: usize = 32;

/// A bit for each region beside a spot, the player's apart.
#[inline]
fn corrals_beside(map: &Map, position: &Position, spot: Spot) -> u64 {
    map.around(spot).into_iter().fold(0, |bits, next| bits | corral_of(position, next))
}

#[inline]
fn corral_of(position: &Position, spot: Spot) -> u64 {
    1_u64.checked_shl(position.region[spot as usize].into()).unwrap_or(0) & !1
}

/// Finds PI-corrals: those whose fence can only be pushed inward, by pushes that the player can all make now. One of
/// these pushes is part of every solution and can come first, so no other box need be tried.
#[derive(Default)]
pub(super) struct Fences {
    beside: Vec<u64>,
    fence: Vec<Spot>,
    best: Vec<Spot>,
}

impl Fences {
    /// The boxes that are worth moving next. Needs the regions.
    pub fn boxes_to_move(&mut self, course: &Course, position: &Position) -> &[Spot] {
        self.best.clone_from(&position.boxes);
        if course.motion == Motion::Pull || position.regions.len() == 1 {
            return &self.best;
        }
        self.beside.clear();
        self.beside.extend(position.boxes.iter().map(|&spot| corrals_beside(course.map, position, spot)));
        let mut fewest = usize::MAX;
        for region in 1..position.regions.len().min(MAX_REGIONS) {
            if let Some(pushes) = self.grow(course, position, 1 << region).filter(|&pushes| pushes < fewest) {
                fewest = pushes;
                self.best.clone_from(&self.fence);
            }
        }
        &self.best
    }

    /// Takes in neighbouring corrals and boxes until the fence has no other push, and counts its pushes.
    fn grow(&mut self, course: &Course, position: &Position, mut corrals: u64) -> Option<usize> {
        let map = course.map;
        self.fence.clear();
        'again: loop {
            for (&spot, _) in position.boxes.iter().zip(&self.beside).filter(|&(_, beside)| beside & corrals != 0) {
                if self.fence.len() > MAX_FENCE {
                    return None;
                }
                if !self.fence.contains(&spot) {
                    self.fence.push(spot);
                }
            }
            let mut pushes = 0;
            for (index, side) in (0..self.fence.len()).flat_map(|index| (0..4).map(move |side| (index, side))) {
                let (behind, ahead) = (map.step(self.fence[index], side), map.step(self.fence[index], side ^ 1));
                let is_fence = |spot: Spot| position.blocked[spot as usize] && self.fence.contains(&spot);
                if behind == WALL
                    || course.useful[ahead as usize] >> side & 1 == 0
                    || corral_of(position, behind) & corrals != 0
                    || is_fence(behind)
                    || is_fence(ahead)
                {
                    continue;
                }
                let obstacle = match (position.reaches(behind), corral_of(position, ahead) & corrals != 0) {
                    (true, true) => {
                        pushes += 1;
                        continue;
                    }
                    (true, false) => ahead,
                    (false, _) => behind,
                };
                match (position.region[obstacle as usize], corral_of(position, obstacle)) {
                    (BLOCKED, _) if self.fence.len() < MAX_FENCE => self.fence.push(obstacle),
                    (_, 0) => return None,
                    (_, corral) => corrals |= corral,
                }
                continue 'again;
            }
            let has_work = self.fence.iter().any(|&spot| !course.is_target(spot))
                || course.targets.iter().any(|&spot| corral_of(position, spot) & corrals != 0);
            return has_work.then_some(pushes);
        }
    }
}
