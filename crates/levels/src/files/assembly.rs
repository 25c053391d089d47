//! What every format does with the pieces that it has found: checking boards, tidying words, and keeping to the limits.

use super::{Broken, FileError, Level, Reading, decode};
use crate::run_length::{MovesError, expand};
use gezi_rules::sokoban::{Board, BoardError, MAX_SIDE};
use gezi_rules::{Action, Direction, Session};

pub(super) const MAX_LEVELS: usize = 100_000;
const MAX_WORK: usize = 64_000_000;
const TAB_STOP: usize = 8;
/// The largest board with its separators, and as much again for a margin.
const MAX_LINE_CELLS: usize = 2 * (MAX_SIDE + 1) * (MAX_SIDE + 1);

/// A row and the line that it is on.
pub(super) type Row = (usize, String);

/// What reading a file may still cost. A cell counts once toward the limit, so the work around it is counted apart.
pub(super) struct Budget {
    /// The cells of its boards, and its moves.
    content: usize,
    /// Run lengths, which also expand to line ends and margins.
    expansion: usize,
    /// Boards that are set up again, to try moves on them or to see where they end.
    trials: usize,
}

fn take(left: &mut usize, work: usize, line: usize) -> Result<(), FileError> {
    *left = left.checked_sub(work).ok_or(FileError::TooMuch(line))?;
    Ok(())
}

impl Budget {
    pub fn new() -> Self {
        Budget { content: MAX_WORK, expansion: MAX_WORK + MAX_WORK / 2, trials: 4 * MAX_WORK }
    }

    pub fn spend(&mut self, work: usize, line: usize) -> Result<(), FileError> {
        take(&mut self.content, work, line)
    }

    pub fn expand(&mut self, symbols: usize, line: usize) -> Result<(), FileError> {
        take(&mut self.expansion, symbols, line)
    }

    pub fn is_level(&mut self, rows: &[Row]) -> Result<bool, FileError> {
        let size = rows.iter().map(|row| row.1.len()).sum::<usize>().max(area(rows.iter().map(|row| row.1.as_str())));
        take(&mut self.trials, size, rows.first().map_or(1, |row| row.0))?;
        Ok(level(rows).is_ok())
    }

    /// Adds a board to a reading.
    pub fn add_level(&mut self, reading: &mut Reading, rows: &[Row]) -> Result<(), FileError> {
        let line = rows.first().map_or(1, |row| row.0);
        if reading.entries.len() == MAX_LEVELS {
            return Err(FileError::TooManyLevels(line));
        }
        self.spend(area(rows.iter().map(|row| row.1.as_str())), line)?;
        reading.entries.push(level(rows));
        Ok(())
    }

    /// Moves as plain LURD. The rules decide which are pushes, since files are careless of case.
    pub fn write_moves(&mut self, level: &Level, steps: &[Direction], line: usize) -> Result<String, FileError> {
        self.spend(steps.len(), line)?;
        take(&mut self.trials, area(level.board.split('\n')), line)?;
        let mut moves =
            level.record().and_then(|record| Session::replay(&record)).map_or(String::new(), |mut session| {
                let allowed = steps.iter().take_while(|&&step| session.play(Action::Go(step)).is_ok()).count();
                session.write_actions(0..allowed)
            });
        moves.extend(steps[moves.len()..].iter().map(|step| step.letter().to_ascii_lowercase()));
        Ok(moves)
    }
}

/// How many moves come before a list's only `*`. One inside a group marks no single place.
pub(super) fn marked_position(moves: &str) -> Option<usize> {
    let (made, _) = moves.split_once('*').filter(|(_, rest)| !rest.contains('*'))?;
    Some(crate::read_moves(made).ok()?.len())
}

fn area<'a>(rows: impl Iterator<Item = &'a str>) -> usize {
    let (count, width) = rows.fold((0, 0), |(count, width), row| (count + 1, row.len().max(width)));
    count.min(MAX_SIDE) * width.min(MAX_SIDE)
}

/// A line's rows in plain XSB characters, with its run lengths expanded and `|` as `\n`.
pub(super) fn expand_rows(line: &str) -> Result<String, MovesError> {
    let mut column = 0;
    let spaced = line.chars().flat_map(move |c| {
        let width = if c == '\t' { TAB_STOP - column % TAB_STOP } else { 1 };
        column += width;
        std::iter::repeat_n(if matches!(c, '\t' | '\u{3000}') { ' ' } else { c }, width)
    });
    let symbols = expand(spaced, |symbol| b"#@+$*. -_pPbB|".contains(&symbol), MAX_LINE_CELLS)?;
    let plain = |symbol: &u8| match symbol {
        b'-' | b'_' => ' ',
        b'p' => '@',
        b'P' => '+',
        b'b' => '$',
        b'B' => '*',
        b'|' => '\n',
        &other => other.into(),
    };
    Ok(symbols.strip_suffix(b"|").unwrap_or(&symbols).iter().map(plain).collect())
}

/// Checks rows, after taking away the margin around them.
pub(super) fn level(rows: &[Row]) -> Result<Level, Broken> {
    let is_drawn = |row: &Row| !row.1.trim_matches(' ').is_empty();
    let first_line = rows.first().map_or(1, |row| row.0);
    let rows =
        &rows[rows.iter().position(is_drawn).unwrap_or(0)..rows.iter().rposition(is_drawn).map_or(0, |last| last + 1)];
    let margin = rows
        .iter()
        .filter(|row| is_drawn(row))
        .map(|row| row.1.len() - row.1.trim_start_matches(' ').len())
        .min()
        .unwrap_or(0);
    let board =
        rows.iter().map(|row| row.1.get(margin..).unwrap_or("").trim_end_matches(' ')).collect::<Vec<_>>().join("\n");
    match board.parse::<Board>() {
        Ok(_) => Ok(Level { board, ..Level::default() }),
        Err(error) => {
            let line = match error {
                BoardError::Open { row, .. } | BoardError::Character { row, .. } => rows[row - 1].0,
                _ => first_line,
            };
            Err(Broken {
                line,
                error: error.to_string(),
                board: if error == BoardError::TooLarge { too_large_row() } else { board },
                is_damaged_xml: false,
            })
        }
    }
}

/// Stands for a row that is too long to expand.
pub(super) fn too_large_row() -> String {
    "#".repeat(MAX_SIDE + 1)
}

pub(super) fn one_line(text: &str) -> String {
    text.chars()
        .filter_map(decode::plain)
        .collect::<String>()
        .split(['\n', '\t'])
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Without blanks at the ends of lines, or around the whole.
pub(super) fn tidy_notes(text: &str) -> String {
    text.chars()
        .filter_map(decode::plain)
        .collect::<String>()
        .split('\n')
        .map(str::trim_end)
        .collect::<Vec<_>>()
        .join("\n")
        .trim_matches('\n')
        .into()
}
