//! Search in a feature space, after Shoham and Schaeffer's FESS, over macro moves.
//!
//! Each position's moves wait in the cell of its features. A move that an advisor picks is free, and
//! any other costs one; within a cell, the cheapest line of moves goes first.

use super::agenda::{Agenda, Entry};
use super::bridges::Choice;
use super::corral::Fences;
use super::course::Course;
use super::deadlock::Deadlocks;
use super::features::{Features, Judge};
use super::map::{Spot, WALL, scramble};
use super::member::Progress;
use super::moves::Mover;
use super::position::Position;
use super::style::Style;
use super::tree::{NO_NODE, NodeId, State, Tree};
use rustc_hash::FxHashMap;

/// How many of a position's other moves wait at first. The rest are worked out again when their turn comes.
const FIRST_BATCH: usize = 6;
/// How many dead ends an advisor may try before it gives up.
const ADVISOR_TRIES: usize = 4;
const WEIGHT_SHIFT: u32 = 52;
/// The looks of a position that was not worth judging.
const LOST: [u8; 3] = [u8::MAX; 3];
/// Beside the bits of the advisors, for a move that one of them has picked.
const PICKED: u16 = 1 << 15;

/// Each says whether a move from one position to another serves its purpose.
const ADVISORS: [fn(&Features, &Features) -> bool; 8] = [
    |now, next| next.unpacked < now.unpacked && next.stranded <= now.stranded,
    |now, next| next.regions < now.regions && next.unpacked <= now.unpacked,
    |now, next| next.in_doorways < now.in_doorways && next.regions <= now.regions && next.unpacked <= now.unpacked,
    |now, next| next.hotspots < now.hotspots && next.regions <= now.regions && next.unpacked <= now.unpacked,
    |now, next| next.stranded < now.stranded && next.unpacked <= now.unpacked,
    |now, next| next.shut < now.shut && next.unpacked <= now.unpacked,
    |now, next| next.unpacked < now.unpacked,
    |now, next| {
        next.distance < now.distance
            && next.regions <= now.regions
            && next.unpacked <= now.unpacked
            && next.in_doorways <= now.in_doorways
            && next.stranded <= now.stranded
    },
];

#[derive(Clone, Copy)]
struct Child {
    entry: Entry,
    /// A bit for each advisor that it serves.
    serves: u16,
}

#[derive(Clone, Copy)]
struct Node {
    weight: u16,
    cell: u32,
    /// Its unpacked boxes, regions and boxes in doorways.
    looks: [u8; 3],
}

pub(super) struct Fess<'a> {
    pub course: &'a Course<'a>,
    pub tree: Tree,
    nodes: Vec<Node>,
    agenda: Agenda,
    /// How often each move has been made from each cell.
    uses: FxHashMap<(u32, Spot, Spot), u32>,
    judge: Judge<'a>,
    style: Style,
    position: Position,
    trial: Position,
    mover: Mover,
    fences: Fences,
    children: Vec<Child>,
    /// In spots looked at.
    pub work: u64,
}

impl<'a> Fess<'a> {
    /// On a larger level, one position's moves would take too much time and memory.
    pub fn suits(course: &Course) -> bool {
        course.targets.len() * course.map.len() <= 1 << 20
    }

    pub fn new(course: &'a Course<'a>, judge: Judge<'a>, style: Style) -> Self {
        let (map, mut agenda) = (course.map, Agenda::with_focus(style.focus));
        for player in course.first_players() {
            agenda.push(0, Entry { rank: 0, parent: NO_NODE, from: WALL, to: WALL, player, wear: 0 });
        }
        let (nodes, fences, children) = Default::default();
        Fess {
            course,
            tree: Tree::new(map.words()),
            nodes,
            agenda,
            uses: FxHashMap::default(),
            judge,
            style,
            position: Position::new(map),
            trial: Position::new(map),
            mover: Mover::new(map),
            fences,
            children,
            work: 0,
        }
    }

    /// The positions from a root to the chosen one.
    pub fn way_to(&self, choice: Choice) -> Vec<State> {
        let rank = |&(_, &Node { looks: [unpacked, regions, doorways], .. }): &(NodeId, &Node)| {
            choice.rank(unpacked.into(), regions.into(), doorways.into())
        };
        let chosen = (0..).zip(&self.nodes).filter(|(_, node)| node.looks != LOST).min_by_key(rank);
        chosen.map_or_else(Vec::new, |(node, _)| self.tree.ancestry(node).into_iter().rev().collect())
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes()
            + self.agenda.bytes()
            + 16 * self.uses.capacity()
            + self.children.capacity() * size_of::<Child>()
            + self.nodes.capacity() * size_of::<Node>()
    }

    pub fn step(&mut self, deadlocks: &mut Deadlocks) -> Progress {
        let Some(entry) = self.agenda.pop() else { return Progress::Exhausted };
        let map = self.course.map;
        self.work += 100;
        if self.is_put_off(entry) {
            return Progress::Nothing;
        }
        if entry.parent == NO_NODE {
            self.position.load(&map.set_of(self.course.sources), entry.player);
        } else {
            self.position.load(self.tree.set(entry.parent), self.tree.player(entry.parent));
            if entry.from == WALL {
                self.position.find_regions(map);
                self.expand(entry.parent, entry.to.into(), deadlocks);
                return Progress::Nothing;
            }
            self.position.shift(entry.from, entry.to, entry.player);
            // The boxes' order breaks ties between corrals and between matchings, and must be the same for each batch.
            self.position.boxes.sort_unstable();
        }
        let Ok(node) = self.tree.insert(&self.position.set, entry.player, entry.parent) else {
            self.agenda.repeat_turn();
            return Progress::Nothing;
        };
        let cell = self.nodes.get(entry.parent as usize).map_or(u32::MAX, |parent| parent.cell);
        self.nodes.push(Node {
            weight: (entry.rank >> WEIGHT_SHIFT) as u16 - u16::from(entry.wear),
            cell,
            looks: LOST,
        });
        self.work += 2 * map.len() as u64;
        if is_lost(self.course, &mut self.position, entry.to, deadlocks) {
            self.agenda.repeat_turn();
            return Progress::Nothing;
        }
        self.expand(node, 0, deadlocks);
        Progress::Reached(node)
    }

    /// Moves that have nothing to do with each other can be made in countless combinations. So the
    /// more often a move has been made, the longer it waits for those that have not.
    fn is_put_off(&mut self, entry: Entry) -> bool {
        let Some(&Node { cell, .. }) =
            self.nodes.get(entry.parent as usize).filter(|_| entry.from != WALL && self.style.tires_of_moves)
        else {
            return false;
        };
        let uses = self.uses.entry((cell, entry.from, entry.to)).or_default();
        let wear = (*uses + 1).ilog2() as u8;
        let rank = entry.rank.checked_add(u64::from(wear.saturating_sub(entry.wear)) << WEIGHT_SHIFT);
        match rank.filter(|_| wear > entry.wear) {
            Some(rank) => {
                self.agenda.push(cell.into(), Entry { rank, wear, ..entry });
                self.agenda.repeat_turn();
                true
            }
            None => {
                *uses += 1;
                false
            }
        }
    }

    /// Queues the next batch of a position's moves, after the `skipped` best.
    fn expand(&mut self, node: NodeId, skipped: usize, deadlocks: &mut Deadlocks) {
        let now = self.judge.prepare(&self.position);
        self.find_children(node, &now);
        let own_cell = cell_of(&now, self.style);
        let Node { weight, cell, looks } = &mut self.nodes[node as usize];
        *looks = [now.unpacked + now.stranded, now.regions, now.in_doorways].map(|count| count.min(254) as u8);
        // A position that is worse than an ancestor is a way round for that ancestor, and shares its turn.
        *cell = if self.style.stays_with_ancestor { own_cell.min(*cell) } else { own_cell };
        let (weight, cell) = (u64::from(*weight), u64::from(*cell));
        let weighted = |entry: Entry, cost: u64| Entry {
            rank: (weight + cost).min(u64::MAX >> WEIGHT_SHIFT) << WEIGHT_SHIFT | entry.rank,
            ..entry
        };
        if skipped == 0 {
            let heard = self.style.advisors;
            for advisor in (0..ADVISORS.len()).filter(|advisor| heard >> advisor & 1 == 1) {
                if let Some(entry) = self.advice(advisor, deadlocks) {
                    self.agenda.push(cell, weighted(entry, 0));
                }
            }
        }
        // An entry counts what was skipped in 16 bits, so past that all the rest is one batch.
        let end = Some(FIRST_BATCH.max(skipped * 4)).filter(|&end| end <= Spot::MAX.into()).unwrap_or(usize::MAX);
        if end < self.children.len() {
            let next = self.children.select_nth_unstable_by_key(end, |child| child.entry).1.entry;
            self.agenda.push(cell, weighted(Entry { from: WALL, to: end as Spot, ..next }, 1));
            self.children.truncate(end);
        }
        if skipped > 0 {
            self.children.select_nth_unstable_by_key(skipped, |child| child.entry);
        }
        self.children[skipped..].iter().for_each(|child| self.agenda.push(cell, weighted(child.entry, 1)));
    }

    fn find_children(&mut self, node: NodeId, now: &Features) {
        let (course, map) = (self.course, self.course.map);
        self.children.clear();
        for &from in self.fences.boxes_to_move(course, &self.position) {
            let apart = self.mover.of_box(map, &mut self.position, from, course.motion, &course.useful);
            if self.mover.stops.is_empty() {
                continue;
            }
            self.work += (3 * map.len() + 14 * self.mover.stops.len()) as u64;
            self.judge.lift(&self.position, from);
            for stop in &self.mover.stops[1..] {
                let region = self.mover.cuts.region_with(map, stop.spot, self.mover.player_at(map, stop));
                let next = self.judge.with_box_at(
                    stop.spot,
                    stop.side.into(),
                    apart + self.mover.cuts.pieces_with(stop.spot),
                    region.size,
                );
                let serves = ADVISORS
                    .iter()
                    .enumerate()
                    .fold(0, |bits, (index, serves)| bits | u16::from(serves(now, &next)) << index);
                let noise =
                    scramble(self.style.seed ^ u64::from(node) << 32 ^ u64::from(from) << 16 ^ u64::from(stop.spot));
                let entry = Entry {
                    rank: rank_of(&next, stop.steps, noise, self.style),
                    parent: node,
                    from,
                    to: stop.spot,
                    player: region.first,
                    wear: 0,
                };
                self.children.push(Child { entry, serves });
            }
        }
    }

    /// The best move that serves an advisor and leads somewhere new.
    fn advice(&mut self, advisor: usize, deadlocks: &mut Deadlocks) -> Option<Entry> {
        for _ in 0..ADVISOR_TRIES {
            let child = self
                .children
                .iter_mut()
                .filter(|child| child.serves >> advisor & 1 == 1)
                .min_by_key(|child| child.entry)?;
            if child.serves & PICKED != 0 {
                return None;
            }
            let entry = child.entry;
            self.trial.load(&self.position.set, entry.player);
            self.trial.shift(entry.from, entry.to, entry.player);
            self.work += 2 * self.course.map.len() as u64;
            if self.tree.find(&self.trial.set, entry.player).is_none()
                && !is_lost(self.course, &mut self.trial, entry.to, deadlocks)
            {
                // No other advisor need name it again.
                child.serves |= PICKED;
                return Some(entry);
            }
            child.serves = 0;
        }
        None
    }
}

/// Leaves the regions found, unless the position is lost.
fn is_lost(course: &Course, position: &mut Position, moved: Spot, deadlocks: &mut Deadlocks) -> bool {
    deadlocks.is_stuck(course, position) || {
        position.find_regions(course.map);
        deadlocks.has_dead_corral(course, position, moved)
    }
}

/// Less is better.
fn cell_of(features: &Features, style: Style) -> u32 {
    let doorways = if style.cells_by_doorways { features.in_doorways.min(15) } else { 0 };
    let stranded = if style.cells_by_stranded { features.stranded.min(63) } else { 0 };
    stranded << 24 | features.unpacked.min(0xfff) << 12 | features.regions.min(255) << 4 | doorways
}

fn rank_of(features: &Features, steps: u16, noise: u64, style: Style) -> u64 {
    let fields = [
        (if style.cells_by_stranded { features.stranded } else { 0 }, 4),
        (if style.regions_first { features.regions } else { 0 }, 3),
        (features.unpacked, 8),
        (features.regions, 4),
        (features.in_doorways, 4),
        (features.hotspots, 6),
        (if style.ranks_by_reach { features.shut } else { 0 }, 7),
        (if style.ranks_by_distance { features.distance } else { noise as u32 & 1023 }, 11),
        (steps.into(), 3),
        (noise as u32 >> 30, 2),
    ];
    fields.into_iter().fold(0, |rank, (value, bits)| rank << bits | u64::from(value.min((1 << bits) - 1)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::{features::Terrain, map::Map, moves::Motion};

    fn moves(search: &mut Fess, node: NodeId) -> Vec<Entry> {
        let now = search.judge.prepare(&search.position);
        search.find_children(node, &now);
        let mut entries: Vec<_> = search.children.iter().map(|child| child.entry).collect();
        entries.sort();
        entries
    }

    /// A later batch skips the best moves by their count, so any difference would leave some untried.
    #[test]
    fn a_position_has_the_same_moves_when_it_is_taken_up_again() {
        for (number, level) in (0..).zip(gezi_levels::campaign().skip(40)) {
            let map = Map::new(&level.board.parse().unwrap()).unwrap();
            let (course, style) = (Course::new(&map, Motion::Push), Style::numbered(number));
            let (terrain, mut deadlocks) = (Terrain::new(&course), Deadlocks::new(&course));
            let mut search = Fess::new(&course, Judge::new(&course, &terrain, None, style), style);
            for _ in 0..100 {
                let Progress::Reached(node) = search.step(&mut deadlocks) else { continue };
                let first = moves(&mut search, node);
                search.position.load(search.tree.set(node), search.tree.player(node));
                search.position.find_regions(&map);
                assert!(first == moves(&mut search, node), "{}", level.title_en);
            }
        }
    }
}
