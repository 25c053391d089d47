//! Levels with all that their file says about them.

use super::{slc, text};
use gezi_rules::sokoban::{KIND, setup};
use gezi_rules::{Record, RecordError, Session, Status};

/// The words that go with a collection or a level. Each may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct About {
    pub title: String,
    pub author: String,
    pub notes: String,
}

/// Levels in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Collection {
    pub about: About,
    pub levels: Vec<Level>,
}

/// A valid level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// Without an author of its own, it is by the collection's.
    pub about: About,
    /// The rows, as a record's setup takes them, with no margin.
    pub board: String,
    /// Its move lists, whether or not they solve it.
    pub solutions: Vec<Solution>,
}

/// A stored list of moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Solution {
    pub title: String,
    pub notes: String,
    /// Plain LURD, with pushes in upper case as far as the moves are allowed.
    pub moves: String,
    /// In a saved game, how many of the moves are made. The others can be redone. A file marks the place with `*`.
    pub position: Option<usize>,
}

impl Solution {
    /// The moves in lines of a width. The `*` never stands alone, where it would be read as a rule.
    pub(super) fn marked_lines(&self, width: usize) -> Vec<String> {
        let mut lines: Vec<Vec<u8>> = self.moves.as_bytes().chunks(width).map(Vec::from).collect();
        if let Some(position) = self.position.map(|position| position.min(self.moves.len())) {
            let index = position.saturating_sub(1) / width;
            lines.get_mut(index).into_iter().for_each(|line| line.insert(position - index * width, b'*'));
        }
        lines.iter().map(|line| String::from_utf8_lossy(line).into()).collect()
    }
}

/// Why a list of moves is no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// It may be a saved game.
    #[error("the moves end before the level is solved")]
    Unfinished,
    /// The rules refuse it.
    #[error(transparent)]
    Refused(#[from] RecordError),
}

/// A format to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Text, with `Title:` and `Author:` after each board.
    Xsb,
    /// Text, with a title line before each board.
    Sok,
    /// XML.
    Slc,
}

impl Format {
    /// The format with this extension.
    pub fn named(name: &str) -> Option<Format> {
        [("xsb", Format::Xsb), ("sok", Format::Sok), ("slc", Format::Slc)]
            .into_iter()
            .find(|format| format.0 == name)
            .map(|format| format.1)
    }
}

impl Level {
    /// The level as a record with no actions.
    pub fn record(&self) -> Result<Record, RecordError> {
        Record::new(&KIND, &setup(&self.board), 0)
    }

    /// Replays moves by the rules.
    pub fn check(&self, moves: &str) -> Result<(), Flaw> {
        let session = Session::replay(&self.record()?.with_actions(moves))?;
        if session.game().status() == Status::Won { Ok(()) } else { Err(Flaw::Unfinished) }
    }

    /// Whether a list marks a position, and the rules allow its moves.
    pub(super) fn can_resume(&self, list: &Solution) -> bool {
        list.position.is_some() && !matches!(self.check(&list.moves), Err(Flaw::Refused(_)))
    }
}

impl Collection {
    /// The text of a file that reads back as this collection.
    pub fn write(&self, format: Format) -> String {
        match format {
            Format::Slc => slc::write(self),
            _ => text::write(self, format == Format::Sok),
        }
    }
}
