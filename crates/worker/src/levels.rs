//! Level files in and out.

use gezi_levels::files::{self, Broken, Collection, Content, Format};
use gezi_levels::numeric::Map;
use gezi_rules::json::{Json, Object, array, numbers};

/// Either `{"maps":…}`, or `{"problems":…}` and then the collection's own lines.
pub fn read(bytes: &[u8]) -> Result<String, String> {
    match files::read(bytes).map_err(|error| error.to_string())? {
        Content::Maps(maps) => {
            Ok(Object::new().raw("maps", &array(&mut maps.iter().map(|(_, map)| map_json(map)))).finish())
        }
        Content::Levels(reading) => {
            let mut problems = (1..)
                .zip(&reading.entries)
                .filter_map(|(index, entry)| Some(problem_json(index, entry.as_ref().err()?)));
            let report = Object::new().raw("problems", &array(&mut problems)).finish();
            Ok(report + "\n" + &reading.into_collection().to_lines())
        }
    }
}

pub fn write(arguments: Json, lines: &[u8]) -> Result<String, String> {
    let format = arguments.get_string("format").and_then(|name| Format::named(&name)).ok_or("unknown format")?;
    let collection =
        Collection::from_lines(&String::from_utf8_lossy(lines)).ok_or("the stored collection is damaged")?;
    Ok(Object::new().string("text", &collection.write(format)).finish())
}

fn map_json(map: &Map) -> String {
    let json = Object::new().raw("cells", &numbers(&mut map.cells().iter().map(|&number| number.into())));
    map.width().into_iter().fold(json, |json, width| json.number("width", width as u64)).finish()
}

fn problem_json(index: u64, broken: &Broken) -> String {
    let json = Object::new().number("index", index).number("line", broken.line as u64).string("error", &broken.error);
    if broken.board.is_empty() { json.finish() } else { json.string("board", &broken.board).finish() }
}
