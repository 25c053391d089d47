//! Saves. An input with a `version` is an export file, and any other object is the rows of IndexedDB.
#![no_main]

mod page;
#[allow(dead_code)]
mod storage;

use gezi_json::{Json, array};
use page::{browser, games};
use storage::import::{ImportError, import};
use storage::outcome::{self, Results};
use storage::saved_game::{self, SavedGame};
use storage::{Batch, Rows, export, slot, starting_with};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(json) = Json::parse_around_records(text) else { return };
    if json.get("version").is_some() {
        check_file(text);
    } else if let Some(mut rows) = json.strings() {
        rows.sort();
        rows.dedup_by(|a, b| a.0 == b.0);
        check_rows(&rows);
    } else {
        // What a closing page leaves in `localStorage`.
        let batches = |json: Json| json.items().into_iter().flatten().filter_map(Batch::from_json).collect::<Vec<_>>();
        let written = array(&mut batches(json).iter().map(Batch::to_json));
        assert_eq!(batches(Json::parse(&written).unwrap()), batches(json));
    }
});

fn load(rows: &Rows, id: &str) -> Option<SavedGame> {
    SavedGame::from_rows(id, starting_with(rows, &saved_game::key(id)))
}

fn game_ids(rows: &Rows) -> impl Iterator<Item = &str> {
    rows.iter().filter_map(|(key, _)| key.strip_prefix(saved_game::PREFIX)).filter(|id| !id.contains('/'))
}

/// A file is refused with a place, or leaves rows that all read, and to which it adds nothing a second time.
fn check_file(file: &str) {
    let mut rows = Rows::new();
    match import(&mut rows, file) {
        Ok(_) => {}
        Err(ImportError::Newer) => return,
        Err(ImportError::Damaged(place)) => {
            let fields = ["version", "games", "settings", "current", "documents", "set_aside"];
            return assert!(fields.iter().any(|field| place.starts_with(field)), "{place}");
        }
    }
    let seated = starting_with(&rows, slot::PREFIX).iter().map(|(_, row)| slot::game_id(row));
    for id in game_ids(&rows).chain(seated) {
        assert!(load(&rows, id).is_some(), "{id}");
    }
    for (key, row) in starting_with(&rows, outcome::PREFIX) {
        let results = Results::from_row(key, row);
        assert!(results.example.is_some() && results.outcomes.len() + 1 == row.lines().count(), "{row}");
        assert!(results.outcomes.iter().all(|past| load(&rows, &past.id).unwrap().setup_key == results.setup_key));
    }
    let before = rows.clone();
    assert_eq!(import(&mut rows, file), Ok(0));
    assert_eq!(rows, before);
    check_rows(&rows);
}

/// Whatever the rows hold, their export imports, and each game arrives whole or is set aside.
fn check_rows(rows: &Rows) {
    starting_with(rows, outcome::PREFIX).iter().for_each(|(key, row)| drop(Results::from_row(key, row)));
    let (file, mut there) = (export::write(rows, "{}"), Rows::new());
    import(&mut there, &file).unwrap();
    for id in game_ids(rows) {
        let Some(game) = load(rows, id).filter(|game| !game.is_blank()) else { continue };
        if storage::value_of(&there, &[slot::ASIDE_PREFIX, &saved_game::key(id)].concat()).is_none() {
            let arrived = load(&there, id).unwrap();
            assert_eq!((arrived.record(), arrived.marks), (game.record(), game.marks));
            assert_eq!(arrived.session().steps(), game.session().steps());
        }
    }
}
