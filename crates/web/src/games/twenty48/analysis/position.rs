//! A position on the analysis board. Unlike a game's, it may be empty, or wait for its new tiles.

use gezi_json::{Object, array, numbers};
use gezi_rules::twenty48::{Board, KIND, Tile, Twenty48};
use gezi_rules::{Cell, Direction, Grid, Record, Session};
use std::ops::RangeInclusive;

/// These two are the limits of a setup.
pub const SIDES: RangeInclusive<usize> = 2..=12;
pub const MAX_TILE: u64 = 1 << 40;

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub grid: Grid,
    /// Each cell's tile, or 0.
    pub values: Vec<u64>,
    pub deal: Deal,
    /// How many new tiles the last slide is still owed.
    pub due: u64,
}

/// How new tiles come.
#[derive(Clone, Debug, PartialEq)]
pub struct Deal {
    /// Values and their weights.
    pub spawn: Vec<(u64, u64)>,
    pub tiles_per_move: u64,
}

impl Default for Deal {
    fn default() -> Self {
        Deal { spawn: vec![(2, 9), (4, 1)], tiles_per_move: 1 }
    }
}

impl Deal {
    fn add_to(&self, setup: Object) -> Object {
        let mut pairs = self.spawn.iter().map(|&(value, weight)| numbers(&mut [value, weight].into_iter()));
        setup.raw("spawn", &array(&mut pairs)).number("tiles_per_move", self.tiles_per_move)
    }

    /// Whether a game could have it.
    pub fn is_sound(&self) -> bool {
        start(self.add_to(Object::new())).is_some()
    }
}

fn start(setup: Object) -> Option<Session> {
    Session::replay(&Record::new(&KIND, &setup.finish(), 0).ok()?).ok()
}

fn values_of(board: &Board) -> Vec<u64> {
    board.grid().cells().map(|cell| board.tile(cell).map_or(0, Tile::value)).collect()
}

impl Position {
    pub fn empty(grid: Grid, deal: Deal) -> Position {
        Position { grid, values: vec![0; grid.area()], deal, due: 0 }
    }

    pub fn of(game: &Twenty48) -> Position {
        let spawn = game.setup().spawn.iter().map(|&(tile, weight)| (tile.value(), weight.into())).collect();
        let deal = Deal { spawn, tiles_per_move: game.setup().tiles_per_move.into() };
        Position { grid: game.board().grid(), values: values_of(game.board()), deal, due: 0 }
    }

    pub fn value(&self, cell: Cell) -> u64 {
        self.values[cell.index()]
    }

    pub fn is_empty(&self) -> bool {
        self.values.iter().all(|&value| value == 0)
    }

    /// A game that starts here. The rules have none without a tile.
    pub fn session(&self) -> Option<Session> {
        let mut rows = self.values.chunks(self.grid.cols()).map(|row| numbers(&mut row.iter().copied()));
        start(self.deal.add_to(Object::new().raw("board", &array(&mut rows))))
    }

    /// After a slide, and before its new tiles.
    pub fn slid(&self, direction: Direction) -> Option<Position> {
        let session = self.session().filter(|_| self.due == 0)?;
        let values = values_of(&session.game_as::<Twenty48>()?.board().slid(direction)?.0);
        let mut next = Position { values, ..self.clone() };
        next.due = self.deal.tiles_per_move.min(next.free_cells().len() as u64);
        next.values.iter().all(|&value| value <= MAX_TILE).then_some(next)
    }

    /// With one of the tiles that are due. `None` if none is, or the cell is taken.
    pub fn with_new_tile(&self, cell: Cell, value: u64) -> Option<Position> {
        let due = self.due.checked_sub(1).filter(|_| self.value(cell) == 0)?;
        Some(Position { due, ..self.with(cell, value) })
    }

    /// With all tiles that are due, at the game's own chances. `below` draws a number under its argument.
    pub fn fallen(&self, below: &mut dyn FnMut(u64) -> u64) -> Position {
        let (mut next, mut free) = (Position { due: 0, ..self.clone() }, self.free_cells());
        for _ in 0..self.due.min(free.len() as u64) {
            let cell = free.swap_remove(below(free.len() as u64) as usize);
            let draw = below(self.deal.spawn.iter().map(|&(_, weight)| weight).sum());
            let mut passed = 0;
            let drawn = self.deal.spawn.iter().find(|&&(_, weight)| {
                passed += weight;
                draw < passed
            });
            next.values[cell.index()] = drawn.map_or(0, |&(value, _)| value);
        }
        next
    }

    /// With one cell changed, after which it is the player's move.
    pub fn with(&self, cell: Cell, value: u64) -> Position {
        let mut next = Position { due: 0, ..self.clone() };
        next.values[cell.index()] = value;
        next
    }

    /// Keeps the tiles that fit, from the top left.
    pub fn resized(&self, grid: Grid) -> Position {
        let kept = |cell| {
            let (row, col) = grid.locate(cell);
            self.grid.cell(row, col).map_or(0, |cell| self.value(cell))
        };
        Position { values: grid.cells().map(kept).collect(), ..Position::empty(grid, self.deal.clone()) }
    }

    pub fn free_cells(&self) -> Vec<Cell> {
        self.grid.cells().filter(|&cell| self.value(cell) == 0).collect()
    }

    /// The cells, with these marks between them and between rows.
    pub fn written(&self, between_cells: &str, between_rows: &str) -> String {
        let row = |row: &[u64]| row.iter().map(u64::to_string).collect::<Vec<_>>().join(between_cells);
        self.values.chunks(self.grid.cols()).map(row).collect::<Vec<_>>().join(between_rows)
    }
}

#[cfg(test)]
mod tests {
    use super::super::reading;
    use super::super::seeded;
    use super::*;

    fn position(text: &str) -> Position {
        reading::rows(text, &Deal::default()).unwrap()
    }

    #[test]
    fn a_slide_waits_for_its_new_tile() {
        let start = position("2 2 0 / 0 0 0");
        assert_eq!((start.slid(Direction::Up), start.with_new_tile(Cell(2), 2)), (None, None));
        let slid = start.slid(Direction::Left).unwrap();
        assert_eq!(slid, Position { due: 1, ..position("4 0 0 / 0 0 0") });
        assert_eq!((slid.slid(Direction::Down), slid.with_new_tile(Cell(0), 2)), (None, None));
        assert_eq!(slid.with_new_tile(Cell(5), 4), Some(position("4 0 0 / 0 0 4")));
    }

    #[test]
    fn no_more_tiles_are_due_than_fit() {
        let start = Position { deal: Deal { tiles_per_move: 8, ..Deal::default() }, ..position("2 2 / 8 0") };
        let slid = start.slid(Direction::Left).unwrap();
        assert_eq!((slid.due, slid.fallen(&mut |_| 0).values), (2, vec![4, 2, 8, 2]));
    }

    #[test]
    fn tiles_fall_on_every_free_cell_at_the_games_chances() {
        let (waiting, mut below) = (Position { due: 1, ..position("8 0 / 0 0") }, seeded(1));
        let fallen: Vec<_> = (0..3000).map(|_| waiting.fallen(&mut below)).collect();
        assert!(fallen.iter().all(|it| it.values[0] == 8 && it.free_cells().len() == 2 && it.due == 0));
        for cell in 1..4 {
            let count = |value| fallen.iter().filter(|it| it.values[cell] == value).count();
            assert!((800..1000).contains(&count(2)) && (65..135).contains(&count(4)));
        }
    }

    #[test]
    fn no_slide_makes_a_tile_that_an_address_cannot_hold() {
        let top = position(&format!("{MAX_TILE} {MAX_TILE} / 0 0"));
        assert_eq!((top.slid(Direction::Left), top.slid(Direction::Down).is_some()), (None, true));
    }

    #[test]
    fn resizing_keeps_the_top_left() {
        assert_eq!(position("2 4 8 / 16 32 64").resized(Grid::new(3, 2)), position("2 4 / 16 32 / 0 0"));
    }
}
