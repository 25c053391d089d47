//! The setup fields of Snake.

use crate::fields::{Fields, list, number};
use crate::{Cell, Direction, Grid, Problem, RecordError};
use gezi_json::{Json, Object, numbers};

/// A checked setup.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The board's size.
    pub grid: Grid,
    /// How many fruits lie on the board at once or, with portals, how many pairs.
    pub fruits: u32,
    /// Whether leaving one edge enters at the other.
    pub wrap: bool,
    /// The cells that kill, in order.
    pub obstacles: Vec<Cell>,
    /// The body at the start, head first.
    pub body: Vec<Cell>,
    /// How long the first tick lasts.
    pub start_ms: u32,
    /// The percentage of a tick's length that each fruit leaves.
    pub speedup: u32,
    /// The shortest tick.
    pub floor_ms: u32,
    /// Whether each fruit leaves a stone.
    pub stones: bool,
    /// Whether fruits come in pairs, so that the head enters one and comes out of the other.
    pub portals: bool,
    /// Whether head and tail swap at each fruit.
    pub flip: bool,
}

impl Setup {
    #[doc(hidden)]
    pub const MIN_SIDE: u32 = 4;
    #[doc(hidden)]
    pub const MAX_SIDE: u32 = 64;

    pub(super) fn read(json: Json) -> Result<Self, RecordError> {
        let known = [
            "cols",
            "rows",
            "fruits",
            "wrap",
            "obstacles",
            "body",
            "start_ms",
            "speedup",
            "floor_ms",
            "stones",
            "portals",
            "flip",
        ];
        let fields = Fields::of_setup(json, &known)?;
        let cols = fields.number("cols", Self::MIN_SIDE, Self::MAX_SIDE, 17)?;
        let grid = Grid::new(fields.number("rows", Self::MIN_SIDE, Self::MAX_SIDE, 15)? as u8, cols as u8);
        let obstacles = fields.read("obstacles", |cells| distinct_cells(cells, grid, 0))?.unwrap_or_default();
        let blocked = marked(grid, &obstacles);
        let default_body = || (0..4).rev().filter_map(|col| grid.cell(grid.rows() / 2, col)).collect();
        let start_ms = fields.number("start_ms", 30, 2000, 135)?;
        let setup = Setup {
            grid,
            fruits: fields.number("fruits", 1, 16, 1)?,
            wrap: fields.flag("wrap")?,
            obstacles: grid.cells().filter(|cell| blocked[cell.index()]).collect(),
            body: fields.read("body", |cells| distinct_cells(cells, grid, 2))?.unwrap_or_else(default_body),
            start_ms,
            speedup: fields.number("speedup", 50, 100, 100)?,
            floor_ms: fields.number("floor_ms", 30, start_ms, start_ms.min(60))?,
            stones: fields.flag("stones")?,
            portals: fields.flag("portals")?,
            flip: fields.flag("flip")?,
        };
        let expected = if setup.body.windows(2).any(|pair| setup.direction(pair[1], pair[0]).is_none()) {
            "cells that each lie next to the one before"
        } else if setup.body.iter().any(|cell| blocked[cell.index()]) {
            "clear of the obstacles"
        } else if setup.body.len() >= setup.open_cells() {
            "short enough to leave a cell free"
        } else {
            return Ok(setup);
        };
        Err(fields.error("body", Problem::Expected(expected)))
    }

    /// The next cell in a direction, unless an edge without `wrap` comes first.
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.grid.step(cell, direction).or_else(|| self.wrap.then(|| self.grid.step_wrapping(cell, direction)))
    }

    /// The direction of the step between two cells, if they are neighbours.
    pub fn direction(&self, from: Cell, to: Cell) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(from, direction) == Some(to))
    }

    /// Whether it has no stones, portals or flips. The autopilot plays only such a game.
    pub fn is_plain(&self) -> bool {
        !(self.stones || self.portals || self.flip)
    }

    pub(super) fn open_cells(&self) -> usize {
        self.grid.area() - self.obstacles.len()
    }

    pub(super) fn to_json(&self) -> String {
        let mut json = Object::new()
            .number("cols", self.grid.cols() as u64)
            .number("rows", self.grid.rows() as u64)
            .number("fruits", self.fruits.into())
            .bool("wrap", self.wrap)
            .raw("obstacles", &cells_json(&mut self.obstacles.iter().copied()))
            .raw("body", &cells_json(&mut self.body.iter().copied()))
            .number("start_ms", self.start_ms.into())
            .number("speedup", self.speedup.into())
            .number("floor_ms", self.floor_ms.into());
        // Best scores and boards go by this text's hash, so a setup without these switches must not name them.
        for (name, on) in [("stones", self.stones), ("portals", self.portals), ("flip", self.flip)] {
            if on {
                json = json.bool(name, true);
            }
        }
        json.finish()
    }
}

pub(super) fn cells_json(cells: &mut dyn Iterator<Item = Cell>) -> String {
    numbers(&mut cells.map(|cell| cell.0.into()))
}

fn marked(grid: Grid, cells: &[Cell]) -> Vec<bool> {
    let mut marks = vec![false; grid.area()];
    cells.iter().for_each(|cell| marks[cell.index()] = true);
    marks
}

fn distinct_cells(json: Json, grid: Grid, at_least: usize) -> Result<Vec<Cell>, Problem> {
    let mut cells = Vec::new();
    for item in list(json, at_least, grid.area())? {
        cells.push(Cell(number(item, 0, grid.area() as u32 - 1)? as u16));
    }
    let distinct = marked(grid, &cells).iter().filter(|&&mark| mark).count();
    if distinct == cells.len() { Ok(cells) } else { Err(Problem::Expected("distinct cells")) }
}
