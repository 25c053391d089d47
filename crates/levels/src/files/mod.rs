//! Level files in and out: XSB, SOK, SLC, the strings of a program and numeric maps, told apart by their content.
//!
//! ```
//! use gezi_levels::files::{self, Content, Format};
//!
//! let Content::Levels(reading) = files::read(b"Tiny\n5#|#@$.#|5#\nSolution: r")? else { panic!() };
//! let collection = reading.into_collection();
//! assert_eq!(collection.levels[0].solutions[0].moves, "R");
//! assert!(collection.write(Format::Slc).contains("<L>#@$.#</L>"));
//! # Ok::<(), files::FileError>(())
//! ```

mod assembly;
mod collection;
mod decode;
mod json_lines;
mod maps;
mod slc;
mod source;
mod text;

pub use collection::{About, Collection, Flaw, Format, Level, Solution};

use crate::MAX_FILE_BYTES;
use crate::numeric::Map;

/// What a file holds.
#[derive(Debug)]
pub enum Content {
    /// Boards, or nothing at all.
    Levels(Reading),
    /// Numeric maps, each with the line on which it starts.
    Maps(Vec<(usize, Map)>),
}

/// A file's levels in order, the broken ones too.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// What the file says of itself.
    pub about: About,
    /// An entry for each board.
    pub entries: Vec<Result<Level, Broken>>,
    /// Where the file could be read in two ways.
    pub doubts: Vec<Doubt>,
}

/// A guess that reading had to make, with the first line that it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Doubt {
    #[error(
        "line {0}: this may be about the level above or the one below, and was given to the one above. Put it right against its board"
    )]
    Words(usize),
    #[error(
        "line {0}: this may be a rule or a row of boxes, and was read as a row. If it is a rule, put a blank line between it and the board"
    )]
    TakenAsRow(usize),
    #[error("line {0}: this may be a rule or a row of boxes, and was read as a rule. If it is a row, end it with -")]
    TakenAsRule(usize),
    #[error("line {0}: the levels were read from the file's strings, so this board outside them was left out")]
    OutsideStrings(usize),
}

/// A board that is not a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Broken {
    /// Where the fault is, or else where the board starts, from 1.
    pub line: usize,
    /// The cause.
    pub error: String,
    /// The rows, as far as they could be read.
    pub board: String,
    /// The fault is not in the board, but in the XML around it.
    #[doc(hidden)]
    pub is_damaged_xml: bool,
}

/// Why a whole file is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FileError {
    #[error("the file is larger than the limit of 32 MiB")]
    TooLarge,
    #[error("the file has more than the limit of 2,000,000 lines")]
    TooManyLines,
    #[error("line {0}: the file has more than the limit of 100,000 levels")]
    TooManyLevels(usize),
    #[error("line {0}: the file expands to more than the limit of 64,000,000 cells and moves")]
    TooMuch(usize),
    #[error("line {0}: the XML is nested deeper than the limit of 32")]
    TooDeep(usize),
    #[error("line {line}: cell {cell} of a numeric map is {text:?}, and must be a whole number from 0")]
    NotANumber { line: usize, cell: usize, text: String },
}

/// Reads a file in any of the formats and any common encoding.
pub fn read(bytes: &[u8]) -> Result<Content, FileError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(FileError::TooLarge);
    }
    let text = decode::text(bytes)?;
    let (reading, is_source) = if slc::is_slc(&text) { (slc::read(&text)?, false) } else { read_text(&text)? };
    // A program with numeric maps may have a picture in its strings.
    let has_none = reading.entries.is_empty() || is_source && reading.levels() == 0;
    let maps = match has_none.then(|| maps::find(&text)) {
        Some(maps) if reading.entries.is_empty() => maps?,
        maps => maps.and_then(Result::ok).unwrap_or_default(),
    };
    Ok(if maps.is_empty() { Content::Levels(reading) } else { Content::Maps(maps) })
}

/// A text is a program if its boards are in its strings. Says whether it was.
fn read_text(text: &str) -> Result<(Reading, bool), FileError> {
    let (plain, starts) = text::read(text, 1..=usize::MAX, &mut assembly::Budget::new())?;
    let source = source::read(text)?;
    let (inside, outside): (Vec<_>, Vec<_>) = starts.into_iter().partition(|&line| source.encloses(line));
    let mut quoted = source.reading;
    let is_source = match outside.len() {
        0 => !quoted.entries.is_empty() && (quoted.levels() > 0 || inside.is_empty()),
        // A tutorial may draw a level before its code.
        outside => quoted.levels() > inside.len() + outside,
    };
    quoted.doubts.extend(outside.first().copied().map(Doubt::OutsideStrings));
    Ok((if is_source { quoted } else { plain }, is_source))
}

impl Reading {
    fn levels(&self) -> usize {
        self.entries.iter().flatten().count()
    }

    /// Adds the level in some rows, or what is wrong with them.
    #[doc(hidden)]
    pub fn push_rows(&mut self, line: usize, rows: Result<String, String>) {
        self.entries.push(match rows {
            Ok(rows) => assembly::level(&rows.split('\n').map(|row| (line, row.to_owned())).collect::<Vec<_>>()),
            Err(error) => Err(Broken { line, error, board: String::new(), is_damaged_xml: false }),
        });
    }

    /// The levels that are not broken.
    pub fn into_collection(self) -> Collection {
        Collection { about: self.about, levels: self.entries.into_iter().flatten().collect() }
    }
}
