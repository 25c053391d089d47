//! A breadth-first search that pulls boxes off their goals. A position's depth is the fewest pushes that solve it.

use super::cells::{Cells, each, flood, key, lowest, shift};
use super::room::Room;
use gezi_rules::Direction;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// A start position in a room, with a solution of the fewest pushes.
pub(super) struct Puzzle {
    pub room: Room,
    pub boxes: Cells,
    /// Where the player may start.
    pub region: Cells,
    /// Each push's box and direction.
    pub pushes: Vec<(Cells, Direction)>,
    /// How often the player must take up another box, the first included, in a solution of the fewest pushes.
    pub box_changes: u32,
    pub score: u32,
}

#[derive(Clone, Copy)]
struct Node {
    boxes: Cells,
    region: Cells,
    /// The boxes that can be pulled on with no further box change.
    in_hand: Cells,
    depth: u32,
    box_changes: u32,
}

/// Keeps its tables from one room to the next.
#[derive(Default)]
pub(super) struct Search {
    nodes: Vec<Node>,
    seen: FxHashMap<u128, u32>,
}

impl Search {
    /// The positions that the last search found.
    pub fn size(&self) -> u32 {
        self.nodes.len() as u32
    }

    /// The hardest start with at most `max_changes` box changes, among the first `max_nodes` positions or so.
    pub fn hardest(&mut self, room: Room, max_changes: u32, max_nodes: u32) -> Option<Puzzle> {
        self.start(room);
        let (mut best, mut index) = (None, 0);
        while index < self.size() && self.size() < max_nodes {
            let node = self.nodes[index as usize];
            let home = (node.boxes & room.goals).count_ones();
            if node.box_changes <= max_changes && home <= room.goals.count_ones() / 4 {
                // The index is the effort: that many positions are at least as near to the end.
                let score = 8 * node.box_changes + node.depth + 6 * (index + 1).ilog2() - 4 * home;
                // A player who starts shut in has no first push to choose.
                best = best.max(Some((score + 4 * node.region.count_ones().min(4), index)));
            }
            self.expand(room, node);
            index += 1;
        }
        best.and_then(|(score, index)| self.puzzle(room, index, score))
    }

    fn start(&mut self, room: Room) {
        self.nodes.clear();
        self.seen.clear();
        let (boxes, mut free) = (room.goals, room.floor & !room.goals);
        while free != 0 {
            let region = flood(lowest(free), free);
            self.add(Node { boxes, region, in_hand: 0, depth: 0, box_changes: 0 });
            free ^= region;
        }
    }

    fn expand(&mut self, room: Room, node: Node) {
        for pull in Direction::ALL {
            let way = pull.opposite();
            for from in each(node.boxes & shift(node.region & shift(node.region, way), way)) {
                let to = shift(from, pull);
                let boxes = node.boxes ^ from ^ to;
                self.add(Node {
                    boxes,
                    region: flood(shift(to, pull), room.floor & !boxes),
                    in_hand: to,
                    depth: node.depth + 1,
                    box_changes: node.box_changes + u32::from(node.in_hand & from == 0),
                });
            }
        }
    }

    fn add(&mut self, node: Node) {
        match self.seen.entry(key(node.boxes, node.region)) {
            Entry::Vacant(entry) => {
                entry.insert(self.nodes.len() as u32);
                self.nodes.push(node);
            }
            Entry::Occupied(entry) => {
                let known = &mut self.nodes[*entry.get() as usize];
                if known.depth == node.depth && node.box_changes < known.box_changes {
                    *known = node;
                } else if known.depth == node.depth && node.box_changes == known.box_changes {
                    known.in_hand |= node.in_hand;
                }
            }
        }
    }

    /// Follows a way to the end that has the fewest box changes. `None` if that leaves a box alone, as good as a wall.
    fn puzzle(&self, room: Room, index: u32, score: u32) -> Option<Puzzle> {
        let start = self.nodes[index as usize];
        let (mut node, mut pushes, mut held, mut unmoved) = (start, Vec::new(), 0, start.boxes);
        while node.depth > 0 {
            let choices = if node.in_hand & held == 0 { node.in_hand } else { held };
            let (from, way, next) = each(choices)
                .flat_map(|from| Direction::ALL.map(|way| (from, way)))
                .find_map(|(from, way)| Some((from, way, self.nearer(room, &node, from, way)?)))?;
            pushes.push((from, way));
            (node, held, unmoved) = (next, shift(from, way), unmoved & !from);
        }
        let Node { boxes, region, box_changes, .. } = start;
        (unmoved == 0).then_some(Puzzle { room, boxes, region, pushes, box_changes, score })
    }

    /// The position after a push, if it is possible and wastes neither a push nor a box change.
    fn nearer(&self, room: Room, node: &Node, from: Cells, way: Direction) -> Option<Node> {
        let to = shift(from, way);
        if shift(from, way.opposite()) & node.region == 0 || to & room.floor & !node.boxes == 0 {
            return None;
        }
        let boxes = node.boxes ^ from ^ to;
        let next = self.nodes[*self.seen.get(&key(boxes, flood(from, room.floor & !boxes)))? as usize];
        let box_changes = next.box_changes + u32::from(next.in_hand & to == 0);
        (next.depth + 1 == node.depth && box_changes == node.box_changes).then_some(next)
    }
}
