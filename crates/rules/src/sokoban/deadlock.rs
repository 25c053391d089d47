//! Quick proofs that a position can no longer be solved. They miss many such positions, and are
//! never wrong about one.

use super::Board;
use crate::{Cell, Direction};

/// Finds boxes that are stuck for good, in any position of one level.
#[derive(Clone, Debug)]
pub struct Deadlocks {
    /// Whether a lone box in the cell could be pushed to some goal.
    alive: Vec<bool>,
}

impl Deadlocks {
    /// Prepares for the level that `board` is a position of.
    pub fn new(board: &Board) -> Self {
        let mut alive: Vec<bool> = board.grid().cells().map(|cell| board.square(cell).goal).collect();
        let mut frontier: Vec<Cell> = board.grid().cells().filter(|cell| alive[cell.index()]).collect();
        while let Some(cell) = frontier.pop() {
            for pull in Direction::ALL {
                let has_room = |&next: &Cell| !alive[next.index()] && board.floor_beyond(next, pull).is_some();
                if let Some(next) = board.floor_beyond(cell, pull).filter(has_room) {
                    alive[next.index()] = true;
                    frontier.push(next);
                }
            }
        }
        Deadlocks { alive }
    }

    /// A box that is not on a goal and never can be: it is on a dead square, or frozen.
    pub fn stuck_box(&self, board: &Board) -> Option<Cell> {
        let boxes: Vec<Cell> = board.grid().cells().filter(|&cell| board.square(cell).has_box).collect();
        let on_dead_square = boxes.iter().copied().find(|&cell| !self.is_alive(cell));
        on_dead_square.or_else(|| {
            let frozen = self.frozen(board, boxes.clone());
            boxes.into_iter().find(|&cell| frozen[cell.index()] && !board.square(cell).goal)
        })
    }

    fn is_alive(&self, cell: Cell) -> bool {
        self.alive.get(cell.index()).copied().unwrap_or(true)
    }

    /// Starts with every box frozen, and thaws each that only thawed boxes keep from a useful push.
    /// Of those that remain, none can be the first to move.
    fn frozen(&self, board: &Board, mut unsettled: Vec<Cell>) -> Vec<bool> {
        let mut frozen = vec![false; board.grid().area()];
        unsettled.iter().for_each(|cell| frozen[cell.index()] = true);
        while let Some(cell) = unsettled.pop() {
            let free = |direction| board.floor_beyond(cell, direction).filter(|next| !frozen[next.index()]);
            let slides = |direction: Direction| {
                free(direction)
                    .zip(free(direction.opposite()))
                    .is_some_and(|(a, b)| self.is_alive(a) || self.is_alive(b))
            };
            if frozen[cell.index()] && (slides(Direction::Up) || slides(Direction::Left)) {
                frozen[cell.index()] = false;
                let neighbours = Direction::ALL.into_iter().filter_map(|direction| board.floor_beyond(cell, direction));
                unsettled.extend(neighbours.filter(|next| frozen[next.index()]));
            }
        }
        frozen
    }
}
