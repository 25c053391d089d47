//! The setup fields of 2048, and its presets.

use super::board::{Board, MAX_SIDE, Tile};
use crate::fields::{Fields, list, number};
use crate::{Grid, Preset, Problem, RecordError};
use gezi_json::{Json, Object, array, numbers};

const MAX_GIVEN_TILE: u64 = 1 << 40;
const MAX_SPAWNED_TILE: u64 = 1 << 20;
const MAX_TOOLS: u32 = 999;

/// How the score is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scoring {
    /// The sum of the tiles that merges made.
    Merges,
    /// The sum of the board.
    BoardSum,
}

/// A checked setup.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The board's size.
    pub grid: Grid,
    /// The tiles that can spawn, with their weights.
    pub spawn: Vec<(Tile, u32)>,
    /// How many tiles spawn at the start, unless `board` is given.
    pub start_tiles: u32,
    /// How many tiles spawn after each slide.
    pub tiles_per_move: u32,
    /// How many undos there are; `None` for no limit.
    pub undos: Option<u32>,
    /// How many hammers there are.
    pub hammers: u32,
    /// The value of the tile to reach.
    pub target: u64,
    /// Whether reaching the target ends the game.
    pub stop_at_target: bool,
    /// How the score is counted.
    pub scoring: Scoring,
    /// A start position.
    pub board: Option<Board>,
}

impl Setup {
    #[doc(hidden)]
    pub const MAX_SPAWN_VALUES: usize = 8;

    pub(super) fn read(json: Json) -> Result<Self, RecordError> {
        let known = [
            "rows",
            "cols",
            "spawn",
            "start_tiles",
            "tiles_per_move",
            "undos",
            "hammers",
            "target",
            "stop_at_target",
            "scoring",
            "board",
        ];
        let fields = Fields::of_setup(json, &known)?;
        let board = fields.read("board", read_board)?.flatten();
        let side = |name, of_board: Option<usize>| {
            let side = fields.number(name, 2, MAX_SIDE as u32, of_board.unwrap_or(4) as u32)?;
            if of_board.is_some_and(|of_board| of_board != side as usize) {
                return Err(fields.error(name, Problem::Expected("the same as in board")));
            }
            Ok(side as u8)
        };
        let given = board.as_ref().map(Board::grid);
        let grid = Grid::new(side("rows", given.map(Grid::rows))?, side("cols", given.map(Grid::cols))?);
        let no_limit = fields.get("undos").is_some_and(Json::is_null);
        Ok(Setup {
            grid,
            spawn: read_spawn(&fields)?,
            start_tiles: fields.number("start_tiles", 1, grid.area() as u32, 2)?,
            tiles_per_move: fields.number("tiles_per_move", 1, 8, 1)?,
            undos: if no_limit { None } else { Some(fields.number("undos", 0, MAX_TOOLS, 0)?) },
            hammers: fields.number("hammers", 0, MAX_TOOLS, 0)?,
            target: fields.read("target", |value| tile(value, 4, MAX_GIVEN_TILE))?.map_or(2048, Tile::value),
            stop_at_target: fields.flag("stop_at_target")?,
            scoring: match fields.string("scoring")?.as_deref() {
                None | Some("merges") => Scoring::Merges,
                Some("board_sum") => Scoring::BoardSum,
                _ => return Err(fields.error("scoring", Problem::Expected("\"merges\" or \"board_sum\""))),
            },
            board,
        })
    }

    pub(super) fn to_json(&self) -> String {
        let pair = |&(tile, weight): &(Tile, u32)| numbers(&mut [tile.value(), weight.into()].into_iter());
        let json = Object::new()
            .number("rows", self.grid.rows() as u64)
            .number("cols", self.grid.cols() as u64)
            .raw("spawn", &array(&mut self.spawn.iter().map(pair)))
            .number("start_tiles", self.start_tiles.into())
            .number("tiles_per_move", self.tiles_per_move.into())
            .raw("undos", &count_or_null(self.undos))
            .number("hammers", self.hammers.into())
            .number("target", self.target)
            .bool("stop_at_target", self.stop_at_target)
            .string("scoring", if self.scoring == Scoring::Merges { "merges" } else { "board_sum" });
        match &self.board {
            Some(board) => json.raw("board", &board.to_json()).finish(),
            None => json.finish(),
        }
    }
}

pub(super) fn count_or_null(count: Option<u32>) -> String {
    count.map_or("null".into(), |count| count.to_string())
}

fn tile(value: Json, min: u64, max: u64) -> Result<Tile, Problem> {
    let value = value.as_u64().filter(|value| (min..=max).contains(value));
    value.and_then(Tile::from_value).ok_or(Problem::PowerOfTwo(min, max))
}

fn read_spawn(fields: &Fields) -> Result<Vec<(Tile, u32)>, RecordError> {
    let table = fields.get("spawn").map_or(Json::parse("[[2,9],[4,1]]"), Ok)?;
    let mut spawn: Vec<(Tile, u32)> = Vec::new();
    for pair in list(table, 1, Setup::MAX_SPAWN_VALUES).map_err(|problem| fields.error("spawn", problem))? {
        let not_a_pair = |_| fields.error("spawn", Problem::Expected("a list of [value, weight] pairs"));
        let pair = list(pair, 2, 2).map_err(not_a_pair)?;
        let tile = tile(pair[0], 2, MAX_SPAWNED_TILE).map_err(|problem| fields.error("spawn.value", problem))?;
        if spawn.iter().any(|&(earlier, _)| earlier == tile) {
            return Err(fields.error("spawn.value", Problem::Repeated));
        }
        spawn.push((tile, number(pair[1], 1, 10_000).map_err(|problem| fields.error("spawn.weight", problem))?));
    }
    Ok(spawn)
}

fn read_board(json: Json) -> Result<Option<Board>, Problem> {
    if json.is_null() {
        return Ok(None);
    }
    let rows = list(json, 2, MAX_SIDE)?;
    let mut values = Vec::new();
    let cols = list(rows[0], 2, MAX_SIDE)?.len();
    for &row in &rows {
        values.extend(list(row, cols, cols).map_err(|_| Problem::Expected("rows of equal length"))?);
    }
    let mut board = Board::empty(Grid::new(rows.len() as u8, cols as u8));
    for (cell, value) in board.grid().cells().zip(values) {
        if value.as_u64() != Some(0) {
            board.set(cell, Some(tile(value, 2, MAX_GIVEN_TILE)?));
        }
    }
    board.max_tile().ok_or(Problem::Expected("a position with at least one tile"))?;
    Ok(Some(board))
}

pub(super) fn presets() -> Vec<Preset> {
    let presets = [
        ("classic", "3x3", r#"{"rows":3,"cols":3}"#),
        ("classic", "4x4", "{}"),
        ("classic", "5x5", r#"{"rows":5,"cols":5}"#),
        ("classic", "6x6", r#"{"rows":6,"cols":6}"#),
        ("classic", "7x7", r#"{"rows":7,"cols":7}"#),
        ("classic", "8x8", r#"{"rows":8,"cols":8}"#),
        ("toolbox", "", r#"{"spawn":[[2,4],[4,1]],"undos":3,"hammers":3}"#),
        ("8192", "", r#"{"spawn":[[2,1],[4,1]],"target":8192,"stop_at_target":true}"#),
        ("sum", "", r#"{"spawn":[[2,1],[4,1]],"scoring":"board_sum"}"#),
        ("practice", "", r#"{"undos":null}"#),
    ];
    presets.iter().map(|&(family, variant, setup)| Preset::new(family, variant, setup)).collect()
}
