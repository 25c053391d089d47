//! Queues of moves, one for each cell of a feature space, taken in turn. A search that is stuck in
//! its best cell so keeps trying from all the others.

use super::map::Spot;
use super::tree::NodeId;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A move that waits. The least comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    pub rank: u64,
    pub parent: NodeId,
    pub from: Spot,
    pub to: Spot,
    pub player: Spot,
    /// How much of the rank's weight is there because the same move has been tried in other positions.
    pub wear: u8,
}

#[derive(Default)]
pub(super) struct Agenda {
    cells: FxHashMap<u64, usize>,
    queues: Vec<BinaryHeap<Reverse<Entry>>>,
    turn: usize,
}

impl Agenda {
    pub fn push(&mut self, cell: u64, entry: Entry) {
        let index = *self.cells.entry(cell).or_insert(self.queues.len());
        if index == self.queues.len() {
            self.queues.push(BinaryHeap::new());
        }
        self.queues[index].push(Reverse(entry));
    }

    pub fn pop(&mut self) -> Option<Entry> {
        (0..self.queues.len()).find_map(|_| {
            self.turn = (self.turn + 1) % self.queues.len();
            self.queues[self.turn].pop().map(|entry| entry.0)
        })
    }

    /// Gives the last cell another turn, since its move came to nothing.
    pub fn repeat_turn(&mut self) {
        self.turn += self.queues.len() - 1;
    }

    pub fn bytes(&self) -> usize {
        self.queues.iter().map(|queue| queue.capacity() * size_of::<Entry>()).sum()
    }
}
