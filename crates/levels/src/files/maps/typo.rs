//! A row that would be one of a map, but for a cell that is no number. Passing over it would give another level.

use super::MIN_SIDE;
use crate::files::FileError;

const MAX_QUOTED_CHARS: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Typo<'a> {
    line: usize,
    /// Which of the cells on its line, from 1.
    pub cell: usize,
    text: &'a str,
    /// How many the row has in all.
    pub cells: usize,
}

impl<'a> Typo<'a> {
    /// The first cell that is no number, if most are. Each comes with its line. Empty ones count for neither side.
    pub fn among(cells: impl Iterator<Item = (usize, &'a str)>, is_number: impl Fn(&str) -> bool) -> Option<Self> {
        let (mut first, mut count, mut lead, mut place) = (None, 0, 0_isize, (0, 0));
        for (line, text) in cells {
            (count, place) = (count + 1, (line, if line == place.0 { place.1 + 1 } else { 1 }));
            if !is_number(text) {
                first = first.or(Some((place, text)));
                lead -= 1;
            } else if !text.is_empty() {
                lead += 1;
            }
        }
        let ((line, cell), text) = first.filter(|_| count >= MIN_SIDE && lead > 0)?;
        Some(Typo { line, cell, text, cells: count })
    }
}

impl From<Typo<'_>> for FileError {
    fn from(Typo { line, cell, text, .. }: Typo) -> Self {
        FileError::NotANumber { line, cell, text: text.chars().take(MAX_QUOTED_CHARS).collect() }
    }
}
