//! Level files in and out.

use gezi_json::{Json, Object, array, numbers};
use gezi_levels::files::{self, Broken, Collection, Content, FileError, Format};
use gezi_levels::numeric::Map;
use gezi_rules::sokoban::Board;

/// A refusal, or `{"maps":…}`, or `{"problems":…}` and then the collection's own lines.
pub fn read(bytes: &[u8]) -> String {
    match files::read(bytes) {
        Err(error) => refusal_json(&error),
        Ok(Content::Maps(maps)) => {
            Object::new().raw("maps", &array(&mut maps.iter().map(|(_, map)| map_json(map)))).finish()
        }
        Ok(Content::Levels(reading)) => {
            let mut problems = (1..)
                .zip(&reading.entries)
                .filter_map(|(index, entry)| Some(problem_json(index, entry.as_ref().err()?)));
            let report = Object::new().raw("problems", &array(&mut problems)).finish();
            report + "\n" + &reading.into_collection().to_lines()
        }
    }
}

pub fn write(arguments: Json, lines: &[u8]) -> Result<String, String> {
    let format = arguments.get_string("format").and_then(|name| Format::named(&name)).ok_or("unknown format")?;
    let collection =
        Collection::from_lines(&String::from_utf8_lossy(lines)).ok_or("the stored collection is damaged")?;
    Ok(Object::new().string("text", &collection.write(format)).finish())
}

/// Names the kind of error, so that the page can say it in the player's language.
fn refusal_json(error: &FileError) -> String {
    let json = Object::new().string("error", &error.to_string());
    let (json, kind, line) = match *error {
        FileError::TooLarge => (json, "bytes", 0),
        FileError::TooManyLines => (json, "lines", 0),
        FileError::TooManyLevels(line) => (json, "levels", line),
        FileError::TooMuch(line) => (json, "cells", line),
        FileError::TooDeep(line) => (json, "depth", line),
        FileError::NotANumber { line, cell, ref text } => {
            (json.number("cell", cell as u64).string("text", text), "number", line)
        }
        _ => return json.finish(),
    };
    json.string("kind", kind).number("line", line as u64).finish()
}

fn map_json(map: &Map) -> String {
    let json = Object::new().raw("cells", &numbers(&mut map.cells().iter().map(|&number| number.into())));
    map.width().into_iter().fold(json, |json, width| json.number("width", width as u64)).finish()
}

fn problem_json(index: u64, broken: &Broken) -> String {
    let json = Object::new().number("index", index).number("line", broken.line as u64);
    // An SLC level may have no rows at all, which is still a fault of its board.
    let has_board =
        !broken.board.is_empty() || "".parse::<Board>().is_err_and(|error| error.to_string() == broken.error);
    if has_board { json.string("board", &broken.board).finish() } else { json.finish() }
}
