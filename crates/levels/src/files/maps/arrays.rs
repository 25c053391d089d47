//! Maps as arrays in a program's source, flat or nested.

use super::typo::Typo;
use super::{Found, MIN_CELLS, MIN_SIDE, flat, from_rows};

const MAX_NESTING: usize = 32;
/// A longer list among others is a whole map, not a row.
const LONGEST_ROW: usize = 64;

/// What one pair of brackets holds.
#[derive(Default)]
struct List<'a> {
    line: usize,
    /// Where its content starts in the code.
    start: usize,
    numbers: Vec<u32>,
    /// The lists of numbers in it, each with whether it spans lines.
    rows: Vec<(usize, Vec<u32>, bool)>,
    /// The first list in it that is nearly one of numbers.
    typo: Option<Typo<'a>>,
    has_words: bool,
    has_lists: bool,
}

/// The maps, and the lists that would be flat ones but for a typing error.
pub(super) fn find(code: &str) -> Result<(Vec<Found>, Vec<Typo<'_>>), Typo<'_>> {
    let (mut maps, mut typos) = (Vec::new(), Vec::new());
    let (mut open, mut line, mut number) = (Vec::<List>::new(), 1, None::<u32>);
    for (at, c) in code.char_indices() {
        if let Some(digit) = c.to_digit(10) {
            number = Some(number.unwrap_or(0).saturating_mul(10).saturating_add(digit));
            continue;
        }
        if let Some((list, number)) = open.last_mut().zip(number.take()) {
            list.numbers.push(number);
        }
        match c {
            '\n' => line += 1,
            '[' | '{' | '(' if open.len() < MAX_NESTING => {
                open.last_mut().into_iter().for_each(|outer| outer.has_lists = true);
                open.push(List { line, start: at + 1, ..List::default() });
            }
            ']' | '}' | ')' => match (open.pop(), open.last_mut()) {
                (Some(list), Some(outer)) if list.is_numbers() => {
                    outer.rows.push((list.line, list.numbers, list.line < line))
                }
                (Some(list), outer) if list.has_words && !list.has_lists => {
                    let typo = Typo::among(cells(&code[list.start..at], list.line), |cell| cell.parse::<u32>().is_ok());
                    outer.into_iter().for_each(|outer| outer.typo = outer.typo.or(typo));
                    typos.extend(typo.filter(|typo| typo.cells >= MIN_CELLS));
                }
                (Some(list), _) => list.into_maps(&mut maps)?,
                _ => {}
            },
            ',' | '"' | '\'' => {}
            _ if c.is_whitespace() => {}
            _ => open.last_mut().into_iter().for_each(|list| list.has_words = true),
        }
    }
    open.into_iter().filter(|list| !list.rows.is_empty()).try_for_each(|list| list.into_maps(&mut maps))?;
    Ok((maps, typos))
}

/// A list's items, each with its line.
fn cells(content: &str, first_line: usize) -> impl Iterator<Item = (usize, &str)> {
    let lines = (first_line..).zip(content.split('\n'));
    lines
        .flat_map(|(line, text)| text.split(',').map(move |cell| (line, super::unquoted(cell))))
        .filter(|(_, cell)| !cell.is_empty())
}

impl<'a> List<'a> {
    fn is_numbers(&self) -> bool {
        !self.has_words && self.rows.is_empty() && self.numbers.len() >= MIN_SIDE
    }

    fn into_maps(self, maps: &mut Vec<Found>) -> Result<(), Typo<'a>> {
        let is_like_the_rest = |typo: &Typo| !self.has_words && self.rows.iter().any(|row| row.1.len() == typo.cells);
        if let Some(typo) = self.typo.filter(is_like_the_rest) {
            return Err(typo);
        }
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
        Ok(())
    }
}
