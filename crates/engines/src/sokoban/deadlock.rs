//! Proofs that a position is lost: frozen boxes, boxes without a target, and traps.

use super::course::Course;
use super::map::{Spot, WALL, members, ones, toggle};
use super::matching::is_perfect;
use super::moves::{Motion, Mover};
use super::position::Position;
use super::traps::Traps;
use rustc_hash::FxHashMap;

/// How many table entries for sets of frozen boxes are kept.
const MAX_CACHED: usize = 1 << 18;

pub(super) struct Deadlocks {
    pub traps: Traps,
    freeze: Freeze,
    mover: Mover,
    /// For a set of frozen boxes: by spot and side, a bit for each target that a lone box can still reach.
    reachable: FxHashMap<Vec<u64>, Vec<[u64; 4]>>,
    frozen_set: Vec<u64>,
    choices: Vec<u64>,
    work: u64,
}

impl Deadlocks {
    pub fn new(course: &Course) -> Self {
        let (reachable, frozen_set, choices) = Default::default();
        Deadlocks {
            traps: Traps::new(course.map),
            freeze: Freeze::new(course),
            mover: Mover::new(course.map),
            reachable,
            frozen_set,
            choices,
            work: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.traps.bytes() + self.reachable.values().next().map_or(0, |table| 32 * table.len() * self.reachable.len())
    }

    /// In spots looked at, so far.
    pub fn work(&self) -> u64 {
        self.work + self.traps.work
    }

    /// Gives up the memory of what has been worked out.
    pub fn forget(&mut self) {
        self.reachable = FxHashMap::default();
        self.traps.forget();
    }

    /// The frozen boxes of the position that [was last asked about](Self::is_stuck).
    pub fn frozen(&self) -> &[u64] {
        &self.frozen_set
    }

    /// Needs no regions.
    pub fn is_stuck(&mut self, course: &Course, position: &Position) -> bool {
        self.frozen_set.clear();
        self.frozen_set.resize(course.map.words(), 0);
        if course.motion == Motion::Push {
            for spot in self.freeze.frozen(course, &position.boxes) {
                if !course.is_target(spot) {
                    return true;
                }
                toggle(&mut self.frozen_set, spot);
            }
        }
        course.can_match() && !self.can_place_all(course, position)
            || self.traps.hold(course.map, &position.set, position.player)
    }

    fn can_place_all(&mut self, course: &Course, position: &Position) -> bool {
        let map = course.map;
        if !self.reachable.contains_key(&self.frozen_set) {
            if self.reachable.len() * map.len() > MAX_CACHED {
                self.reachable.clear();
            }
            let blocked = map.blocked_by(members(self.frozen_set.iter().copied()));
            let mut table = vec![[0; 4]; map.len()];
            self.mover.cuts.analyse_all(map, &blocked);
            for (index, &target) in course.targets.iter().enumerate() {
                self.mover.of_lone_box(map, &blocked, &[target], course.motion.reversed());
                self.mover.stops.iter().for_each(|stop| {
                    ones(stop.sides.into()).for_each(|side| table[stop.spot as usize][side] |= 1 << index)
                });
                self.work += 4 * self.mover.stops.len() as u64;
            }
            // With more walls, any side that the player could walk to on the bare floor will do.
            for spot in map.spots() {
                let sides = table[spot as usize];
                let joined = |side: usize| {
                    (0..4).filter(move |&other| {
                        course.side_of(spot, map.step(spot, other)) == course.side_of(spot, map.step(spot, side))
                    })
                };
                table[spot as usize] =
                    [0, 1, 2, 3].map(|side| joined(side).fold(sides[side], |all, other| all | sides[other]));
            }
            self.work += 16 * map.len() as u64;
            self.reachable.insert(self.frozen_set.clone(), table);
        }
        let table = &self.reachable[&self.frozen_set];
        self.choices.clear();
        self.choices
            .extend(position.boxes.iter().map(|&spot| table[spot as usize][course.side_of(spot, position.player)]));
        is_perfect(&self.choices)
    }
}

/// Finds the boxes that can never be pushed to any use.
struct Freeze {
    held: Vec<bool>,
    unsettled: Vec<Spot>,
}

impl Freeze {
    fn new(course: &Course) -> Self {
        Freeze { held: course.map.blocked_by([]), unsettled: Vec::new() }
    }

    /// Starts with every box held, and lets go of each that only loose boxes keep from a useful push.
    fn frozen(&mut self, course: &Course, boxes: &[Spot]) -> impl Iterator<Item = Spot> {
        boxes.iter().for_each(|&spot| self.held[spot as usize] = true);
        self.unsettled.clear();
        self.unsettled.extend(boxes);
        loop {
            let before = self.unsettled.len();
            self.unsettled.retain(|&spot| {
                let [up, down, left, right] = course.map.around(spot).map(usize::from);
                let slides =
                    |a: usize, b: usize| !self.held[a] & !self.held[b] & (course.useful[a] | course.useful[b] != 0);
                self.held[spot as usize] = !(slides(up, down) | slides(left, right));
                self.held[spot as usize]
            });
            if self.unsettled.len() == before {
                break;
            }
        }
        self.unsettled.iter().for_each(|&spot| self.held[spot as usize] = spot == WALL);
        self.unsettled.iter().copied()
    }
}
