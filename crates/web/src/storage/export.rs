//! Everything in storage as one file.

use super::saved_game::{self, Stored};
use super::slot::{self, ASIDE_PREFIX};
use super::{CURRENT_PREFIX, DOCUMENT_PREFIX, starting_with};
use gezi_json::{Json, Object, array};
use std::collections::BTreeMap;

pub const FORMAT: &str = "gezi-export";
pub const VERSION: u64 = 1;

/// `rows` are all of storage, and `settings` is a JSON object.
pub fn write(rows: &[(String, String)], settings: &str) -> String {
    let mut slots = BTreeMap::new();
    for (key, row) in starting_with(rows, slot::PREFIX) {
        let name = &key[slot::PREFIX.len()..];
        if name.len() <= slot::MAX_NAME_BYTES {
            slots.insert(slot::game_id(row), (name, slot::previous_id(row)));
        }
    }
    let mut set_aside = Object::new();
    for (key, value) in starting_with(rows, ASIDE_PREFIX) {
        set_aside = set_aside.string(&key[ASIDE_PREFIX.len()..], value);
    }
    let documents = starting_with(rows, DOCUMENT_PREFIX)
        .iter()
        .fold(Object::new(), |json, (key, lines)| json.string(&key[DOCUMENT_PREFIX.len()..], lines));
    let mut games = Vec::new();
    for game_rows in starting_with(rows, saved_game::PREFIX).chunk_by(|a, b| id(&a.0) == id(&b.0)) {
        let id = id(&game_rows[0].0);
        // The rules check each game here, since one bad game would make the whole file fail to import.
        let has_head = saved_game::is_id(id) && game_rows[0].0 == saved_game::key(id);
        let Some(stored) = Stored::from_rows(game_rows).filter(|stored| has_head && stored.replay().is_some()) else {
            set_aside = game_rows.iter().fold(set_aside, |json, (key, value)| json.string(key, value));
            continue;
        };
        let mut game = Object::new()
            .string("id", id)
            .raw("record", &stored.record.to_json())
            .number("cursor", stored.cursor as u64);
        if let Some(&(slot, previous)) = slots.get(id) {
            game = previous
                .into_iter()
                .fold(game.string("slot", slot), |game, previous| game.string("previous", previous));
        }
        games.push(stored.marks.write(game).finish());
    }
    let mut current = starting_with(rows, CURRENT_PREFIX).iter().filter_map(|(_, record)| {
        gezi_rules::Record::from_json(record).ok().and(Json::parse(record).ok()).map(Json::compact)
    });
    Object::new()
        .string("format", FORMAT)
        .number("version", VERSION)
        .raw("settings", settings)
        .raw("current", &array(&mut current))
        .raw("games", &array(&mut games.into_iter()))
        .raw("documents", &documents.finish())
        .raw("set_aside", &set_aside.finish())
        .finish()
}

fn id(key: &str) -> &str {
    key.split('/').nth(1).unwrap_or("")
}
