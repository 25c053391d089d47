//! An order in which to fill the targets. It is found by the opposite motion: starting with every
//! target filled, boxes are taken away one by one, each to a source of its own, where it vanishes.
//! In some styles, all go to the same source. A box may have to be parked first, to let others by.

use super::agenda::{Agenda, Entry};
use super::course::Course;
use super::map::{Spot, WALL, has, members, scramble, toggle};
use super::moves::{Mover, Stop};
use super::position::Position;
use super::style::Style;
use super::tree::{NO_NODE, NodeId, Tree};

/// Larger levels go without a plan.
const MAX_SIZE: usize = 1 << 19;
const PARKINGS_KEPT: usize = 40;
/// A source that can take every box does so with little search. One that needs more positions than this for each box
/// gives way to another, so many times.
const POSITIONS_FOR_ONE_SOURCE: usize = 10;
const SOURCES_TRIED: u64 = 8;
/// The distance of a box that cannot be brought to wait.
const UNGATHERED: u16 = 50;

pub(super) struct Plan {
    /// The boxes that are in place after each step, from none to all.
    pub stages: Vec<Vec<u64>>,
    /// For each spot, the last stage from which a box there can still be brought to where the plan needs one.
    pub deadline: Vec<u16>,
    /// For each spot, the steps to one with the latest deadline. Empty unless the style gathers.
    pub steps_to_wait: Vec<u16>,
}

pub(super) struct Planner<'a> {
    /// The course against the one that is planned for.
    course: &'a Course<'a>,
    style: Style,
    /// The one source that takes every box, if there is one.
    sole_source: Option<Spot>,
    sources_given_up: u64,
    /// A node's set is the boxes, then the sources that are still unused.
    tree: Tree,
    /// For each node, how many boxes were parked on the way to it.
    parkings: Vec<u16>,
    agenda: Agenda,
    position: Position,
    mover: Mover,
    /// The node with the fewest boxes, and how many.
    best: (usize, NodeId),
    pub work: u64,
}

impl<'a> Planner<'a> {
    pub fn suits(course: &Course) -> bool {
        course.targets.len() * course.map.len() <= MAX_SIZE
    }

    pub fn new(course: &'a Course<'a>, style: Style) -> Self {
        Self::after_giving_up(0, course, style)
    }

    fn after_giving_up(sources_given_up: u64, course: &'a Course<'a>, style: Style) -> Self {
        let (map, agenda, parkings) = (course.map, Agenda::default(), Vec::new());
        let outside = || course.targets.iter().copied().filter(|spot| course.sources.binary_search(spot).is_err());
        let pick = scramble(!style.seed ^ sources_given_up) % outside().count().max(1) as u64;
        let sole_source =
            outside().nth(pick as usize).filter(|_| style.has_one_source && sources_given_up < SOURCES_TRIED);
        let mut planner = Planner {
            course,
            style,
            sole_source,
            sources_given_up,
            tree: Tree::new(2 * map.words()),
            parkings,
            agenda,
            position: Position::new(map),
            mover: Mover::new(map),
            best: (usize::MAX, 0),
            work: 0,
        };
        let unused = sole_source.map_or_else(|| course.target_set.clone(), |spot| map.set_of(&[spot]));
        let set = [map.set_of(course.sources), unused].concat();
        course.first_players().into_iter().take(64).for_each(|player| planner.visit(&set, player, NO_NODE, 0));
        planner
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.agenda.bytes()
    }

    pub fn is_complete(&self) -> bool {
        self.best.0 == 0
    }

    /// Says whether there is more to do.
    pub fn step(&mut self) -> bool {
        if self.is_complete() {
            return false;
        }
        let (entry, patience) = (self.agenda.pop(), POSITIONS_FOR_ONE_SOURCE * self.course.sources.len());
        if self.sole_source.is_some() && (entry.is_none() || self.tree.len() > patience) {
            let next = Self::after_giving_up(self.sources_given_up + 1, self.course, self.style);
            *self = Planner { work: self.work + next.work, ..next };
            return true;
        }
        let Some(entry) = entry else { return false };
        let (mut set, words) = (self.tree.set(entry.parent).to_vec(), self.course.map.words());
        let vanishes = entry.rank & 1 == 0;
        toggle(&mut set, entry.from);
        if !vanishes {
            toggle(&mut set, entry.to);
        } else if self.sole_source.is_none() {
            toggle(&mut set[words..], entry.to);
        }
        self.visit(
            &set,
            entry.player,
            entry.parent,
            self.parkings[entry.parent as usize].saturating_add(u16::from(!vanishes)),
        );
        true
    }

    fn visit(&mut self, set: &[u64], player: Spot, parent: NodeId, parkings: u16) {
        let (course, map) = (self.course, self.course.map);
        let (boxes, unused) = set.split_at(map.words());
        self.position.load(boxes, player);
        let first = self.position.find_regions(map);
        self.work += map.len() as u64;
        let Ok(node) = self.tree.insert(set, first, parent) else { return self.agenda.repeat_turn() };
        self.parkings.push(parkings);
        let count = self.position.boxes.len();
        self.best = self.best.min((count, node));
        let unmoved = self.position.boxes.iter().filter(|spot| course.sources.contains(spot)).count();
        let cell = (count as u64) << 32 | (unmoved as u64) << 16 | self.position.regions.len() as u64;
        let (mut parked, mut vanishing) = (Vec::new(), Vec::new());
        for index in 0..count {
            let from = self.position.boxes[index];
            let apart = self.mover.of_box(map, &mut self.position, from, course.motion, &course.useful);
            self.work += (3 * map.len() + 8 * self.mover.stops.len()) as u64 * u64::from(!self.mover.stops.is_empty());
            let noise = |spot: Spot| scramble(self.style.seed ^ u64::from(from) << 20 ^ u64::from(spot));
            let entry = |rank, stop: &Stop| Entry {
                rank,
                parent: node,
                from,
                to: stop.spot,
                player: self.mover.player_at(map, stop),
                wear: 0,
            };
            let mut sources = self.mover.stops.iter().filter(|stop| has(unused, stop.spot));
            let source = if self.style.far_sources { sources.next_back() } else { sources.next() };
            if let Some(stop) = source {
                // What is nearest to the sources goes first here, and so last in the plan.
                let nearest = course.nearest(from, self.mover.stops[0].side.into());
                let depth = u64::from(if self.sole_source.is_some() { stop.steps } else { nearest });
                vanishing.push(entry((depth * 4 + noise(WALL) % self.style.plan_noise) << 1, stop));
                continue;
            }
            if has(unused, from) {
                vanishing.push(Entry { rank: 1 << 30, parent: node, from, to: from, player: first, wear: 0 });
            }
            for stop in self.mover.stops.iter().skip(1) {
                let (regions, on_source) =
                    (apart + self.mover.cuts.pieces_with(stop.spot), course.sources.contains(&stop.spot));
                let reach = self.mover.cuts.region_with(map, stop.spot, self.mover.player_at(map, stop)).size;
                let rank = u64::from(regions.min(15)) << 36
                    | u64::from(on_source) << 35
                    | u64::from(!reach) << 19
                    | u64::from(!stop.steps & 0x3ff) << 9
                    | noise(stop.spot) & 0x1fe;
                parked.push(entry(rank | 1, stop));
            }
        }
        parked.sort_unstable();
        for entry in vanishing.into_iter().chain(parked.into_iter().take(PARKINGS_KEPT)) {
            self.agenda
                .push(cell, Entry { rank: (u64::from(parkings) + (entry.rank & 1)) << 40 | entry.rank, ..entry });
        }
    }

    /// The best plan so far. Boxes that could not be taken away are placed first, the deepest before the others.
    pub fn plan(&self, forward: &Course) -> Plan {
        let map = self.course.map;
        let mut found: Vec<Vec<u64>> =
            self.tree.ancestry(self.best.1).into_iter().map(|(set, _)| set[..map.words()].to_vec()).collect();
        if !self.is_complete() {
            // Parkings that led nowhere are left out.
            found.drain(
                ..found
                    .iter()
                    .position(|set| set.iter().zip(&forward.target_set).all(|(set, targets)| set & !targets == 0))
                    .unwrap_or(0),
            );
        }
        let mut left: Vec<Spot> = members(found[0].iter().copied()).collect();
        left.sort_by_key(|&spot| std::cmp::Reverse((0..4).map(|side| self.course.nearest(spot, side)).min()));
        let stages: Vec<Vec<u64>> = (0..left.len()).map(|count| map.set_of(&left[..count])).chain(found).collect();
        let (mut deadline, mut mover) = (vec![0; map.len()], Mover::new(map));
        for (stage, pair) in (0..).zip(stages.windows(2)) {
            let [added, removed] = [(1, 0), (0, 1)]
                .map(|(a, b)| members(pair[a].iter().zip(&pair[b]).map(|(a, b)| a & !b)).collect::<Vec<_>>());
            if removed.is_empty() {
                let blocked = map.blocked_by(members(pair[0].iter().copied()));
                mover.cuts.analyse_all(map, &blocked);
                mover.of_lone_box(map, &blocked, &added, self.course.motion);
                mover.stops.iter().for_each(|stop| deadline[stop.spot as usize] = stage);
            }
        }
        let mut steps_to_wait = Vec::new();
        if self.style.gathers {
            forward.targets.iter().for_each(|&spot| deadline[spot as usize] = 0);
            let latest = deadline.iter().max();
            let waiting: Vec<Spot> = map.spots().filter(|&spot| deadline.get(spot as usize) == latest).collect();
            let blocked = map.blocked_by([]);
            mover.cuts.analyse_all(map, &blocked);
            mover.of_lone_box(map, &blocked, &waiting, self.course.motion);
            steps_to_wait.resize(map.len(), UNGATHERED);
            mover.stops.iter().rev().for_each(|stop| steps_to_wait[stop.spot as usize] = stop.steps);
        }
        Plan { stages, deadline, steps_to_wait }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::{map::Map, moves::Motion};

    #[test]
    fn a_source_that_cannot_fill_every_goal_gives_way_to_one_that_can() {
        let map = Map::new(&"########\n# $  . #\n#      #\n# $ .  #\n#@     #\n########".parse().unwrap()).unwrap();
        let [forward, backward] = [Motion::Push, Motion::Pull].map(|motion| Course::new(&map, motion));
        let (in_the_open, goal_in_the_open, corner) = (map.boxes[1], map.goals[1], map.player);
        let mut given_up = 0;
        for number in 1..9 {
            let mut planner = Planner::new(&backward, Style::gathering(number));
            while planner.step() {}
            assert_eq!((planner.is_complete(), planner.sole_source), (true, Some(in_the_open)));
            let steps = planner.plan(&forward).steps_to_wait;
            assert_eq!([in_the_open, goal_in_the_open, corner].map(|spot| steps[spot as usize]), [0, 1, UNGATHERED]);
            given_up += planner.sources_given_up;
        }
        assert!(given_up > 0);
    }
}
