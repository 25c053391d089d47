//! Search in a feature space, after Shoham and Schaeffer's FESS, over macro moves.
//!
//! Each position's moves wait in the cell of its features. A move that an advisor picks weighs nothing, any other one
//! or more, and all gain weight by [wear](super::wear). Within a cell, the lightest move goes first.

use super::agenda::{Agenda, Entry};
use super::bridges::Choice;
use super::corral::Fences;
use super::course::Course;
use super::deadlock::Deadlocks;
use super::features::{Features, Judge};
use super::map::{Map, Spot, WALL, scramble, toggle};
use super::member::Progress;
use super::moves::Mover;
use super::position::Position;
use super::ranking::{ADVISORS, WEIGHT_SHIFT, cell_of, rank_of, unadvised};
use super::style::Style;
use super::tree::{NO_NODE, NodeId, State, Tree};
use super::wear::Wear;

/// How many of a position's other moves wait at first. The rest are worked out again when their turn comes.
const FIRST_BATCH: Spot = 6;
/// How many dead ends an advisor may try before it gives up.
const ADVISOR_TRIES: usize = 4;
/// A cell that has had more turns than this may be stuck in a trap.
const PATIENCE: u64 = 20;
/// The looks of a position that is lost.
const LOST: [u8; 3] = [u8::MAX; 3];
const WORST_LOOK: u8 = u8::MAX - 1;
/// Beside the bits of the advisors, for a move that one of them has picked.
const PICKED: u16 = 1 << 15;

#[derive(Clone, Copy)]
struct Child {
    entry: Entry,
    /// Its rank if an advisor picks it.
    advised_rank: u64,
    /// A bit for each advisor that it serves.
    serves: u16,
}

#[derive(Clone, Copy)]
struct Node {
    cell: u32,
    /// Its unpacked boxes, regions and boxes in doorways.
    looks: [u8; 3],
    /// How many traps were known when it was last found to hold none.
    traps: u32,
}

pub(super) struct Fess<'a> {
    pub course: &'a Course<'a>,
    pub tree: Tree,
    nodes: Vec<Node>,
    agenda: Agenda,
    wear: Wear<'a>,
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
    pub fn suits(map: &Map) -> bool {
        map.boxes.len() * map.len() <= 1 << 20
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
            wear: Wear::new(if style.wears_by_neighbours { &judge.terrain.nearby } else { &[] }),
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
            + self.wear.bytes()
            + self.judge.bytes()
            + self.children.capacity() * size_of::<Child>()
            + self.nodes.capacity() * size_of::<Node>()
    }

    pub fn step(&mut self, deadlocks: &mut Deadlocks) -> Progress {
        let Some(entry) = self.agenda.pop() else { return Progress::Exhausted };
        let map = self.course.map;
        if self.has_lost_parent(entry, deadlocks) || self.is_put_off(entry) {
            self.agenda.repeat_turn();
            return Progress::Nothing;
        }
        if entry.parent == NO_NODE {
            self.position.load(&map.set_of(self.course.sources), entry.player);
        } else {
            self.position.load(self.tree.set(entry.parent), self.tree.player(entry.parent));
            if entry.from == WALL {
                let now = self.judge_position();
                self.expand(entry.parent, &now, entry.to, deadlocks);
                return Progress::Nothing;
            }
            self.position.shift(entry.from, entry.to, entry.player);
        }
        let Ok(node) = self.tree.insert(&self.position.set, entry.player, entry.parent) else {
            self.agenda.repeat_turn();
            return Progress::Nothing;
        };
        let cell = self.nodes.get(entry.parent as usize).map_or(u32::MAX, |parent| parent.cell);
        self.nodes.push(Node { cell, looks: LOST, traps: deadlocks.traps.count });
        self.work += 2 * map.len() as u64;
        if deadlocks.is_stuck(self.course, &self.position) || self.teaches_a_trap(node, deadlocks) {
            self.agenda.repeat_turn();
            return Progress::Nothing;
        }
        let before = self.work;
        let now = self.judge_position();
        self.put_in_cell(node, &now, deadlocks.frozen());
        self.expand(node, &now, FIRST_BATCH, deadlocks);
        deadlocks.traps.earn(self.work - before);
        Progress::Reached(node)
    }

    /// A trap may have been learnt while the move waited.
    fn has_lost_parent(&mut self, entry: Entry, deadlocks: &mut Deadlocks) -> bool {
        self.work += 10;
        let (Some(parent), traps) = (self.nodes.get_mut(entry.parent as usize), &mut deadlocks.traps) else {
            return false;
        };
        if parent.looks != LOST
            && std::mem::replace(&mut parent.traps, traps.count) != traps.count
            && traps.hold(self.course.map, self.tree.set(entry.parent), self.tree.player(entry.parent))
        {
            parent.looks = LOST;
        }
        parent.looks == LOST
    }

    /// A move goes back to wait if it has been worn further since it was queued.
    fn is_put_off(&mut self, entry: Entry) -> bool {
        self.work += 90;
        let Some(parent) = self.nodes.get(entry.parent as usize).filter(|_| entry.from != WALL) else { return false };
        let (cell, boxes) = (parent.cell, self.tree.set(entry.parent));
        let wear = self.wear.of(cell, boxes, &entry);
        if wear > entry.wear {
            let rank = entry.rank + (u64::from(wear - entry.wear) << WEIGHT_SHIFT);
            self.agenda.push(cell.into(), Entry { rank, wear, ..entry });
        } else {
            self.wear.add_use(cell, boxes, &entry);
        }
        wear > entry.wear
    }

    /// The longer a cell has been stuck, the harder its positions are looked into.
    fn teaches_a_trap(&mut self, node: NodeId, deadlocks: &mut Deadlocks) -> bool {
        let (turns, dice) = (self.agenda.turns_of_latest_cell(), scramble(self.style.seed ^ u64::from(node)));
        turns > PATIENCE
            && deadlocks.traps.learn(self.course, &self.position, dice, (100 + turns / 4).min(2000) as usize)
    }

    fn judge_position(&mut self) -> Features {
        self.position.find_regions(self.course.map);
        self.judge.prepare(&self.position, &mut self.work)
    }

    fn put_in_cell(&mut self, node: NodeId, now: &Features, frozen: &[u64]) {
        let Node { cell, looks, .. } = &mut self.nodes[node as usize];
        if self.style.gathers && self.judge.is_ahead_of_plan(frozen) {
            // The box is in the others' way for good. That proves nothing, but all such positions share one turn.
            (*cell, *looks) = (u32::MAX, [WORST_LOOK; 3]);
            return;
        }
        let counts = [now.unpacked + now.stranded, now.regions, now.in_doorways];
        *looks = counts.map(|count| count.min(WORST_LOOK.into()) as u8);
        // A position that is worse than an ancestor is a way round for that ancestor, and shares its turn.
        let own_cell = cell_of(now, self.style);
        *cell = if self.style.stays_with_ancestor { own_cell.min(*cell) } else { own_cell };
    }

    /// Queues a position's best moves that lead somewhere new, and an entry from [`WALL`] that stands for the rest.
    fn expand(&mut self, node: NodeId, now: &Features, batch: Spot, deadlocks: &mut Deadlocks) {
        let cell = u64::from(self.nodes[node as usize].cell);
        self.find_children(node, now);
        if batch == FIRST_BATCH {
            let heard = self.style.advisors;
            for advisor in (0..ADVISORS.len()).filter(|advisor| heard >> advisor & 1 == 1) {
                if let Some(entry) = self.advice(advisor, deadlocks) {
                    self.agenda.push(cell, entry);
                }
            }
        } else {
            self.drop_known_children();
        }
        if self.children.len() > batch.into() {
            let next = self.children.select_nth_unstable_by_key(batch.into(), |child| child.entry).1.entry;
            self.agenda.push(cell, Entry { from: WALL, to: batch.saturating_mul(4), ..next });
            self.children.truncate(batch.into());
        }
        self.children.iter().for_each(|child| self.agenda.push(cell, child.entry));
    }

    fn drop_known_children(&mut self) {
        self.work += 4 * self.children.len() as u64;
        let set = &mut self.position.set;
        self.children.retain(|&Child { entry, .. }| {
            [entry.from, entry.to].into_iter().for_each(|spot| toggle(set, spot));
            let is_new = self.tree.find(set, entry.player).is_none();
            [entry.from, entry.to].into_iter().for_each(|spot| toggle(set, spot));
            is_new
        });
    }

    fn find_children(&mut self, node: NodeId, now: &Features) {
        let (course, map, cell) = (self.course, self.course.map, self.nodes[node as usize].cell);
        self.children.clear();
        for &from in self.fences.boxes_to_move(course, &self.position) {
            let apart = self.mover.of_box(map, &mut self.position, from, course.motion, &course.useful);
            if self.mover.stops.is_empty() {
                continue;
            }
            self.work += (3 * map.len() + 16 * self.mover.stops.len()) as u64;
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
                let mut entry = Entry { rank: 0, parent: node, from, to: stop.spot, player: region.first, wear: 0 };
                entry.wear = self.wear.of(cell, &self.position.set, &entry);
                let advised_rank =
                    (u64::from(entry.wear) << WEIGHT_SHIFT) + rank_of(&next, stop.steps, noise, self.style);
                entry.rank = unadvised(advised_rank, self.mover.stops.len() - 1, noise, self.style);
                self.children.push(Child { entry, advised_rank, serves });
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
                .min_by_key(|child| child.advised_rank)?;
            if child.serves & PICKED != 0 {
                return None;
            }
            let entry = Entry { rank: child.advised_rank, ..child.entry };
            self.trial.load(&self.position.set, entry.player);
            self.trial.shift(entry.from, entry.to, entry.player);
            self.work += self.course.map.len() as u64;
            if self.tree.find(&self.trial.set, entry.player).is_none() && !deadlocks.is_stuck(self.course, &self.trial)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::{features::Terrain, moves::Motion};
    use std::collections::BTreeSet;

    /// "Unsolvable" rests on this: however the batches fall, a search ends only when it has made every move.
    #[test]
    fn an_exhausted_search_has_made_every_move_of_each_position_that_is_not_lost() {
        for (number, level) in (0..).zip(gezi_levels::campaign().skip(15).step_by(3).take(12)) {
            let map = Map::new(&level.board.parse().unwrap()).unwrap();
            // No corral narrows the choice of pulls.
            let (course, style) = (Course::new(&map, Motion::Pull), Style::numbered(number));
            let (terrain, mut deadlocks) = (Terrain::new(&course), Deadlocks::new(&course));
            let mut search = Fess::new(&course, Judge::new(&course, &terrain, None, style), style);
            while !matches!(search.step(&mut deadlocks), Progress::Exhausted) {}
            let mut counts = BTreeSet::new();
            for node in 0..search.tree.len() as NodeId {
                if search.nodes[node as usize].looks != LOST {
                    search.position.load(search.tree.set(node), search.tree.player(node));
                    let now = search.judge_position();
                    search.find_children(node, &now);
                    counts.insert(search.children.len());
                    search.drop_known_children();
                    assert!(search.children.is_empty(), "{}", level.title_en);
                }
            }
            assert!(counts.last() > Some(&FIRST_BATCH.into()), "{} needs no second batch", level.title_en);
        }
    }
}
