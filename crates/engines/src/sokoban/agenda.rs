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

/// The cell that gets every other turn.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Focus {
    #[default]
    None,
    Best,
    /// The one that has had the fewest.
    Newest,
}

#[derive(Default)]
pub(super) struct Agenda {
    focus: Focus,
    /// Every other one goes to the focus.
    turns: u64,
    /// For each queue, its cell and how many turns it has had.
    standing: Vec<(u64, u64)>,
    cells: FxHashMap<u64, usize>,
    queues: Vec<BinaryHeap<Reverse<Entry>>>,
    /// The queue whose turn it was in the round, and the one that had the latest turn of all.
    turn: usize,
    latest: usize,
}

impl Agenda {
    pub fn with_focus(focus: Focus) -> Self {
        Agenda { focus, ..Agenda::default() }
    }

    pub fn push(&mut self, cell: u64, entry: Entry) {
        let index = *self.cells.entry(cell).or_insert(self.queues.len());
        if index == self.queues.len() {
            self.queues.push(BinaryHeap::new());
            self.standing.push((cell, 0));
        }
        self.queues[index].push(Reverse(entry));
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.turns += 1;
        let mut waiting = (1..=self.queues.len())
            .map(|ahead| (self.turn + ahead) % self.queues.len())
            .filter(|&index| !self.queues[index].is_empty());
        let index = match self.focus {
            Focus::Best if self.is_focused() => waiting.min_by_key(|&index| self.standing[index].0)?,
            Focus::Newest if self.is_focused() => {
                waiting.min_by_key(|&index| (self.standing[index].1, self.standing[index].0))?
            }
            _ => {
                self.turn = waiting.next()?;
                self.turn
            }
        };
        self.standing[index].1 += 1;
        self.latest = index;
        self.queues[index].pop().map(|entry| entry.0)
    }

    /// Gives the last cell another turn, since its move came to nothing.
    pub fn repeat_turn(&mut self) {
        if !self.is_focused() {
            self.turn += self.queues.len() - 1;
        }
        self.turns += 1;
    }

    pub fn turns_of_latest_cell(&self) -> u64 {
        self.standing[self.latest].1
    }

    fn is_focused(&self) -> bool {
        self.focus != Focus::None && self.turns % 2 == 1
    }

    pub fn bytes(&self) -> usize {
        self.queues.iter().map(|queue| queue.capacity() * size_of::<Entry>()).sum()
    }
}
