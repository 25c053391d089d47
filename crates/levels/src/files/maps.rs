//! Finds numeric maps in a program's source, or in a plain grid of digits.

use super::FileError;
use super::assembly::{Budget, MAX_LEVELS};
use crate::numeric::Map;

const MAX_NESTING: usize = 32;
/// The smallest level has three rows of five cells, or five of three.
const MIN_SIDE: usize = 3;
const MIN_CELLS: usize = 15;
/// A longer list among others is a whole map, not a row.
const LONGEST_ROW: usize = 64;

/// The line on which a map starts, and its rows. A flat map has one.
type Found = (usize, Vec<Vec<u32>>);

/// What one pair of brackets holds.
#[derive(Default)]
struct List {
    line: usize,
    numbers: Vec<u32>,
    /// The lists of numbers in it, each with whether it spans lines.
    rows: Vec<(usize, Vec<u32>, bool)>,
    has_words: bool,
}

pub(super) fn find(text: &str) -> Result<Vec<(usize, Map)>, FileError> {
    let code = without_comments(text);
    let mut maps = arrays(&code);
    if maps.is_empty() {
        maps = grids(&code);
    }
    maps.sort_by_key(|map| map.0);
    if let Some(map) = maps.get(MAX_LEVELS) {
        return Err(FileError::TooManyLevels(map.0));
    }
    let mut budget = Budget::new();
    for (line, rows) in &maps {
        let (width, height) = size(rows);
        budget.spend(width * height, *line)?;
    }
    Ok(maps.into_iter().map(|(line, rows)| (line, map(rows))).collect())
}

/// With the same line ends, plain digits and commas, and without the quoting of a mail.
fn without_comments(text: &str) -> String {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(['/', '#']) {
        code += &rest[..start];
        rest = &rest[start..];
        let length = match rest.as_bytes() {
            [b'/', b'/', ..] | [b'#', b' ', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            _ => 1,
        };
        code.extend(rest[..length].matches('\n'));
        rest = &rest[length..];
    }
    let plain = |c| match c {
        '>' => ' ',
        '，' => ',',
        '０'..='９' => char::from(b'0' + (c as u32 - '０' as u32) as u8),
        _ => c,
    };
    code.chars().chain(rest.chars()).map(plain).collect()
}

fn arrays(code: &str) -> Vec<Found> {
    let (mut maps, mut open, mut line, mut number) = (Vec::new(), Vec::<List>::new(), 1, None::<u32>);
    for c in code.chars() {
        if let Some(digit) = c.to_digit(10) {
            number = Some(number.unwrap_or(0).saturating_mul(10).saturating_add(digit));
            continue;
        }
        if let Some((list, number)) = open.last_mut().zip(number.take()) {
            list.numbers.push(number);
        }
        match c {
            '\n' => line += 1,
            '[' | '{' | '(' if open.len() < MAX_NESTING => open.push(List { line, ..List::default() }),
            ']' | '}' | ')' => match (open.pop(), open.last_mut()) {
                (Some(list), Some(outer)) if list.is_numbers() => {
                    outer.rows.push((list.line, list.numbers, list.line < line))
                }
                (Some(list), _) => list.into_maps(&mut maps),
                _ => {}
            },
            ',' | '"' | '\'' => {}
            _ if c.is_whitespace() => {}
            _ => open.last_mut().into_iter().for_each(|list| list.has_words = true),
        }
    }
    open.into_iter().filter(|list| !list.rows.is_empty()).for_each(|list| list.into_maps(&mut maps));
    maps
}

impl List {
    fn is_numbers(&self) -> bool {
        !self.has_words && self.rows.is_empty() && self.numbers.len() >= MIN_SIDE
    }

    fn into_maps(self, maps: &mut Vec<Found>) {
        let are_rows = !self.has_words
            && self.rows.len() >= MIN_SIDE
            && self.rows.iter().all(|(_, row, spans_lines)| row.len() <= LONGEST_ROW && !spans_lines);
        if are_rows {
            maps.extend(from_rows(self.rows.into_iter().map(|row| row.1).collect()).map(|map| (self.line, map)));
        } else if self.is_numbers() {
            maps.extend(flat(self.numbers).map(|map| (self.line, map)));
        } else {
            maps.extend(self.rows.into_iter().filter_map(|(line, cells, _)| Some((line, flat(cells)?))));
        }
    }
}

/// Runs of lines that hold only numbers. A size line has one or two, and so parts two maps.
fn grids(code: &str) -> Vec<Found> {
    let (mut runs, mut follows_row, mut follows_gap) = (Vec::<(Found, bool)>::new(), false, false);
    for (line, text) in (1..).zip(code.split('\n')) {
        let row = grid_row(text);
        let is_blank = row.as_ref().is_some_and(Vec::is_empty);
        let row = row.filter(|row| row.len() >= MIN_SIDE);
        let after = (follows_row, follows_gap);
        (follows_row, follows_gap) = (row.is_some(), is_blank && (follows_row || follows_gap));
        match (row, runs.last_mut()) {
            (Some(row), Some(((_, rows), _))) if after.0 => rows.push(row),
            (Some(row), _) => runs.push(((line, vec![row]), after.1)),
            (None, _) => {}
        }
    }
    // A blank line is inside a map if the rows on one side of it are too few to be one.
    let is_part = |rows: &[Vec<u32>]| rows.len() < MIN_SIDE && (rows.len() > 1 || rows[0].len() < MIN_CELLS);
    runs.dedup_by(|((_, rows), follows_gap), ((_, above), _)| {
        let joins = *follows_gap && rows[0].len() == above[0].len() && (is_part(rows) || is_part(above));
        if joins {
            above.append(rows);
        }
        joins
    });
    let map =
        |(line, mut rows): Found| Some((line, if rows.len() == 1 { flat(rows.remove(0)) } else { from_rows(rows) }?));
    runs.into_iter().filter_map(|(run, _)| map(run)).collect()
}

/// A spreadsheet's empty cell is 0, so that those after it keep their columns.
fn grid_row(line: &str) -> Option<Vec<u32>> {
    let line = line.trim_end_matches([',', ';', ' ', '\t']);
    let words: Vec<&str> = match [',', ';', '\t'].into_iter().find(|&separator| line.trim().contains(separator)) {
        Some(separator) => line.split(separator).collect(),
        None => line.split_whitespace().collect(),
    };
    let words: Vec<&str> = words.into_iter().map(|word| word.trim().trim_matches(['"', '\''])).collect();
    let number = |word: &&str| match word.split_once('.') {
        _ if word.is_empty() => Some(0),
        Some((whole, zeros)) if zeros.bytes().all(|digit| digit == b'0') => whole.parse().ok(),
        _ => word.parse().ok(),
    };
    match words[..] {
        [digits] if digits.len() > 2 => digits.chars().map(|c| c.to_digit(10)).collect(),
        _ => words.iter().map(number).collect(),
    }
}

fn flat(cells: Vec<u32>) -> Option<Vec<Vec<u32>>> {
    (cells.len() >= MIN_CELLS).then(|| vec![cells])
}

fn from_rows(rows: Vec<Vec<u32>>) -> Option<Vec<Vec<u32>>> {
    (rows.len() >= MIN_SIDE).then_some(rows)
}

/// A map past the largest board is cut to just past it, so it is still refused.
fn size(rows: &[Vec<u32>]) -> (usize, usize) {
    let past_limit = gezi_rules::sokoban::MAX_SIDE + 1;
    (rows.iter().map(Vec::len).max().unwrap_or(0).min(past_limit), rows.len().min(past_limit))
}

/// Short rows are filled with 0.
fn map(mut rows: Vec<Vec<u32>>) -> Map {
    if rows.len() == 1 {
        return Map::new(rows.remove(0), None);
    }
    let (width, height) = size(&rows);
    let cells = rows.into_iter().take(height).flat_map(|row| row.into_iter().chain(std::iter::repeat(0)).take(width));
    Map::new(cells.collect(), Some(width))
}
