//! A board on which to try slides and new tiles exactly, and to follow the largest tile through them.

use gezi_rules::twenty48::{Board, Setup, Tile};
use gezi_rules::{Cell, Direction};

/// A tile is wedged if each of its neighbours has doubled so many times more.
const WALL: u8 = 3;

#[derive(Clone)]
pub struct Sketch<'a> {
    setup: &'a Setup,
    /// Each cell's exponent, or 0.
    cells: Vec<u8>,
    /// Where the first board's largest tile is by now, if it had no equal there.
    pub largest: Option<Cell>,
    /// A bit for each exponent of which the last slide merged two.
    pub merged: u64,
}

impl<'a> Sketch<'a> {
    pub fn new(setup: &'a Setup, board: &Board) -> Self {
        let cells = board.grid().cells().map(|cell| board.tile(cell).map_or(0, Tile::exponent)).collect();
        let sketch = Sketch { setup, cells, largest: None, merged: 0 };
        Sketch { largest: sketch.only(sketch.top()), ..sketch }
    }

    /// Where the tile with this exponent is, if there is just one.
    pub fn only(&self, exponent: u8) -> Option<Cell> {
        let mut cells = self.setup.grid.cells().filter(|&cell| self.at(cell) == exponent);
        cells.next().filter(|_| cells.next().is_none())
    }

    pub fn at(&self, cell: Cell) -> u8 {
        self.cells[cell.index()]
    }

    pub fn top(&self) -> u8 {
        self.cells.iter().copied().max().unwrap_or(0)
    }

    pub fn gaps(&self) -> impl Iterator<Item = Cell> {
        self.setup.grid.cells().filter(|&cell| self.at(cell) == 0)
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::ALL.into_iter().filter_map(move |way| self.setup.grid.step(cell, way))
    }

    pub fn touch(&self, one: Cell, other: Cell) -> bool {
        self.neighbours(one).any(|cell| cell == other)
    }

    pub fn is_corner(&self, cell: Cell) -> bool {
        self.neighbours(cell).count() == 2
    }

    /// The exponent of each wedged tile, with that of its smallest neighbour.
    pub fn wedged(&self) -> impl Iterator<Item = (u8, u8)> {
        self.setup.grid.cells().filter_map(|cell| {
            let (tile, among) = (self.at(cell), self.neighbours(cell).map(|next| self.at(next)).min()?);
            (tile > 0 && among >= tile + WALL).then_some((tile, among))
        })
    }

    /// `None` if nothing moves.
    pub fn slid(&self, direction: Direction) -> Option<Self> {
        let grid = self.setup.grid;
        let behind = |&cell: &Cell| grid.step(cell, direction.opposite());
        let mut slid = Sketch { cells: vec![0; self.cells.len()], merged: 0, ..*self };
        for edge in grid.cells().filter(|&cell| grid.step(cell, direction).is_none()) {
            let line = || std::iter::successors(Some(edge), behind);
            let (mut free, mut unmerged) = (line(), None);
            for from in line().filter(|&cell| self.at(cell) > 0) {
                let twin = unmerged.take().filter(|&cell| slid.at(cell) == self.at(from));
                let to = twin.or_else(|| free.next())?;
                slid.cells[to.index()] = self.at(from) + u8::from(twin.is_some());
                match twin {
                    Some(_) => slid.merged |= 1 << self.at(from),
                    None => unmerged = Some(to),
                }
                if self.largest == Some(from) {
                    slid.largest = Some(to);
                }
            }
        }
        (slid.cells != self.cells).then_some(slid)
    }

    pub fn slides(&self) -> impl Iterator<Item = Self> {
        Direction::ALL.into_iter().filter_map(|direction| self.slid(direction))
    }

    pub fn has_one_new_tile(&self) -> bool {
        self.setup.tiles_per_move == 1
    }

    /// The mean of a figure over every new tile that can follow a slide. `None` if several come at once.
    pub fn mean(&self, figure: impl Fn(&Self) -> f64) -> Option<f64> {
        if !self.has_one_new_tile() {
            return None;
        }
        let (mut sum, mut weights) = (0.0, 0.0);
        for gap in self.gaps() {
            for &(tile, weight) in &self.setup.spawn {
                let mut board = self.clone();
                board.cells[gap.index()] = tile.exponent();
                sum += f64::from(weight) * figure(&board);
                weights += f64::from(weight);
            }
        }
        Some(sum / weights)
    }

    /// The chance of a new tile after which something holds.
    pub fn chance(&self, holds: impl Fn(&Self) -> bool) -> Option<f64> {
        self.mean(|board| u8::from(holds(board)).into())
    }
}
