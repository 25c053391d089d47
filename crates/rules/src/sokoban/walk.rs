//! The player's shortest way to a cell.

use super::Board;
use crate::{Cell, Direction};
use std::collections::VecDeque;

impl Board {
    /// The fewest steps that take the player to a cell without a push.
    pub fn walk_to(&self, target: Cell) -> Option<Vec<Direction>> {
        shortest_walk(self, self.player(), target, &|cell| self.square(cell).has_box)
    }
}

pub(super) fn shortest_walk(
    board: &Board,
    from: Cell,
    to: Cell,
    blocked: &dyn Fn(Cell) -> bool,
) -> Option<Vec<Direction>> {
    let grid = board.grid();
    let mut entered_by: Vec<Option<Direction>> = vec![None; grid.area()];
    let mut frontier = VecDeque::from([from]);
    while let Some(mut cell) = frontier.pop_front() {
        if cell == to {
            let mut steps = Vec::new();
            while let Some(direction) = entered_by[cell.index()] {
                steps.push(direction);
                cell = grid.step_wrapping(cell, direction.opposite());
            }
            steps.reverse();
            return Some(steps);
        }
        for direction in Direction::ALL {
            let unseen = |&next: &Cell| next != from && entered_by[next.index()].is_none() && !blocked(next);
            if let Some(next) = board.floor_beyond(cell, direction).filter(unseen) {
                entered_by[next.index()] = Some(direction);
                frontier.push_back(next);
            }
        }
    }
    None
}
