//! How a board lies on the screen.

use crate::language::{count, fill};
use crate::text;
use gezi_rules::{Cell, Direction, Grid};

#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    pub grid: Grid,
    /// By a quarter, clockwise.
    pub turned: bool,
}

impl Layout {
    pub fn upright(grid: Grid) -> Layout {
        Layout { grid, turned: false }
    }

    /// Cells across and down.
    pub fn size(self) -> (usize, usize) {
        if self.turned { (self.grid.rows(), self.grid.cols()) } else { (self.grid.cols(), self.grid.rows()) }
    }

    /// How far across and down a cell is.
    pub fn place(self, cell: Cell) -> (usize, usize) {
        let (row, col) = self.grid.locate(cell);
        if self.turned { (self.grid.rows() - 1 - row, col) } else { (col, row) }
    }

    pub fn cell(self, x: usize, y: usize) -> Option<Cell> {
        if self.turned { self.grid.cell(self.grid.rows().checked_sub(x + 1)?, y) } else { self.grid.cell(y, x) }
    }

    pub fn on_board(self, on_screen: Direction) -> Direction {
        use Direction::*;
        if self.turned { [Left, Right, Down, Up][on_screen as usize] } else { on_screen }
    }

    pub fn on_screen(self, on_board: Direction) -> Direction {
        if self.turned { self.on_board(on_board).opposite() } else { on_board }
    }

    /// A thing and its place, as in "crate, row 2 column 3".
    pub fn located(self, thing: &str, cell: Cell) -> String {
        let (x, y) = self.place(cell);
        fill(text::thing_at(), &[thing, &count(text::row_column(), &[y as u64 + 1, x as u64 + 1])])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_turned_board_a_step_goes_the_way_that_it_looks() {
        let layout = Layout { grid: Grid::new(3, 5), turned: true };
        let (x, y) = layout.place(Cell(6));
        for seen in Direction::ALL {
            let (down, right) = seen.offset();
            let next = layout.cell(x.wrapping_add_signed(right), y.wrapping_add_signed(down));
            assert_eq!(next, layout.grid.step(Cell(6), layout.on_board(seen)));
            assert_eq!(layout.on_screen(layout.on_board(seen)), seen);
        }
    }
}
