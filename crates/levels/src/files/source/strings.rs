//! Turns a program's strings into the text that a level file would have.

use super::super::assembly::{self, Budget};
use super::super::{FileError, decode};
use super::tokens::Literal;
use gezi_rules::sokoban::MAX_SIDE;

const SYMBOLS: &str = "#@+$*. -_";

impl Literal {
    /// Adds a string after this one, as a row of its own.
    pub fn append_row(&mut self, next: Literal) {
        if !self.text.ends_with('\n') && !next.text.starts_with('\n') {
            self.text.push('\n');
        }
        self.append(next);
    }

    pub fn append(&mut self, next: Literal) {
        self.text += &next.text;
        self.lines = *self.lines.start()..=*next.lines.end();
    }

    /// One row, perhaps with a typing error between its walls.
    pub fn is_row(&self) -> bool {
        let row = self.text.trim_matches([' ', '\n']);
        let is_walled = row.starts_with('#') && row.ends_with('#') && self.row_mark().is_none();
        !row.contains(['\n', '|']) && (is_walled || row.chars().all(|c| SYMBOLS.contains(c)))
    }

    /// What parts the rows of a board that is written on one line.
    fn row_mark(&self) -> Option<char> {
        let mut marks = self.text.chars().filter(|&c| !SYMBOLS.contains(c));
        let mark = marks.next().filter(|&mark| ",;/!".contains(mark))?;
        (marks.next() == Some(mark) && marks.all(|other| other == mark)).then_some(mark)
    }

    /// Without the margin of `|` that some languages allow, and with a line for each row.
    pub fn into_lines(mut self) -> Result<Literal, FileError> {
        if self.text.matches('\n').count() > decode::MAX_LINES {
            return Err(FileError::TooManyLines);
        }
        if let Some(mark) = self.row_mark() {
            self.text = self.text.replace(mark, "|");
        } else if self.text.lines().all(|line| line.trim().is_empty() || line.trim_start().starts_with('|')) {
            self.text =
                self.text.lines().flat_map(|line| [line.split_once('|').map_or("", |parts| parts.1), "\n"]).collect();
        }
        Ok(self)
    }

    /// A first row that follows its quote lacks the indentation of the others.
    pub fn without_indentation(&self) -> Option<String> {
        let (first, rest) = self.text.split_once('\n').filter(|parts| parts.0.contains('#'))?;
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let margin =
            rest.lines().filter(|line| !line.trim().is_empty()).map(indent).min().filter(|&margin| margin > 0)?;
        Some(rest.lines().fold(first.into(), |text: String, line| text + "\n" + line.get(margin..).unwrap_or("")))
    }

    /// Where rows of several levels follow each other, a blank line goes after each wall that completes one.
    pub fn part_levels(&mut self, budget: &mut Budget) -> Result<(), FileError> {
        let players = |text: &str| text.matches(['@', '+']).count();
        let (mut left, mut own, mut rows, mut text) = (players(&self.text), 0, Vec::new(), String::new());
        if left < 2 {
            return Ok(());
        }
        for row in self.text.lines() {
            text.extend([row, "\n"]);
            if rows.len() <= MAX_SIDE {
                rows.push((*self.lines.start(), row.replace(['-', '_'], " ")));
            }
            (own, left) = (own + players(row), left - players(row));
            let may_close = own == 1 && left > 0 && rows.len() <= MAX_SIDE && !row.contains(['@', '+', '$', '.']);
            if row.trim().is_empty() || may_close && budget.is_level(&rows)? {
                text.extend(may_close.then_some('\n'));
                (own, rows) = (0, Vec::new());
            }
        }
        self.text = text;
        Ok(())
    }

    pub fn words(&self) -> String {
        assembly::one_line(&self.text)
    }
}
