//! Finds numeric maps in a program's source, or in a plain grid of digits.

mod arrays;
mod grids;
mod typo;

use super::FileError;
use super::assembly::{Budget, MAX_LEVELS};
use crate::numeric::Map;
use std::collections::HashSet;

/// The smallest level has three rows of five cells, or five of three.
const MIN_SIDE: usize = 3;
const MIN_CELLS: usize = 15;

/// The line on which a map starts, and its rows. A flat map has one.
type Found = (usize, Vec<Vec<u32>>);

pub(super) fn find(text: &str) -> Result<Vec<(usize, Map)>, FileError> {
    let code = without_comments(text);
    let (mut maps, typos) = arrays::find(&code)?;
    if maps.is_empty() {
        maps = grids::find(&code)?;
    }
    // A program has other tables too, so a flat list is taken for a map only if it is the size of one, or alone.
    let sizes: HashSet<_> = maps.iter().filter(|(_, rows)| rows.len() == 1).map(|(_, rows)| rows[0].len()).collect();
    if let Some(typo) = typos.into_iter().find(|typo| maps.is_empty() || sizes.contains(&typo.cells)) {
        return Err(typo.into());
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
            [b'/', b'/', ..] | [b'#', b' ' | b'\n', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            // What is left of a comment such as `#1` harms nothing, but its mark would be a word.
            [b'#', b'0'..=b'9', ..] => 1,
            _ => {
                code += &rest[..1];
                1
            }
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

fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches(['"', '\''])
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
