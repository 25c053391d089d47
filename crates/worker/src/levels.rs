//! Level files in and out.

use crate::Outcome;
use gezi_levels::files::{self, Broken, Collection, Content, Doubt, FileError, Format};
use gezi_levels::numeric::Map;
use gezi_protocol::worker::{
    BrokenLevel, FileContent, FileDoubt, FileRefusal, Guess, LevelFile, NumericMap, ReadLevels, WriteLevels,
};

pub fn read(ReadLevels { file }: ReadLevels) -> Outcome<ReadLevels> {
    match files::read(&file) {
        Err(error) => refusal(error),
        Ok(Content::Maps(maps)) => Ok(FileContent::Maps(maps.iter().map(|(_, map)| numeric_map(map)).collect())),
        Ok(Content::Levels(reading)) => {
            let entries = (1..).zip(&reading.entries);
            let broken =
                entries.filter_map(|(index, entry)| Some(broken_level(index, entry.as_ref().err()?))).collect();
            let doubts = reading.doubts.iter().filter_map(doubt).collect();
            Ok(FileContent::Levels { broken, doubts, collection: reading.into_collection().to_lines() })
        }
    }
}

pub fn write(WriteLevels { format, collection }: WriteLevels) -> Outcome<WriteLevels> {
    let format = Format::named(&format).ok_or("unknown format")?;
    let collection = Collection::from_lines(&collection).ok_or("the stored collection is damaged")?;
    Ok(LevelFile { text: collection.write(format) })
}

fn refusal(error: FileError) -> Outcome<ReadLevels> {
    let cause = error.to_string();
    let reason = match error {
        FileError::TooLarge => FileRefusal::TooLarge,
        FileError::TooManyLines => FileRefusal::TooManyLines,
        FileError::TooManyLevels(line) => FileRefusal::TooManyLevels { line: line as u64 },
        FileError::TooMuch(line) => FileRefusal::TooManyCells { line: line as u64 },
        FileError::TooDeep(line) => FileRefusal::TooDeep { line: line as u64 },
        FileError::NotANumber { line, cell, text } => {
            FileRefusal::NotANumber { line: line as u64, cell: cell as u64, text }
        }
        _ => return Err(cause.into()),
    };
    Ok(FileContent::Refused { reason, cause })
}

fn numeric_map(map: &Map) -> NumericMap {
    NumericMap { cells: map.cells().into(), width: map.width() }
}

fn broken_level(index: u64, broken: &Broken) -> BrokenLevel {
    BrokenLevel { index, line: broken.line as u64, board: (!broken.is_damaged_xml).then(|| broken.board.clone()) }
}

fn doubt(doubt: &Doubt) -> Option<FileDoubt> {
    let (line, guess) = match *doubt {
        Doubt::Words(line) => (line, Guess::LevelAbove),
        Doubt::TakenAsRow(line) => (line, Guess::Row),
        Doubt::TakenAsRule(line) => (line, Guess::Rule),
        Doubt::OutsideStrings(line) => (line, Guess::LeftOut),
        _ => return None,
    };
    Some(FileDoubt { line: line as u64, guess })
}
