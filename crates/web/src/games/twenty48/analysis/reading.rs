//! Reads a position as people type or paste it.

use super::position::{Deal, MAX_TILE, Position, SIDES};
use super::text;
use crate::language::{count, fill};
use gezi_rules::Grid;
use gezi_rules::twenty48::Tile;

const MAX_CHARACTERS: usize = 10_000;
const MAX_QUOTED: usize = 20;

/// Rows and columns count from 1.
#[derive(Debug, PartialEq)]
pub enum Fault {
    Nothing,
    TooLong,
    NotATile {
        row: usize,
        col: usize,
        text: String,
    },
    Uneven {
        row: usize,
        cells: usize,
        first: usize,
    },
    Size {
        rows: usize,
        cols: usize,
    },
    /// A part of an address after its rows.
    Rule(String),
}

impl Fault {
    pub fn words(&self) -> String {
        let counted = |words, numbers: &[usize]| count(words, &numbers.iter().map(|&n| n as u64).collect::<Vec<_>>());
        match self {
            Fault::Nothing => text::nothing_typed().into(),
            Fault::TooLong => counted(text::too_long(), &[MAX_CHARACTERS]),
            Fault::NotATile { row, col, text } => fill(text::not_a_tile(), &[&row.to_string(), &col.to_string(), text]),
            Fault::Uneven { row, cells, first } => counted(text::uneven(), &[*row, *cells, *first]),
            Fault::Size { rows, cols } => counted(text::wrong_size(), &[*rows, *cols, *SIDES.start(), *SIDES.end()]),
            Fault::Rule(rule) => fill(text::wrong_rule(), &[rule]),
        }
    }
}

pub fn check_length(text: &str) -> Result<(), Fault> {
    if text.chars().nth(MAX_CHARACTERS).is_some() { Err(Fault::TooLong) } else { Ok(()) }
}

/// As much of a text as a message has room for.
pub fn quoted(text: &str) -> String {
    text.char_indices().nth(MAX_QUOTED).map_or(text.into(), |(end, _)| [&text[..end], "…"].concat())
}

pub fn rows(text: &str, deal: &Deal) -> Result<Position, Fault> {
    check_length(text)?;
    let text: String = text.chars().map(plain).collect();
    let lines: Vec<_> = text.split(['\n', '/', ';', ']']).filter(|line| !is_ruling(line)).collect();
    // A spreadsheet leaves an empty cell blank. Where empty cells have a mark, a blank is only spacing.
    let has_marks = text.contains('[') || lines.iter().flat_map(|line| cells(line, false)).any(is_empty_mark);
    let mut rows: Vec<_> = lines.iter().map(|line| cells(line, !has_marks)).filter(|row| !row.is_empty()).collect();
    if let [only] = &rows[..]
        && let Some(side) = (3..=*SIDES.end()).find(|side| side * side == only.len())
    {
        rows = only.chunks(side).map(<[_]>::to_vec).collect();
    }
    let (cols, mut values) = (rows.first().ok_or(Fault::Nothing)?.len(), Vec::new());
    for (row, cells) in (1..).zip(&rows) {
        for (col, cell) in (1..).zip(cells) {
            values.push(value(cell).ok_or_else(|| Fault::NotATile { row, col, text: quoted(cell) })?);
        }
        if cells.len() != cols {
            return Err(Fault::Uneven { row, cells: cells.len(), first: cols });
        }
    }
    if !SIDES.contains(&rows.len()) || !SIDES.contains(&cols) {
        return Err(Fault::Size { rows: rows.len(), cols });
    }
    Ok(Position { grid: Grid::new(rows.len() as u8, cols as u8), values, deal: deal.clone(), due: 0 })
}

/// The ASCII for what an input method or a word processor has made of a character.
fn plain(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        '、' => ',',
        '。' | '·' | '・' => '.',
        '–' | '—' | '−' => '-',
        '【' => '[',
        '】' => ']',
        '│' => '|',
        '\r' => '\n',
        '\u{a0}' | '\u{3000}' | '\u{200b}' | '\u{feff}' => ' ',
        other => other,
    }
}

/// A line of a drawn table, such as `+---+---+`.
fn is_ruling(line: &str) -> bool {
    line.contains("--") && line.contains(['+', '|']) && line.chars().all(|character| "+-|: ".contains(character))
}

fn cells(line: &str, blanks_count: bool) -> Vec<&str> {
    let line = line.trim_matches(' ');
    let line = line.strip_prefix('|').and_then(|line| line.strip_suffix('|')).unwrap_or(line);
    let mut cells = Vec::new();
    for field in line.split([',', '\t', '|', '[']).filter(|_| !line.is_empty()) {
        let before = cells.len();
        cells.extend(field.split(' ').filter(|cell| !cell.is_empty()));
        if blanks_count && cells.len() == before {
            cells.push("");
        }
    }
    match cells[..] {
        // No row has just one cell, so this is one without gaps, such as `2..4`.
        [row] if row.chars().all(|character| "0248.-_".contains(character)) => {
            (0..row.len()).map(|at| &row[at..=at]).collect()
        }
        _ => cells,
    }
}

fn is_empty_mark(cell: &str) -> bool {
    matches!(cell, "0" | "." | "-" | "_")
}

fn value(cell: &str) -> Option<u64> {
    if cell.is_empty() || is_empty_mark(cell) {
        return Some(0);
    }
    cell.parse().ok().filter(|&value| value <= MAX_TILE && Tile::from_value(value).is_some())
}

#[cfg(test)]
mod tests {
    use super::super::seeded;
    use super::*;

    fn read(text: &str) -> Result<String, String> {
        rows(text, &Deal::default()).map(|position| position.written(" ", "/")).map_err(|fault| fault.words())
    }

    #[test]
    fn a_position_is_read_however_it_is_written() {
        for text in [
            "2 0 0\n0 16 0\n0 0 4",
            "\u{feff}\r\n  2   .  .\r\n\r\n  .  16  .\r\n  .   .  4  \r\n",
            "2,-,-/-,16,-/-,-,4/",
            "2, 0, 0,\n0, 16, 0,\n0, 0, 4",
            "2 _ _; _ 16 _; _ _ 4",
            "2\t0\t0\t\n0\t16\t0\n0\t\t0\t4",
            "2\t\t\n\t16\t\n\t\t4\n",
            "2,,\n,16,\n,,4",
            "２，０，０／。、１６、—；－\u{3000}．\u{a0}４",
            "[[2,0,0],[0,16,0],[0,0,4]]",
            "[\n  [2, 0, 0],\n  [0, 16, 0],\n  [0, 0, 4]\n]",
            "+---+----+---+\n| 2 |    |   |\n|---|:--:|---|\n|   | 16 |   |\n|   |    | 4 |",
            "2 0 0 0 16 0 0 0 4",
            "2..\n. 16 .\n004",
        ] {
            assert_eq!(read(text).as_deref(), Ok("2 0 0/0 16 0/0 0 4"), "{text}");
        }
        assert_eq!(read("[[2,4],[8,16]]").as_deref(), Ok("2 4/8 16"));
        assert_eq!(read("\t\n2\t\n").as_deref(), Ok("0 0/2 0"));
        assert_eq!(read("---\n--2").as_deref(), Ok("0 0 0/0 0 2"));
    }

    #[test]
    fn a_fault_names_its_cause_and_place() {
        for (text, words) in [
            (" \n", "Type the rows"),
            ("2 0\n0 3", "Row 2, column 2: “3” is not a tile"),
            ("1 0\n0 2", "Row 1, column 1: “1”"),
            ("2 -2\n0 2", "Row 1, column 2: “-2”"),
            ("2 0\n二 2", "Row 2, column 1: “二”"),
            ("2 2199023255552\n0 0", "“2199023255552” is not"),
            ("2 0/0 999999999999999999999999", "“99999999999999999999…” is not"),
            ("2 0 0\n0 0 0\n0 2", "Row 3 has a length of 2, but row 1 has 3"),
            ("2 0 0 4", "1×4"),
            (&"2 0/".repeat(13), "13×2"),
            (&"0".repeat(10_001), "over 10000 characters"),
        ] {
            assert!(read(text).is_err_and(|said| said.contains(words)), "{text}: {:?}", read(text));
        }
    }

    #[test]
    fn whatever_is_read_is_a_position_of_the_rules() {
        let (pieces, mut below) = (["2", "0", "16 ", " ", "\t", ",", "/", "\n", ".", "|", "]", "４", "é"], seeded(7));
        let mut text = || (0..9).map(|_| pieces[below(pieces.len() as u64) as usize]).collect::<String>();
        let read: Vec<_> = (0..20_000).filter_map(|_| rows(&text(), &Deal::default()).ok()).collect();
        assert!(read.len() > 100 && read.iter().all(|position| position.is_empty() || position.session().is_some()));
    }
}
