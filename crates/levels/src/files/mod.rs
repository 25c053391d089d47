//! Level files in and out: XSB, SOK, SLC and numeric maps, told apart by their content.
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
    let reading = if slc::is_slc(&text) { slc::read(&text)? } else { text::read(&text)? };
    let maps = if reading.entries.is_empty() { maps::find(&text)? } else { Vec::new() };
    Ok(if maps.is_empty() { Content::Levels(reading) } else { Content::Maps(maps) })
}

impl Reading {
    /// Adds the level in some rows, or what is wrong with them.
    #[doc(hidden)]
    pub fn push_rows(&mut self, line: usize, rows: Result<String, String>) {
        self.entries.push(match rows {
            Ok(rows) => assembly::level(&rows.split('\n').map(|row| (line, row.to_owned())).collect::<Vec<_>>()),
            Err(error) => Err(Broken { line, error, board: String::new() }),
        });
    }

    /// The levels that are not broken.
    pub fn into_collection(self) -> Collection {
        Collection { about: self.about, levels: self.entries.into_iter().flatten().collect() }
    }
}
