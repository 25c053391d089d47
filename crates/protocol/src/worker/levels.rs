//! Level files in and out. A collection travels as the page stores it: a line of JSON for itself, and one a level.

use gezi_json::{Json, Object, array, numbers};

use super::{Message, Task, argument, json, list, number, parse_arguments};

/// Reads a level file of any format and encoding.
///
/// A page that holds the file outside its own memory may post those bytes with the arguments of `default()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadLevels {
    pub file: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileContent {
    /// The collection has the levels that are not broken.
    Levels {
        collection: String,
        broken: Vec<BrokenLevel>,
        doubts: Vec<FileDoubt>,
    },
    Maps(Vec<NumericMap>),
    /// The whole file is refused. `cause` says it in English.
    Refused {
        reason: FileRefusal,
        cause: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrokenLevel {
    /// Its place among the file's levels, from 1.
    pub index: u64,
    pub line: u64,
    /// Its rows, of which the rules can say what is wrong. `None` if the fault is in the XML around them.
    pub board: Option<String>,
}

/// A line that could be read in two ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileDoubt {
    pub line: u64,
    pub guess: Guess,
}

/// How a doubtful line was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guess {
    LevelAbove,
    Row,
    Rule,
    LeftOut,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumericMap {
    pub cells: Vec<u32>,
    /// `None` if the file does not say.
    pub width: Option<usize>,
}

/// What is wrong with a file, so that the page can say it in the player's language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileRefusal {
    TooLarge,
    TooManyLines,
    TooManyLevels { line: u64 },
    TooManyCells { line: u64 },
    TooDeep { line: u64 },
    NotANumber { line: u64, cell: u64, text: String },
}

impl Task for ReadLevels {
    const NAME: &'static str = "read_levels";
    type Progress = ();
    type Answer = FileContent;

    fn bytes(&self) -> &[u8] {
        &self.file
    }

    fn read(_: &str, file: Vec<u8>) -> Result<Self, String> {
        Ok(ReadLevels { file })
    }
}

/// One line of JSON, and after it a collection's own lines, which may be too large to quote.
impl Message for FileContent {
    fn write(&self) -> String {
        match self {
            FileContent::Levels { collection, broken, doubts } => {
                let report = Object::new().raw("problems", &array(&mut broken.iter().map(BrokenLevel::write)));
                report.raw("doubts", &array(&mut doubts.iter().map(FileDoubt::write))).finish() + "\n" + collection
            }
            FileContent::Maps(maps) => {
                Object::new().raw("maps", &array(&mut maps.iter().map(NumericMap::write))).finish()
            }
            FileContent::Refused { reason, cause } => reason.write(Object::new().string("error", cause)),
        }
    }

    fn read(text: &str) -> Option<Self> {
        let (report, collection) = text.split_once('\n').unwrap_or((text, ""));
        let report = json(report)?;
        Some(if let Some(broken) = report.get("problems") {
            FileContent::Levels {
                collection: collection.into(),
                broken: list(broken, BrokenLevel::read)?,
                doubts: report.get("doubts").map_or(Some(Vec::new()), |doubts| list(doubts, FileDoubt::read))?,
            }
        } else if let Some(maps) = report.get("maps") {
            FileContent::Maps(list(maps, NumericMap::read)?)
        } else {
            FileContent::Refused { reason: FileRefusal::read(report)?, cause: report.get_string("error")? }
        })
    }
}

impl BrokenLevel {
    fn write(&self) -> String {
        let json = Object::new().number("index", self.index).number("line", self.line);
        self.board.iter().fold(json, |json, board| json.string("board", board)).finish()
    }

    fn read(json: Json) -> Option<Self> {
        Some(BrokenLevel {
            index: json.get_u64("index")?,
            line: json.get_u64("line")?,
            board: json.get_string("board"),
        })
    }
}

impl FileDoubt {
    fn write(&self) -> String {
        Object::new().number("line", self.line).number("guess", self.guess as u64).finish()
    }

    fn read(json: Json) -> Option<Self> {
        let number = json.get_u64("guess")?;
        let guess = [Guess::LevelAbove, Guess::Row, Guess::Rule, Guess::LeftOut]
            .into_iter()
            .find(|&guess| guess as u64 == number)?;
        Some(FileDoubt { line: json.get_u64("line")?, guess })
    }
}

impl NumericMap {
    fn write(&self) -> String {
        let json = Object::new().raw("cells", &numbers(&mut self.cells.iter().map(|&number| number.into())));
        self.width.into_iter().fold(json, |json, width| json.number("width", width as u64)).finish()
    }

    fn read(json: Json) -> Option<Self> {
        Some(NumericMap { cells: list(json.get("cells")?, number)?, width: json.get("width").and_then(number) })
    }
}

impl FileRefusal {
    fn write(&self, json: Object) -> String {
        let (json, kind, line) = match *self {
            FileRefusal::TooLarge => (json, "bytes", 0),
            FileRefusal::TooManyLines => (json, "lines", 0),
            FileRefusal::TooManyLevels { line } => (json, "levels", line),
            FileRefusal::TooManyCells { line } => (json, "cells", line),
            FileRefusal::TooDeep { line } => (json, "depth", line),
            FileRefusal::NotANumber { line, cell, ref text } => {
                (json.number("cell", cell).string("text", text), "number", line)
            }
        };
        json.string("kind", kind).number("line", line).finish()
    }

    fn read(json: Json) -> Option<Self> {
        let line = json.get_u64("line")?;
        Some(match json.get_string("kind")?.as_str() {
            "bytes" => FileRefusal::TooLarge,
            "lines" => FileRefusal::TooManyLines,
            "levels" => FileRefusal::TooManyLevels { line },
            "cells" => FileRefusal::TooManyCells { line },
            "depth" => FileRefusal::TooDeep { line },
            "number" => FileRefusal::NotANumber { line, cell: json.get_u64("cell")?, text: json.get_string("text")? },
            _ => return None,
        })
    }
}

/// Writes a collection as a level file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WriteLevels {
    /// The file's extension: `sok`, `xsb` or `slc`.
    pub format: String,
    pub collection: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelFile {
    pub text: String,
}

impl Task for WriteLevels {
    const NAME: &'static str = "write_levels";
    type Progress = ();
    type Answer = LevelFile;

    fn arguments(&self) -> String {
        Object::new().string("format", &self.format).finish()
    }

    fn bytes(&self) -> &[u8] {
        self.collection.as_bytes()
    }

    fn read(arguments: &str, bytes: Vec<u8>) -> Result<Self, String> {
        let format = argument(parse_arguments(arguments)?, "format", Json::as_string)?;
        Ok(WriteLevels { format, collection: String::from_utf8(bytes).map_err(|_| "the collection is not UTF-8")? })
    }
}

impl Message for LevelFile {
    fn write(&self) -> String {
        Object::new().string("text", &self.text).finish()
    }

    fn read(text: &str) -> Option<Self> {
        Some(LevelFile { text: json(text)?.get_string("text")? })
    }
}
