//! A document as lines that travel one by one.

use super::document::{self, Line};
use super::{can_change, drafts, fields};
use gezi_json::Json;
use std::collections::BTreeMap;

pub const HEADINGS: &str = "collections";
const LEVELS: &str = "levels/";
pub const STUDY: &str = "study/";
const MAX_NAME_BYTES: usize = 64;

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub place: u64,
    /// An object, on one line.
    pub json: String,
}

pub struct Entries {
    /// A file may have one board several times, and its lines may arrive in any order. So they have `~` and their places
    /// after their names.
    pub by_name: BTreeMap<String, Entry>,
    /// Damaged lines, or a later version's. They stay where they are.
    others: Vec<Line>,
}

/// The document with a collection's levels.
pub fn levels_of(collection: &str) -> String {
    [LEVELS, collection].concat()
}

/// Whether a document has the levels of a file, which come and go only all together.
pub fn is_file(document: &str) -> bool {
    document.strip_prefix(LEVELS).is_some_and(|id| !can_change(id))
}

/// Whether this version has such a document, and such a name could be a line of it.
pub fn is_known(document: &str, name: &str) -> bool {
    let is_plain = |name: &str| {
        (1..=MAX_NAME_BYTES).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'/')
    };
    let one_of_many = document.strip_prefix(LEVELS).or(document.strip_prefix(STUDY));
    is_plain(name) && (document == HEADINGS || document == drafts::DOCUMENT || one_of_many.is_some_and(is_plain))
}

impl Entry {
    pub fn checked(place: u64, json: Json) -> Option<Entry> {
        json.is_object().then(|| Entry {
            place,
            json: if json.text().contains('\n') { json.compact() } else { json.text().into() },
        })
    }

    /// It rises whenever the player changes its words.
    pub fn worded(&self) -> u64 {
        fields::changed(&self.json)
    }

    /// Whether a merge with `other` would add nothing.
    pub fn covers(&self, other: &Entry) -> bool {
        self.place <= other.place
            && self.worded() >= other.worded()
            && fields::with_solutions(&self.json, fields::solutions(&other.json)) == self.json
    }

    /// With the solutions of both, and with its own words if it `insists`.
    pub fn merged(self, other: &Entry, insists: bool) -> Entry {
        let needs_a_lift = insists && self.json != other.json && self.worded() <= other.worded();
        let own = if needs_a_lift { fields::touched(&self.json, other.worded().saturating_add(1)) } else { self.json };
        Entry { place: self.place.min(other.place), json: fields::merge(&own, &other.json) }
    }
}

impl Entries {
    pub fn read(document: &str, row: &str) -> Entries {
        let is_drafts = document == drafts::DOCUMENT;
        let (mut by_name, mut others) = (BTreeMap::new(), Vec::new());
        for line in if is_drafts { drafts::lines_to_merge(row) } else { document::read(row) } {
            if !line.is_object() || Json::parse(&line.value).is_err() {
                others.push(line);
                continue;
            }
            let mut name = line.name.clone();
            if is_file(document) || by_name.contains_key(&name) {
                name = [&name, "~", &line.place.to_string()].concat();
            }
            if by_name.contains_key(&name) {
                others.push(line);
                continue;
            }
            // Drafts go by when they were changed, and their lines have no order.
            by_name.insert(name, Entry { place: if is_drafts { 0 } else { line.place }, json: line.value });
        }
        Entries { by_name, others }
    }

    pub fn write(self) -> String {
        let line = |(name, Entry { place, json }): (String, Entry)| Line {
            place,
            name: name.split('~').next().unwrap_or("").into(),
            value: json,
        };
        document::write(&document::in_order(self.by_name.into_iter().map(line).chain(self.others).collect()))
    }
}
