//! A* over single pushes or pulls, with the cheapest assignment of boxes to targets as its bound.
//! The bound is consistent, so each position is first taken by a shortest way.

use super::corral::Fences;
use super::course::Course;
use super::deadlock::Deadlocks;
use super::map::{Spot, WALL};
use super::matching::Assignment;
use super::member::Progress;
use super::path::walking_distances;
use super::position::Position;
use super::tree::{NO_NODE, NodeId, Tree};

#[derive(Clone, Copy)]
struct Waiting {
    parent: NodeId,
    cost: u32,
    from: Spot,
    side: u8,
}

pub(super) struct BestFirst<'a> {
    pub course: &'a Course<'a>,
    pub tree: Tree,
    /// For each node, from its root.
    pub costs: Vec<u32>,
    /// The player's steps count too, so where exactly the player stands is part of a position.
    counts_walking: bool,
    /// By cost and bound together, less `offset`. Within one, the latest goes first, which is the deepest.
    waiting: Vec<Vec<Waiting>>,
    offset: u32,
    lowest: usize,
    position: Position,
    assignment: Assignment,
    fences: Fences,
    walks: Vec<u16>,
    /// In spots looked at.
    pub work: u64,
}

impl<'a> BestFirst<'a> {
    pub fn new(course: &'a Course<'a>, counts_walking: bool) -> Self {
        let (costs, waiting, assignment, fences, walks) = Default::default();
        let (tree, position) = (Tree::new(course.map.words()), Position::new(course.map));
        let mut search = BestFirst {
            course,
            tree,
            costs,
            counts_walking,
            waiting,
            offset: 0,
            lowest: 0,
            position,
            assignment,
            fences,
            walks,
            work: 0,
        };
        let players = if counts_walking { vec![course.map.player] } else { course.first_players() };
        let roots: Vec<_> = players
            .into_iter()
            .filter_map(|player| Some((search.assignment.settle(course, course.sources, player)?, player)))
            .collect();
        search.offset = roots.iter().map(|root| root.0).min().unwrap_or(0);
        roots.into_iter().for_each(|(bound, player)| {
            search.queue(bound, Waiting { parent: NO_NODE, cost: 0, from: player, side: 0 })
        });
        search
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes()
            + 4 * self.costs.capacity()
            + self.waiting.iter().map(|bucket| 24 + bucket.capacity() * size_of::<Waiting>()).sum::<usize>()
    }

    /// No solution that this search has not reached costs less.
    pub fn lower_bound(&self) -> u32 {
        self.offset + self.lowest as u32
    }

    /// Leaves out whatever cannot cost less than `limit`.
    pub fn step(&mut self, deadlocks: &mut Deadlocks, limit: u32) -> Progress {
        let next = loop {
            match self.waiting.get_mut(self.lowest).filter(|_| self.offset + (self.lowest as u32) < limit).map(Vec::pop)
            {
                None => return Progress::Exhausted,
                Some(Some(next)) => break next,
                Some(None) => (self.waiting[self.lowest], self.lowest) = (Vec::new(), self.lowest + 1),
            }
        };
        let (course, map) = (self.course, self.course.map);
        if next.parent == NO_NODE {
            self.position.load(&map.set_of(course.sources), next.from);
        } else {
            let to = map.step(next.from, course.motion.side(next.side.into()));
            self.position.load(self.tree.set(next.parent), WALL);
            self.position.shift(next.from, to, map.step(to, next.side.into()));
        }
        self.work += 30 + map.len() as u64;
        let first = self.position.find_own_region(map);
        let Ok(node) = self.tree.insert(
            &self.position.set,
            if self.counts_walking { self.position.player } else { first },
            next.parent,
        ) else {
            return Progress::Nothing;
        };
        self.costs.push(next.cost);
        self.position.find_other_regions(map);
        if deadlocks.is_stuck(course, &self.position) {
            return Progress::Nothing;
        }
        self.expand(node, next.cost, limit);
        Progress::Reached(node)
    }

    fn expand(&mut self, node: NodeId, cost: u32, limit: u32) {
        let (course, map, count) = (self.course, self.course.map, self.position.boxes.len());
        self.work += (map.len() + count * count.min(64) * 8) as u64;
        if self.assignment.settle(course, &self.position.boxes, self.position.player).is_none() {
            return;
        }
        if self.counts_walking {
            walking_distances(map, &self.position.blocked, self.position.player, &mut self.walks);
        }
        let mut fences = std::mem::take(&mut self.fences);
        // Opening a corral first saves no push, but it may cost steps.
        let movable = Some(fences.boxes_to_move(course, &self.position))
            .filter(|movable| !self.counts_walking && movable.len() < count);
        for row in 0..count {
            let from = self.position.boxes[row];
            if movable.is_some_and(|movable| !movable.contains(&from)) {
                continue;
            }
            for side in 0..4 {
                let stand = map.step(from, side);
                let Some((to, _)) = course
                    .motion
                    .step(map, &self.position.blocked, from, side)
                    .filter(|_| self.position.reaches(stand))
                else {
                    continue;
                };
                if course.useful[to as usize] >> side & 1 == 0 {
                    continue;
                }
                self.work += 10 + 4 * count.min(64) as u64;
                let cost = cost + 1 + if self.counts_walking { self.walks[stand as usize].into() } else { 0 };
                if let Some(total) = self
                    .assignment
                    .with_moved(course, row, to, side)
                    .map(|bound| cost + bound)
                    .filter(|&total| total < limit)
                {
                    self.queue(total, Waiting { parent: node, cost, from, side: side as u8 });
                }
            }
        }
        self.fences = fences;
    }

    fn queue(&mut self, total: u32, waiting: Waiting) {
        let bucket = (total.saturating_sub(self.offset) as usize).max(self.lowest);
        if bucket >= self.waiting.len() {
            self.waiting.resize(bucket + 1, Vec::new());
        }
        self.waiting[bucket].push(waiting);
    }
}
