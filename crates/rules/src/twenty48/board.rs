//! Tiles and how they slide. Chance plays no part here.

use crate::{Cell, Direction, Grid};
use gezi_json::{array, numbers};
use std::num::NonZeroU8;

/// The most rows or columns.
pub(super) const MAX_SIDE: usize = 12;

/// A power of two, from 2 up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(NonZeroU8);

impl Tile {
    /// The tile that shows `value`, if there is one.
    pub fn from_value(value: u64) -> Option<Tile> {
        NonZeroU8::new(value.trailing_zeros() as u8).filter(|_| value.is_power_of_two()).map(Tile)
    }

    /// The number on the tile.
    pub fn value(self) -> u64 {
        1 << self.0.get()
    }

    /// 1 for the tile 2, 11 for 2048.
    pub fn exponent(self) -> u8 {
        self.0.get()
    }

    fn doubled(self) -> Tile {
        Tile(self.0.saturating_add(1))
    }

    fn halved(self) -> Option<Tile> {
        NonZeroU8::new(self.0.get() - 1).map(Tile)
    }
}

/// A 2048 position: all that a player can see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    grid: Grid,
    tiles: Vec<Option<Tile>>,
}

/// Where one tile goes in a slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Travel {
    /// Where it was.
    pub from: Cell,
    /// Where it ends, which for a merge is where its twin ends too.
    pub to: Cell,
}

/// What a slide did: enough to reverse it, in far less room than a board. A line has one bit for
/// each of its places, counted from the leading edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slide {
    pub direction: Direction,
    held_before: [u16; MAX_SIDE],
    merged_at: [u16; MAX_SIDE],
}

impl Board {
    pub(super) fn empty(grid: Grid) -> Self {
        Board { grid, tiles: vec![None; grid.area()] }
    }

    /// The board's size.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The tile in a cell.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.tiles.get(cell.index()).copied().flatten()
    }

    /// The highest tile.
    pub fn max_tile(&self) -> Option<Tile> {
        self.tiles().max()
    }

    /// The board after a slide and before any spawn, with the sum of the tiles that merges made.
    /// `None` if the slide changes nothing.
    pub fn slid(&self, direction: Direction) -> Option<(Board, u64)> {
        let mut board = self.clone();
        board.slide(direction).map(|(_, gained)| (board, gained))
    }

    /// Where a slide takes each tile. Empty if it changes nothing.
    pub fn travels(&self, direction: Direction) -> Vec<Travel> {
        let Some((slide, _)) = self.clone().slide(direction) else { return Vec::new() };
        let lines = Lines::new(self.grid, direction);
        let cell = |line, place| Cell(lines.index(line, place) as u16);
        let mut travels = Vec::new();
        for line in 0..lines.count {
            travels.extend(slide.places(line).map(|(from, to)| Travel { from: cell(line, from), to: cell(line, to) }));
        }
        travels
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.tiles.iter().flatten().copied()
    }

    pub(super) fn set(&mut self, cell: Cell, tile: Option<Tile>) {
        self.tiles[cell.index()] = tile;
    }

    pub(super) fn cells(&self) -> &[Option<Tile>] {
        &self.tiles
    }

    /// Slides, and gives the sum of the tiles that merges made. `None` if nothing changed.
    pub(super) fn slide(&mut self, direction: Direction) -> Option<(Slide, u64)> {
        let lines = Lines::new(self.grid, direction);
        let mut slide = Slide { direction, held_before: [0; MAX_SIDE], merged_at: [0; MAX_SIDE] };
        let (mut gained, mut moved, tiles) = (0, false, &mut self.tiles[..]);
        for line in 0..lines.count {
            // Finding the tiles first spares an `if` for each place. Wrongly predicted ones take much of a replay's time.
            let mut held = 0_u16;
            for place in (0..lines.length).rev() {
                held = held << 1 | u16::from(tiles[lines.index(line, place)].is_some());
            }
            slide.held_before[line] = held;
            moved |= held & (held + 1) != 0;
            // `last` is the tile that was laid down last, unless a merge made it.
            let (mut laid, mut last) = (0, None);
            while held != 0 {
                let tile = tiles[lines.index(line, held.trailing_zeros() as usize)].take();
                held &= held - 1;
                if tile == last {
                    let merged = last.take().map(Tile::doubled);
                    tiles[lines.index(line, laid - 1)] = merged;
                    gained += merged.map_or(0, Tile::value);
                    slide.merged_at[line] |= 1 << (laid - 1);
                } else {
                    tiles[lines.index(line, laid)] = tile;
                    (laid, last) = (laid + 1, tile);
                }
            }
        }
        (moved || gained > 0).then_some((slide, gained))
    }

    /// Reverses a slide, dropping the tiles spawned since, and gives what it had gained.
    pub(super) fn unslide(&mut self, slide: &Slide) -> u64 {
        let lines = Lines::new(self.grid, slide.direction);
        let mut gained = 0;
        for line in 0..lines.count {
            let mut after = [None; MAX_SIDE];
            for (place, tile) in after.iter_mut().enumerate().take(lines.length) {
                *tile = self.tiles[lines.index(line, place)].take();
            }
            for (from, to) in slide.places(line) {
                let mut tile = after[to];
                if slide.merged(line, to) {
                    tile = tile.and_then(Tile::halved);
                    gained += tile.map_or(0, Tile::value);
                }
                self.tiles[lines.index(line, from)] = tile;
            }
        }
        gained
    }

    pub(super) fn to_json(&self) -> String {
        let row = |row: &[Option<Tile>]| numbers(&mut row.iter().map(|tile| tile.map_or(0, Tile::value)));
        array(&mut self.tiles.chunks(self.grid.cols()).map(row))
    }
}

impl Slide {
    fn merged(&self, line: usize, place: usize) -> bool {
        self.merged_at[line] >> place & 1 == 1
    }

    /// The place before and the place after, for each tile of a line.
    fn places(&self, line: usize) -> impl Iterator<Item = (usize, usize)> {
        let (mut next, mut twin_follows) = (0, false);
        (0..MAX_SIDE).filter(move |from| self.held_before[line] >> from & 1 == 1).map(move |from| {
            let to = next;
            twin_follows = !twin_follows && self.merged(line, to);
            next += usize::from(!twin_follows);
            (from, to)
        })
    }
}

/// The rows or columns that a slide runs along, each from its leading edge.
struct Lines {
    count: usize,
    length: usize,
    first: usize,
    between_lines: usize,
    between_places: isize,
}

impl Lines {
    fn new(grid: Grid, direction: Direction) -> Self {
        let (rows, cols) = (grid.rows(), grid.cols());
        let vertical = matches!(direction, Direction::Up | Direction::Down);
        let (count, length, between_lines) = if vertical { (cols, rows, 1) } else { (rows, cols, cols) };
        let (down, right) = direction.offset();
        let between_places = -(down * cols as isize + right);
        let first = (length - 1) * between_places.min(0).unsigned_abs();
        Lines { count, length, first, between_lines, between_places }
    }

    fn index(&self, line: usize, place: usize) -> usize {
        (self.first + line * self.between_lines).wrapping_add_signed(place as isize * self.between_places)
    }
}
