//! A collection as the page stores it, and sends it to its worker.

use super::{About, Collection, Level, Solution};
use gezi_json::{Json, Object, array};

impl Collection {
    /// A line for the collection and one for each level.
    #[doc(hidden)]
    pub fn to_lines(&self) -> String {
        let solution = |solution: &Solution| {
            let json = object(&[("title", &solution.title), ("notes", &solution.notes), ("moves", &solution.moves)]);
            solution.position.iter().fold(json, |json, &position| json.number("position", position as u64)).finish()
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
            position: json.get_u64("position").and_then(|position| position.try_into().ok()),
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
