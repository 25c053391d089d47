//! Levels in order, under a heading. The campaign and a host's collections take this form too.

use super::fields;
use gezi_json::{Object, array, quote};
use gezi_rules::fingerprint;
use gezi_rules::sokoban::setup;

/// The id of the collection that the editor saves to.
pub const MINE: &str = "mine";
const MAPS_PREFIX: &str = "maps-";

/// A level is known by its board, so its progress outlasts renaming, reordering and removing.
pub fn content_key(board: &str) -> String {
    fingerprint(&setup(board))
}

/// The id of the collection for the levels that are made, one by one, from the numeric maps in this text.
pub fn maps_id(maps: &str) -> String {
    [MAPS_PREFIX, &fingerprint(maps)].concat()
}

/// Whether levels join and leave a collection. A file's collection is named by its boards, so it has those for good.
pub fn can_change(id: &str) -> bool {
    id == MINE || id.starts_with(MAPS_PREFIX)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub id: String,
    /// An object with the `title`, the `author` and the `notes`.
    pub json: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub content_key: String,
    /// The same as a heading's, with the `board` and the `solutions`. It is read only when needed, as there may be thousands.
    pub json: String,
}

/// A list of moves that came with a level. It may not solve it.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub title: String,
    pub moves: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Collection {
    pub heading: Heading,
    pub levels: Vec<Level>,
}

impl Heading {
    pub fn titled(id: &str, title: &str) -> Heading {
        Heading { id: id.into(), json: fields::with("{}", "title", &quote(title)) }
    }

    /// A field, which is empty if it is not there.
    pub fn text(&self, name: &str) -> String {
        fields::text(&self.json, name)
    }
}

impl Level {
    pub fn new(title: &str, board: &str) -> Level {
        let json = Object::new().string("title", title).string("board", board).finish();
        Level { content_key: content_key(board), json }
    }

    /// A field, which is empty if it is not there.
    pub fn text(&self, name: &str) -> String {
        fields::text(&self.json, name)
    }

    pub fn solutions(&self) -> Vec<Solution> {
        let read = |json: &String| Solution { title: fields::text(json, "title"), moves: fields::text(json, "moves") };
        fields::solutions(&self.json).iter().map(read).collect()
    }

    /// Replaces its lists of moves, each of which is JSON.
    pub(crate) fn set_lists(&mut self, lists: Vec<String>) {
        self.json = fields::with(&self.json, fields::SOLUTIONS, &array(&mut lists.into_iter()));
    }

    /// Does nothing if the level has these moves already.
    pub fn add_solution(&mut self, Solution { title, moves }: &Solution) {
        let solution = Object::new().string("title", title).string("moves", moves).finish();
        self.json = fields::with_solutions(&self.json, vec![solution]);
    }
}

impl Collection {
    /// Reads the form in which the worker and the host give a collection: a line for the heading, and one for each level.
    /// Its id is made from its boards.
    pub fn from_lines(lines: &str) -> Collection {
        let mut lines = lines.split('\n').filter(|line| !line.is_empty());
        let json = lines.next().unwrap_or("{}").into();
        let level = |json: &str| Level { content_key: content_key(&fields::text(json, "board")), json: json.into() };
        let levels: Vec<Level> = lines.map(level).collect();
        let id = fingerprint(&levels.iter().map(|level| level.content_key.as_str()).collect::<String>());
        Collection { heading: Heading { id, json }, levels }
    }

    pub fn to_lines(&self) -> String {
        let mut lines = self.heading.json.clone();
        self.levels.iter().for_each(|level| lines.extend(["\n", &level.json]));
        lines
    }

    /// Where a level is now that was at `index` when it was picked.
    pub fn find(&self, content_key: &str, index: usize) -> Option<usize> {
        let is_it = |level: &Level| level.content_key == content_key;
        if self.levels.get(index).is_some_and(is_it) { Some(index) } else { self.levels.iter().position(is_it) }
    }

    /// The level that follows that one. If it has been removed, this is the one that moved up into its place.
    pub fn next(&self, content_key: &str, index: usize) -> Option<usize> {
        Some(self.find(content_key, index).map_or(index, |index| index + 1)).filter(|&next| next < self.levels.len())
    }
}
