//! Levels with all that their file says about them.

use super::{slc, text};
use gezi_rules::json::{Json, Object, array};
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
}

impl Collection {
    /// The text of a file that reads back as this collection.
    pub fn write(&self, format: Format) -> String {
        match format {
            Format::Slc => slc::write(self),
            _ => text::write(self, format == Format::Sok),
        }
    }

    /// How the page holds a collection: JSON Lines, one for the collection and one for each level.
    #[doc(hidden)]
    pub fn to_lines(&self) -> String {
        let solution = |solution: &Solution| {
            object(&[("title", &solution.title), ("notes", &solution.notes), ("moves", &solution.moves)]).finish()
        };
        let mut lines = self.about.to_object().finish();
        for level in &self.levels {
            let json = level.about.to_object().string("board", &level.board);
            let json = if level.solutions.is_empty() {
                json
            } else {
                json.raw("solutions", &array(&mut level.solutions.iter().map(solution)))
            };
            lines.extend(["\n", &json.finish()]);
        }
        lines
    }

    /// The reverse of [`to_lines`](Self::to_lines).
    #[doc(hidden)]
    pub fn from_lines(lines: &str) -> Option<Collection> {
        let solution = |json: Json| Solution {
            title: field(json, "title"),
            notes: field(json, "notes"),
            moves: field(json, "moves"),
        };
        let level = |json: Json| {
            let solutions = json.get("solutions").and_then(Json::items).into_iter().flatten().map(solution).collect();
            Some(Level { about: About::from_json(json), board: json.get_string("board")?, solutions })
        };
        let mut lines = lines.lines().map(|line| Json::parse(line).ok());
        Some(Collection {
            about: About::from_json(lines.next()??),
            levels: lines.map(|json| level(json?)).collect::<Option<_>>()?,
        })
    }
}

impl About {
    fn to_object(&self) -> Object {
        object(&[("title", &self.title), ("author", &self.author), ("notes", &self.notes)])
    }

    fn from_json(json: Json) -> About {
        let line = |name| super::assembly::one_line(&field(json, name));
        About { title: line("title"), author: line("author"), notes: field(json, "notes") }
    }
}

fn object(fields: &[(&str, &String)]) -> Object {
    fields.iter().filter(|field| !field.1.is_empty()).fold(Object::new(), |json, (name, text)| json.string(name, text))
}

fn field(json: Json, name: &str) -> String {
    json.get_string(name).unwrap_or_default()
}
