//! The numeric maps of web tutorials. A map says neither what its numbers mean nor, often, how wide
//! it is or where the player stands, so those are given apart.

use gezi_rules::sokoban::MAX_SIDE;
use std::str::FromStr;

/// The width of a flat map, unless another is given.
pub const DEFAULT_WIDTH: usize = 12;

const MEANINGS: [(&str, char); 8] = [
    ("outside", '_'),
    ("floor", ' '),
    ("wall", '#'),
    ("goal", '.'),
    ("box", '$'),
    ("box_on_goal", '*'),
    ("player", '@'),
    ("player_on_goal", '+'),
];

/// The numbers of one map, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    cells: Vec<u32>,
    width: Option<usize>,
}

/// What each number stands for: an XSB character, or `_` for outside.
///
/// The default is 0 outside, 1 goal, 2 floor, 3 wall and 4 box. A text such as `1=wall,5=@` changes
/// those numbers, and one such as `_#.$@` gives a character for each number from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend(Vec<(u32, char)>);

/// Why a map makes no rows.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum MapError {
    #[error("its {cells} cells do not make whole rows of {width}, within 255 by 255")]
    Width { cells: usize, width: usize },
    #[error("the legend does not say what {0} stands for")]
    Unknown(u32),
    #[error("the player's cell {0} is not floor or a goal")]
    Player(usize),
}

/// A part of a legend's text that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not NUMBER=MEANING. A meaning is an XSB character, or outside, floor, wall, goal, box, box_on_goal, player or player_on_goal"
)]
pub struct LegendError(String);

impl Map {
    /// `width` is `None` for a flat list.
    pub fn new(cells: Vec<u32>, width: Option<usize>) -> Map {
        Map { cells, width }
    }

    /// The numbers.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    /// The width, if the map was written as rows.
    pub fn width(&self) -> Option<usize> {
        self.width
    }

    /// Rows in XSB characters, not yet checked as a level. `player` counts cells from 0, row by row.
    pub fn to_rows(&self, flat_width: usize, legend: &Legend, player: Option<usize>) -> Result<String, MapError> {
        let (cells, width) = (self.cells.len(), self.width.unwrap_or(flat_width));
        if !(1..=MAX_SIDE).contains(&width) || !cells.is_multiple_of(width) || cells / width > MAX_SIDE {
            return Err(MapError::Width { cells, width });
        }
        if let Some(cell) = player.filter(|&cell| cell >= cells) {
            return Err(MapError::Player(cell));
        }
        let mut rows = String::new();
        for (cell, &number) in self.cells.iter().enumerate() {
            rows.extend((cell > 0 && cell % width == 0).then_some('\n'));
            rows.push(match (legend.get(number).ok_or(MapError::Unknown(number))?, player == Some(cell)) {
                (' ' | '@', true) => '@',
                ('.' | '+', true) => '+',
                (_, true) => return Err(MapError::Player(cell)),
                ('_', false) => ' ',
                (symbol, false) => symbol,
            });
        }
        Ok(rows)
    }
}

/// Whether rows from [`Map::to_rows`] may be a level once they have a player. If not, the legend or the width is wrong.
#[doc(hidden)]
pub fn is_plausible(rows: &str) -> bool {
    let count = |symbols: &[char]| rows.matches(symbols).count();
    let (boxes, goals) = (count(&['$', '*']), count(&['.', '*', '+']));
    let is_open = |row: &str| row.contains(['$', '.']);
    let mut edges = rows.lines().next().into_iter().chain(rows.lines().last());
    let has_open_side = rows.lines().any(|row| row.starts_with(['$', '.']) || row.ends_with(['$', '.']));
    boxes > 0 && boxes == goals && rows.contains('#') && !has_open_side && !edges.any(is_open)
}

impl Legend {
    /// What a number stands for.
    pub fn get(&self, number: u32) -> Option<char> {
        self.0.iter().find(|entry| entry.0 == number).map(|entry| entry.1)
    }

    /// Makes a number stand for a character.
    pub fn set(&mut self, number: u32, symbol: char) {
        self.0.retain(|entry| entry.0 != number);
        self.0.push((number, symbol));
    }
}

impl Default for Legend {
    fn default() -> Self {
        Legend((0..).zip("_. #$".chars()).collect())
    }
}

impl FromStr for Legend {
    type Err = LegendError;

    fn from_str(text: &str) -> Result<Self, LegendError> {
        let symbol =
            |c: char| if c == '-' { Some(' ') } else { MEANINGS.iter().any(|meaning| meaning.1 == c).then_some(c) };
        if let Some(symbols) =
            text.chars().map(symbol).collect::<Option<Vec<_>>>().filter(|symbols| !symbols.is_empty())
        {
            return Ok(Legend((0..).zip(symbols).collect()));
        }
        let meaning = |word: &str| match word.trim().chars().collect::<Vec<_>>()[..] {
            [] if !word.is_empty() => Some(' '),
            [c] => symbol(c),
            _ => MEANINGS
                .iter()
                .find(|meaning| meaning.0.eq_ignore_ascii_case(&word.trim().replace('-', "_")))
                .map(|meaning| meaning.1),
        };
        let mut legend = Legend::default();
        for part in text.split(',') {
            let entry = part
                .split_once(['=', ':'])
                .and_then(|(number, word)| Some((number.trim().parse().ok()?, meaning(word)?)));
            let (number, symbol) = entry.ok_or_else(|| LegendError(part.into()))?;
            legend.set(number, symbol);
        }
        Ok(legend)
    }
}
