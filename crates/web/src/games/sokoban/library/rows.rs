//! Where each row of cards stands on the shelf, in pixels from its top.

use std::ops::Range;

/// As in the style sheet.
const ROW_PX: usize = 124;
const CHAPTER_PX: usize = 36;
/// On each side of the view.
const SPARE_ROWS: usize = 2;

#[derive(Default)]
pub struct Rows {
    pub columns: usize,
    pub all: Vec<Row>,
}

#[derive(Debug, PartialEq)]
pub struct Row {
    pub top: usize,
    /// There are none in the row that ends a chapter, which is for its showpiece.
    pub levels: Range<usize>,
    /// The levels of the chapter that starts here. Its heading is above the row.
    pub chapter: Option<Range<usize>>,
}

impl Rows {
    /// `chapters` has the length of each, or is empty.
    pub fn new(levels: usize, chapters: &[usize], columns: usize) -> Rows {
        let (mut rows, mut start) = (Rows { columns, all: Vec::new() }, 0);
        for length in chapters.iter().copied().chain(chapters.is_empty().then_some(levels)) {
            let end = start + length;
            for first in (start..end).step_by(columns) {
                let chapter = (first == start && !chapters.is_empty()).then_some(start..end);
                let top = rows.height() + if chapter.is_some() { CHAPTER_PX } else { 0 };
                rows.all.push(Row { top, levels: first..end.min(first + columns), chapter });
            }
            if !chapters.is_empty() {
                rows.all.push(Row { top: rows.height(), levels: end..end, chapter: None });
            }
            start = end;
        }
        rows
    }

    pub fn height(&self) -> usize {
        self.all.last().map_or(0, |row| row.top + ROW_PX)
    }

    /// The middle of a level's row, or the end.
    pub fn middle_of(&self, level: usize) -> usize {
        self.all.iter().find(|row| level < row.levels.end).map_or(self.height(), |row| row.top + ROW_PX / 2)
    }

    /// The middle of the row of a chapter's showpiece.
    pub fn middle_of_showpiece(&self, chapter: usize) -> Option<usize> {
        Some(self.all.iter().filter(|row| row.levels.is_empty()).nth(chapter)?.top + ROW_PX / 2)
    }

    /// The first level of the row at a line.
    pub fn level_at(&self, y: usize) -> usize {
        self.all.get(self.at(y)).map_or(0, |row| row.levels.start)
    }

    /// The row at a line, or the one that follows it.
    fn at(&self, y: usize) -> usize {
        self.all.partition_point(|row| row.top + ROW_PX <= y)
    }

    /// The rows in and near a view. One comes just when another goes, since a frame that changes any costs much more.
    pub fn near(&self, top: usize, height: usize) -> Range<usize> {
        let first = self.at(top);
        first.saturating_sub(SPARE_ROWS)..(first + height.div_ceil(ROW_PX) + SPARE_ROWS).min(self.all.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chapter_starts_a_row_under_its_heading_and_ends_with_one_for_its_showpiece() {
        let rows = Rows::new(6, &[4, 2], 3).all;
        assert_eq!(rows[1], Row { top: CHAPTER_PX + ROW_PX, levels: 3..4, chapter: None });
        assert_eq!(rows[2], Row { top: CHAPTER_PX + 2 * ROW_PX, levels: 4..4, chapter: None });
        assert_eq!(rows[3], Row { top: 2 * CHAPTER_PX + 3 * ROW_PX, levels: 4..6, chapter: Some(4..6) });
    }

    #[test]
    fn the_rows_near_a_view_cover_it_with_one_to_spare() {
        let rows = Rows::new(60, &[31, 29], 3);
        for (top, height) in (0..rows.height()).flat_map(|top| [(top, 100), (top, 372), (top, 400)]) {
            let near = rows.near(top, height);
            assert!(near.start < rows.at(top).max(1) && near.end >= (rows.at(top + height) + 2).min(rows.all.len()));
        }
        assert!(Rows::new(0, &[], 3).near(0, 400).is_empty());
    }
}
