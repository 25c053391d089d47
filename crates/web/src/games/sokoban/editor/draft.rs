//! A level that is being drawn, and may not be one yet.

use super::super::scene::Scene;
use gezi_rules::sokoban::{Board, BoardError, MAX_SIDE, Square};
use gezi_rules::{Cell, Direction, Grid};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    Wall,
    Floor,
    Crate,
    Goal,
    Keeper,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    grid: Grid,
    /// XSB characters.
    cells: Vec<u8>,
}

impl Draft {
    /// An empty room.
    pub fn room() -> Draft {
        let grid = Grid::new(8, 8);
        let on_edge = |cell| Direction::ALL.iter().any(|&direction| grid.step(cell, direction).is_none());
        Draft { grid, cells: grid.cells().map(|cell| if on_edge(cell) { b'#' } else { b' ' }).collect() }
    }

    /// What is not an XSB character becomes floor, and what is past the largest board is left out.
    pub fn from_rows(text: &str, min_cols: usize) -> Draft {
        let rows: Vec<&[u8]> = text.split('\n').map(str::as_bytes).collect();
        let cols = rows.iter().map(|row| row.len()).fold(min_cols, usize::max);
        Draft::build(rows.len(), cols, |row, col| {
            rows[row].get(col).copied().filter(|symbol| b"#@+$*.".contains(symbol))
        })
    }

    fn build(rows: usize, cols: usize, symbol: impl Fn(usize, usize) -> Option<u8>) -> Draft {
        let grid = Grid::new(rows.min(MAX_SIDE) as u8, cols.min(MAX_SIDE) as u8);
        Draft {
            grid,
            cells: grid
                .cells()
                .map(|cell| grid.locate(cell))
                .map(|(row, col)| symbol(row, col).unwrap_or(b' '))
                .collect(),
        }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Every row at its full width.
    pub fn to_rows(&self) -> String {
        self.cells.chunks(self.grid.cols()).map(String::from_utf8_lossy).collect::<Vec<_>>().join("\n")
    }

    pub fn check(&self) -> Result<Board, BoardError> {
        self.to_rows().parse()
    }

    /// The rows without the empty margin around them, if they are a level.
    pub fn finished(&self) -> Option<String> {
        let drawn =
            self.grid.cells().filter(|cell| self.cells[cell.index()] != b' ').map(|cell| self.grid.locate(cell));
        let (top, bottom, left) =
            drawn.fold((MAX_SIDE, 0, MAX_SIDE), |(top, _, left), (row, col)| (top.min(row), row, left.min(col)));
        self.check().ok()?;
        let cropped =
            Draft::build(bottom + 1 - top, self.grid.cols() - left, |row, col| self.at(row + top, col + left));
        Some(cropped.check().ok()?.to_string())
    }

    pub fn square(&self, cell: Cell) -> Square {
        let (symbol, mut square) = (self.cells[cell.index()], Square::default());
        (square.wall, square.inside) = (symbol == b'#', symbol != b'#');
        (square.goal, square.has_box) = (b".*+".contains(&symbol), b"$*".contains(&symbol));
        square
    }

    pub fn has_keeper(&self, cell: Cell) -> bool {
        b"@+".contains(&self.cells[cell.index()])
    }

    /// A crate or the keeper keeps the goal beneath it, and a goal keeps what stands on it.
    pub fn paint_with(&mut self, brush: Brush, cell: Cell) {
        let on_goal = usize::from(self.square(cell).goal);
        let symbol = match (brush, self.cells[cell.index()]) {
            (Brush::Wall, _) => b'#',
            (Brush::Floor, _) => b' ',
            (Brush::Crate, _) => b"$*"[on_goal],
            (Brush::Keeper, _) => b"@+"[on_goal],
            (Brush::Goal, b'$' | b'*') => b'*',
            (Brush::Goal, b'@' | b'+') => b'+',
            (Brush::Goal, _) => b'.',
        };
        if brush == Brush::Keeper {
            for other in &mut self.cells {
                *other = match *other {
                    b'@' => b' ',
                    b'+' => b'.',
                    symbol => symbol,
                };
            }
        }
        self.cells[cell.index()] = symbol;
    }

    /// Paints every cell on the way, since a quick pointer skips some.
    pub fn paint_line(&mut self, brush: Brush, from: Cell, to: Cell) {
        let grid = self.grid;
        let (from, to) = (grid.locate(from), grid.locate(to));
        let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).max(1);
        let between = |a: usize, b: usize, step: usize| (a * (steps - step) + b * step + steps / 2) / steps;
        let cells = (0..=steps).filter_map(|step| grid.cell(between(from.0, to.0, step), between(from.1, to.1, step)));
        cells.for_each(|cell| self.paint_with(brush, cell));
    }

    pub fn place_keeper_on_floor(&mut self, cell: Cell) {
        if !self.square(cell).wall && !self.square(cell).has_box {
            self.paint_with(Brush::Keeper, cell);
        }
    }

    /// Rows are added or cut at the bottom, and columns at the right.
    pub fn resized(&self, rows: usize, cols: usize) -> Draft {
        Draft::build(rows, cols, |row, col| self.at(row, col))
    }

    /// By a quarter, clockwise.
    pub fn rotated(&self) -> Draft {
        Draft::build(self.grid.cols(), self.grid.rows(), |row, col| self.at(self.grid.rows() - 1 - col, row))
    }

    pub fn mirrored(&self) -> Draft {
        Draft::build(self.grid.rows(), self.grid.cols(), |row, col| self.at(row, self.grid.cols() - 1 - col))
    }

    /// Paints all of it, as large as fits.
    pub fn fit_in(&self, scene: &mut Scene, width: f64, height: f64) {
        scene.update(self.grid, &|cell| self.square(cell));
        scene.fit(width, height);
        self.show_in(scene);
    }

    /// Paints what differs from a scene of the same grid.
    pub fn show_in(&self, scene: &mut Scene) {
        scene.update(self.grid, &|cell| self.square(cell));
        let keepers = self.grid.cells().filter(|&cell| self.has_keeper(cell));
        scene.paint_stale();
        for cell in keepers {
            scene.paint_cell(cell, true);
            scene.paint_keeper(scene.position(cell), Direction::Down);
            // The scene does not know of keepers, so next time this cell starts clean.
            scene.touch(cell);
        }
    }

    fn at(&self, row: usize, col: usize) -> Option<u8> {
        Some(self.cells[self.grid.cell(row, col)?.index()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_combine_with_goals_and_there_is_one_keeper() {
        let mut draft = Draft::from_rows("+$.#", 0);
        [(Brush::Goal, 1), (Brush::Keeper, 2), (Brush::Crate, 3)]
            .into_iter()
            .for_each(|(brush, cell)| draft.paint_with(brush, Cell(cell)));
        assert_eq!(draft.to_rows(), ".*+$");
    }

    #[test]
    fn it_rotates_mirrors_and_resizes() {
        let draft = Draft::from_rows("#@$\n.", 0);
        assert_eq!(
            [draft.rotated(), draft.mirrored(), draft.resized(3, 2)].map(|draft| draft.to_rows()),
            [".#\n @\n $", "$@#\n  .", "#@\n. \n  "]
        );
    }

    #[test]
    fn a_finished_level_has_no_margin() {
        assert_eq!(
            Draft::from_rows("\n  #####\n  #@$.#\n  #####\n", 9).finished().as_deref(),
            Some("#####\n#@$.#\n#####")
        );
        assert_eq!([Draft::room().finished(), Draft::from_rows("", 3).finished()], [None, None]);
    }
}
