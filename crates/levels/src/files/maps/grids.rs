//! Maps as plain grids of numbers, as a spreadsheet saves them.

use super::typo::Typo;
use super::{Found, MIN_CELLS, MIN_SIDE, flat, from_rows, unquoted};

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Runs of lines that hold only numbers. A size line has one or two, and so parts two maps.
pub(super) fn find(code: &str) -> Result<Vec<Found>, Typo<'_>> {
    let (mut width_above, mut typo_above) = (None, None::<Typo>);
    let (mut runs, mut follows_row, mut follows_gap) = (Vec::<(Found, bool)>::new(), false, false);
    for (line, text) in (1..).zip(code.split('\n')) {
        let row: Option<Vec<u32>> = cells(text).map(number).collect();
        let is_blank = row.as_ref().is_some_and(Vec::is_empty);
        let row = row.filter(|row| row.len() >= MIN_SIDE);
        let width = row.as_ref().map(Vec::len);
        let is_number = |cell: &str| number(cell).is_some();
        let typo = if width.is_some() { None } else { Typo::among(cells(text).map(|cell| (line, cell)), is_number) };
        // A heading such as "Level 2 10 12" is mostly numbers too, but starts with its word and has another width.
        let is_row = |(typo, width): &(Typo, usize)| typo.cells == *width || typo.cell > 1 && text.contains(SEPARATORS);
        if let Some((typo, _)) = [typo.zip(width_above), typo_above.zip(width)].into_iter().flatten().find(is_row) {
            return Err(typo);
        }
        (width_above, typo_above) = (width, typo);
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
    Ok(runs.into_iter().filter_map(|(run, _)| map(run)).collect())
}

/// What stands between a line's separators or, in a line that has none, its characters.
fn cells(line: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    let line = line.trim_end_matches([',', ';', ' ', '\t']);
    match SEPARATORS.into_iter().find(|&separator| line.trim().contains(separator)) {
        Some(separator) => Box::new(line.split(separator).map(unquoted)),
        None if line.split_whitespace().nth(1).is_none() => Box::new(unquoted(line).split_inclusive(|_| true)),
        None => Box::new(line.split_whitespace().map(unquoted)),
    }
}

/// A spreadsheet's empty cell is 0, so that those after it keep their columns. NumPy writes 3 as `3.0e+00`.
fn number(cell: &str) -> Option<u32> {
    let number: f64 = if cell.is_empty() { 0.0 } else { cell.parse().ok()? };
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}
