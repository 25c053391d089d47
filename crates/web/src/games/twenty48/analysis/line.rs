//! The positions that the player has been through, for stepping back and forth.

use super::position::Position;

/// Older positions are forgotten.
const MAX_STEPS: usize = 1000;

pub struct Line {
    positions: Vec<Position>,
    at: usize,
}

impl Line {
    pub fn new(start: Position) -> Line {
        Line { positions: vec![start], at: 0 }
    }

    pub fn position(&self) -> &Position {
        &self.positions[self.at]
    }

    /// Goes on to a position, in place of those that followed. The same way as before keeps them.
    pub fn push(&mut self, position: Position) {
        if position == *self.position() {
            return;
        }
        self.at += 1;
        if self.positions.get(self.at) != Some(&position) {
            self.positions.truncate(self.at);
            self.positions.push(position);
        }
        if self.at > MAX_STEPS {
            self.positions.remove(0);
            self.at -= 1;
        }
    }

    fn after(&self, steps: isize) -> usize {
        self.at.saturating_add_signed(steps).min(self.positions.len() - 1)
    }

    pub fn can_step(&self, steps: isize) -> bool {
        self.after(steps) != self.at
    }

    /// Goes as far as there are positions.
    pub fn step(&mut self, steps: isize) {
        self.at = self.after(steps);
    }
}

#[cfg(test)]
mod tests {
    use super::super::position::Deal;
    use super::*;
    use gezi_rules::{Cell, Grid};

    fn numbered(number: u64) -> Position {
        Position::empty(Grid::new(2, 2), Deal::default()).with(Cell(0), number)
    }

    fn line_to(last: u64) -> Line {
        let mut line = Line::new(numbered(0));
        (0..=last).for_each(|number| line.push(numbered(number)));
        line
    }

    #[test]
    fn only_another_way_replaces_what_followed() {
        let mut line = line_to(3);
        line.step(-3);
        assert!(!line.can_step(-1));
        line.push(numbered(1));
        line.step(isize::MAX);
        assert_eq!(*line.position(), numbered(3));
        line.step(-2);
        line.push(numbered(9));
        assert!(!line.can_step(1));
        line.step(-1);
        assert_eq!(*line.position(), numbered(1));
    }

    #[test]
    fn the_oldest_positions_are_forgotten() {
        let mut line = line_to(1005);
        line.step(isize::MIN);
        assert_eq!(*line.position(), numbered(5));
    }
}
