//! Deadlocks that are learnt while a search is stuck. A trap is a few boxes that cannot all be brought to targets, even
//! with the floor to themselves, and even though each vanishes when it is moved to one. Any position that holds them is lost.

use super::course::Course;
use super::map::{Map, Spot, WALL, has, members, toggle};
use super::moves::Mover;
use super::position::Position;
use super::tree::{NO_NODE, NodeId, Tree};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

/// How many boxes are tried together.
const GROUP: RangeInclusive<u64> = 4..=8;
/// Learning that finds nothing takes one part of work for this many of the search's.
const PRICE: i64 = 4;
/// The most work that can be saved up, and that one lesson may take.
const MAX_CREDIT: i64 = 1_000_000;
const MAX_LESSON: u64 = 4_000_000;
/// How many traps one lesson may add.
const MAX_KEPT: usize = 1000;

pub(super) struct Traps {
    /// For each spot, the traps whose first box is there: each a set of boxes, then the first spot of the player's region.
    by_first_box: Vec<Vec<u64>>,
    /// How many have been learnt. A position that held none need not be asked again until this changes.
    pub count: u32,
    words_kept: usize,
    /// The groups that have been tried, and with how many positions at most.
    tried: Tree,
    efforts: Vec<usize>,
    credit: i64,
    trial: Position,
    mover: Mover,
    /// In spots looked at.
    pub work: u64,
}

impl Traps {
    pub fn new(map: &Map) -> Self {
        Traps {
            by_first_box: vec![Vec::new(); map.len()],
            count: 0,
            words_kept: 0,
            tried: Tree::new(map.words()),
            efforts: Vec::new(),
            credit: 0,
            trial: Position::new(map),
            mover: Mover::new(map),
            work: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        16 * self.words_kept + self.tried.bytes() + 8 * self.efforts.capacity()
    }

    pub fn forget(&mut self) {
        self.by_first_box.fill(Vec::new());
        (self.tried, self.efforts, self.words_kept) = (Tree::new(self.trial.set.len()), Vec::new(), 0);
    }

    pub fn hold(&mut self, map: &Map, boxes: &[u64], player: Spot) -> bool {
        self.count > 0
            && members(boxes.iter().copied()).any(|spot| {
                let traps = &self.by_first_box[spot as usize];
                self.work += traps.len() as u64 / 16;
                let present = |trap: &&[u64]| trap.iter().zip(boxes).all(|(trap, boxes)| trap & !boxes == 0);
                traps.chunks_exact(boxes.len() + 1).filter(present).any(|trap| {
                    self.work += map.len() as u64 / 2;
                    self.trial.load(&trap[..boxes.len()], player);
                    u64::from(self.trial.find_own_region(map)) == trap[boxes.len()]
                })
            })
    }

    /// Work that the search has done pays for lessons.
    pub fn earn(&mut self, work: u64) {
        self.credit = (self.credit + work as i64).min(MAX_CREDIT);
    }

    /// Tries a group of boxes that the `dice` choose, in up to `effort` positions, and says whether they are a trap.
    pub fn learn(&mut self, course: &Course, position: &Position, dice: u64, effort: usize) -> bool {
        if self.credit <= 0 {
            return false;
        }
        let start = self.work;
        let group = group_in(course, position, dice);
        self.work += course.map.len() as u64;
        let lost = self.smallest_trap(course, &group, position.player, effort);
        lost.iter().for_each(|lost| self.keep(course.map, lost));
        // A lesson that pays off is soon followed by another, since traps come in families.
        self.credit -= (self.work - start) as i64 * PRICE / if lost.is_some() { 8 } else { 1 };
        lost.is_some()
    }

    /// Every position of a part of the group that is a trap.
    fn smallest_trap(&mut self, course: &Course, group: &[Spot], player: Spot, effort: usize) -> Option<Tree> {
        let (mut set, end) = (course.map.set_of(group), self.work + MAX_LESSON);
        let first = self.first_of_region(course.map, &set, player);
        match self.tried.insert(&set, first, NO_NODE) {
            Ok(_) => self.efforts.push(effort),
            Err(known) if self.efforts[known as usize] * 2 <= effort => self.efforts[known as usize] = effort,
            Err(_) => return None,
        }
        let mut lost = self.exhaust(course, &set, player, effort, end)?;
        for &spot in group.iter().rev() {
            toggle(&mut set, spot);
            match self.exhaust(course, &set, player, effort, end) {
                Some(smaller) => lost = smaller,
                None => toggle(&mut set, spot),
            }
        }
        Some(lost)
    }

    fn keep(&mut self, map: &Map, lost: &Tree) {
        for node in 0..lost.len().min(MAX_KEPT).min(MAX_LESSON as usize / map.len()) as NodeId {
            let (set, first) = (lost.set(node), lost.player(node));
            if !self.hold(map, set, first) {
                let spot = members(set.iter().copied()).next().unwrap_or(WALL);
                self.by_first_box[spot as usize].extend(set.iter().copied().chain([first.into()]));
                (self.count, self.words_kept) = (self.count + 1, self.words_kept + set.len() + 1);
            }
        }
    }

    /// Every position that the boxes can come to, unless they can get away, or the effort or the work comes to its `end`.
    fn exhaust(&mut self, course: &Course, boxes: &[u64], player: Spot, effort: usize, end: u64) -> Option<Tree> {
        let (map, mut turns) = (course.map, 0..effort);
        let mut tree = Tree::new(map.words());
        let root = tree.insert(boxes, self.first_of_region(map, boxes, player), NO_NODE).ok()?;
        // By boxes, and then by regions.
        let mut waiting = BinaryHeap::from([Reverse((0, 0, root))]);
        let mut moves = Vec::new();
        while let Some(Reverse((_, _, node))) = waiting.pop() {
            let (mut set, player) = (tree.set(node).to_vec(), tree.player(node));
            if self.hold(map, &set, player) {
                continue;
            }
            self.trial.load(&set, player);
            let count = self.trial.boxes.len();
            let is_done = count <= 1 || self.trial.boxes.iter().all(|&spot| course.is_target(spot));
            if is_done || turns.next().is_none() || self.work > end {
                return None;
            }
            // A box that can vanish only makes things easier by that, so nothing else need be tried.
            if let Some(gone) = self.find_moves(course, &mut moves) {
                toggle(&mut set, gone);
                let child = tree.insert(&set, self.first_of_region(map, &set, player), node);
                waiting.extend(child.map(|child| Reverse((count - 1, 0, child))));
                continue;
            }
            self.work += 10 * moves.len() as u64;
            for &(regions, ends, first) in &moves {
                ends.into_iter().for_each(|spot| toggle(&mut set, spot));
                waiting.extend(tree.insert(&set, first, node).map(|child| Reverse((count, regions, child))));
                ends.into_iter().for_each(|spot| toggle(&mut set, spot));
            }
        }
        Some(tree)
    }

    /// Gives a box of the trial position that can be moved to a target. If there is none, `moves` has for each move the
    /// count of regions after it, its two ends, and the first spot of the player's region.
    fn find_moves(&mut self, course: &Course, moves: &mut Vec<(u32, [Spot; 2], Spot)>) -> Option<Spot> {
        let (map, mover) = (course.map, &mut self.mover);
        self.trial.find_regions(map);
        self.work += map.len() as u64;
        moves.clear();
        for index in 0..self.trial.boxes.len() {
            let from = self.trial.boxes[index];
            let apart = mover.of_box(map, &mut self.trial, from, course.motion, &course.useful);
            self.work += (3 * map.len() + 4 * mover.stops.len()) as u64 * u64::from(!mover.stops.is_empty());
            if mover.stops.iter().skip(1).any(|stop| course.is_target(stop.spot)) {
                return Some(from);
            }
            moves.extend(mover.stops.iter().skip(1).map(|stop| {
                let region = mover.cuts.region_with(map, stop.spot, mover.player_at(map, stop));
                (apart + mover.cuts.pieces_with(stop.spot), [from, stop.spot], region.first)
            }));
        }
        None
    }

    fn first_of_region(&mut self, map: &Map, boxes: &[u64], player: Spot) -> Spot {
        self.trial.load(boxes, player);
        self.trial.find_own_region(map)
    }
}

/// A box that is off the targets, and the nearest others in order. Half of the groups leave out boxes on targets, to reach further.
fn group_in(course: &Course, position: &Position, dice: u64) -> Vec<Spot> {
    let is_loose = |&spot: &Spot| has(&position.set, spot) && !course.is_target(spot);
    let loose = position.boxes.iter().copied().filter(is_loose);
    let seed = loose.clone().nth((dice % loose.count().max(1) as u64) as usize);
    let size = GROUP.start() + (dice >> 32) % GROUP.count() as u64;
    course
        .map
        .outward_from(seed.unwrap_or(position.player))
        .map(|(spot, _)| spot)
        .filter(|spot| is_loose(spot) || dice >> 31 & 1 == 1 && has(&position.set, *spot))
        .take(size as usize)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::best_first::BestFirst;
    use crate::sokoban::deadlock::Deadlocks;
    use crate::sokoban::map::scramble;
    use crate::sokoban::member::Progress;
    use crate::sokoban::moves::Motion;

    /// Whether A*, which learns no traps, can bring the boxes to the course's targets.
    fn is_solvable(course: &Course, position: &Position) -> bool {
        let mut map = course.map.clone();
        match course.motion {
            Motion::Push => (map.boxes, map.player) = (position.boxes.clone(), position.player),
            Motion::Pull => (map.goals, map.last_player) = (position.boxes.clone(), Some(position.player)),
        }
        let course = Course::new(&map, course.motion);
        let (mut search, mut deadlocks) = (BestFirst::new(&course, false), Deadlocks::new(&course));
        loop {
            match search.step(&mut deadlocks, u32::MAX) {
                Progress::Reached(node) if search.tree.set(node) == course.target_set => return true,
                Progress::Exhausted => return false,
                _ => {}
            }
        }
    }

    #[test]
    fn no_position_that_can_be_solved_holds_a_trap() {
        let (mut dice, mut learnt, mut recognised, mut solvable) = ((0..).map(scramble), 0, 0, 0);
        for level in gezi_levels::campaign().skip(30).step_by(8).take(6) {
            let map = Map::new(&level.board.parse().unwrap()).unwrap();
            for course in [Motion::Push, Motion::Pull].map(|motion| Course::new(&map, motion)) {
                let (mut traps, mut position) = (Traps::new(&map), Position::new(&map));
                for _ in 0..150 {
                    let mut spots: Vec<Spot> = map.spots().collect();
                    spots.sort_by_cached_key(|&spot| (course.useful[spot as usize] == 0, dice.next()));
                    position.load(&map.set_of(&spots[..map.boxes.len()]), spots[map.boxes.len()]);
                    recognised += u32::from(traps.hold(&map, &position.set, position.player));
                    traps.earn(1 << 30);
                    learnt += u32::from(traps.learn(&course, &position, dice.next().unwrap(), 500));
                    if is_solvable(&course, &position) {
                        solvable += 1;
                        assert!(!traps.hold(&map, &position.set, position.player), "{}", level.title_en);
                    }
                }
            }
        }
        assert!(learnt > 50 && recognised > 50 && solvable > 50, "{learnt} {recognised} {solvable}");
    }
}
