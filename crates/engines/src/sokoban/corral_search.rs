//! Proves that a corral can never be opened.

use super::corral::{corral_of, corrals_beside};
use super::course::Course;
use super::deadlock::Freeze;
use super::map::{Spot, has, members, ones, scramble, toggle};
use super::position::Position;
use rustc_hash::{FxHashMap, FxHashSet};

const MAX_FENCE: usize = 12;
const MAX_POSITIONS: usize = 120;
const MAX_CACHED: usize = 1 << 18;

/// Tries a corral's boxes alone, where a box that leaves the corral vanishes. That is easier than the
/// real level, so if it fails, the position is lost.
pub(super) struct CorralSearch {
    /// By a 128-bit digest of the boxes, the corral and the player.
    verdicts: FxHashMap<u128, bool>,
    trial: Position,
    seen: FxHashSet<u64>,
    /// Sets of boxes, each followed by the player.
    stack: Vec<u64>,
    set: Vec<u64>,
    beside: Vec<u64>,
}

impl CorralSearch {
    pub fn new(course: &Course) -> Self {
        let (verdicts, seen, stack, set, beside) = Default::default();
        CorralSearch { verdicts, trial: Position::new(course.map), seen, stack, set, beside }
    }

    pub fn bytes(&self) -> usize {
        33 * self.verdicts.capacity()
    }

    pub fn forget(&mut self) {
        self.verdicts = FxHashMap::default();
    }

    pub fn finds_deadlock(
        &mut self,
        course: &Course,
        position: &Position,
        moved: Spot,
        freeze: &mut Freeze,
        work: &mut u64,
    ) -> bool {
        let touching = course.map.around(moved).into_iter().filter(|&spot| has(&position.set, spot)).chain([moved]);
        let near = touching.fold(0, |near, spot| near | corrals_beside(course.map, position, spot));
        if near == 0 {
            return false;
        }
        self.beside.clear();
        self.beside.extend(position.boxes.iter().map(|&spot| corrals_beside(course.map, position, spot)));
        ones(near).any(|region| {
            let alone = 1 << region;
            let joined =
                self.beside.iter().filter(|&beside| beside & alone != 0).fold(alone, |all, beside| all | beside);
            self.is_dead(course, position, alone, freeze, work)
                || (joined != alone && self.is_dead(course, position, joined, freeze, work))
        })
    }

    fn is_dead(
        &mut self,
        course: &Course,
        position: &Position,
        corrals: u64,
        freeze: &mut Freeze,
        work: &mut u64,
    ) -> bool {
        let map = course.map;
        self.set.clear();
        self.set.resize(map.words(), 0);
        let fence =
            position.boxes.iter().zip(&self.beside).filter(|&(_, beside)| beside & corrals != 0).map(|(&spot, _)| spot);
        if fence.clone().count() > MAX_FENCE {
            return false;
        }
        // A box that leans on the fence may be what holds it.
        for spot in fence.flat_map(|spot| map.around(spot).into_iter().chain([spot])) {
            if has(&position.set, spot) && !has(&self.set, spot) {
                toggle(&mut self.set, spot);
            }
        }
        let has_target = course.targets.iter().any(|&spot| corral_of(position, spot) & corrals != 0);
        if !has_target && self.set.iter().zip(&course.target_set).all(|(boxes, targets)| boxes & !targets == 0) {
            return false;
        }
        self.trial.load(&self.set, position.player);
        let player = self.trial.find_own_region(map);
        *work += map.len() as u64;
        let firsts =
            ones(corrals).fold(0, |sum: u64, region| sum.wrapping_add(scramble(position.regions[region].first.into())));
        let key = u128::from(digest(&self.set, player, firsts)) << 64 | u128::from(digest(&self.set, player, !firsts));
        if let Some(&dead) = self.verdicts.get(&key) {
            return dead;
        }
        let dead = !self.can_open(course, position, corrals, has_target, freeze);
        *work += 3 * (self.seen.len() * map.len()) as u64;
        if self.verdicts.len() >= MAX_CACHED {
            self.verdicts.clear();
        }
        self.verdicts.insert(key, dead);
        dead
    }

    /// True as well when the search is too large to finish.
    fn can_open(
        &mut self,
        course: &Course,
        position: &Position,
        corrals: u64,
        has_target: bool,
        freeze: &mut Freeze,
    ) -> bool {
        let (map, words) = (course.map, course.map.words());
        let inside: Vec<Spot> = map.spots().filter(|&spot| corral_of(position, spot) & corrals != 0).collect();
        let mut zone = map.set_of(&inside);
        members(self.set.iter().copied()).for_each(|spot| toggle(&mut zone, spot));
        self.seen.clear();
        self.stack.clear();
        self.stack.extend(self.set.iter().copied().chain([position.player.into()]));
        while let Some(player) = self.stack.pop() {
            self.trial.load(&self.stack[self.stack.len() - words..], player as Spot);
            self.stack.truncate(self.stack.len() - words);
            if freeze.frozen(course, &self.trial.boxes).any(|spot| !course.is_target(spot)) {
                continue;
            }
            let first = self.trial.find_own_region(map);
            if !self.seen.insert(digest(&self.trial.set, first, 0)) {
                continue;
            }
            let trial = &self.trial;
            // A target inside may be meant for a box from outside, which needs the player to get in.
            let is_done = if has_target {
                inside.iter().any(|&spot| trial.reaches(spot))
                    || inside.iter().all(|&spot| !course.is_target(spot) || trial.blocked[spot as usize])
            } else {
                trial.boxes.iter().all(|&spot| course.is_target(spot))
            };
            if is_done || self.seen.len() >= MAX_POSITIONS {
                return true;
            }
            let first_child = self.stack.len();
            for (spot, side) in trial.boxes.iter().flat_map(|&spot| (0..4).map(move |side| (spot, side))) {
                let to = map.step(spot, side ^ 1);
                if !trial.reaches(map.step(spot, side))
                    || trial.blocked[to as usize]
                    || course.useful[to as usize] >> side & 1 == 0
                {
                    continue;
                }
                // A box that can vanish only makes things easier by that, so nothing else need be tried.
                let vanishes = !has(&zone, to);
                if vanishes {
                    self.stack.truncate(first_child);
                }
                let child = self.stack.len();
                self.stack.extend(trial.set.iter().copied().chain([spot.into()]));
                toggle(&mut self.stack[child..], spot);
                if vanishes {
                    break;
                }
                toggle(&mut self.stack[child..], to);
            }
        }
        false
    }
}

fn digest(set: &[u64], player: Spot, salt: u64) -> u64 {
    set.iter().fold(scramble(scramble(salt) ^ u64::from(player)), |digest, &word| scramble(digest ^ word))
}
