//! Saves. An input with a `version` is an export file, any other object is the rows of IndexedDB, and anything else is
//! what a closing page leaves in `localStorage`.
#![no_main]

use gezi_client::fake::{Browser, Tab, World};
use gezi_client::rows::{Rows, starting_with, value_of};
use gezi_client::transfer::{ImportError, export, import};
use gezi_client::{GameId, Results, SavedGame, Table};
use gezi_json::Json;
use gezi_rules::GAMES;
use std::rc::Rc;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(json) = Json::parse_around_records(text) else { return };
    if json.get("version").is_some() {
        check_file(text);
    } else if let Some(mut rows) = json.strings() {
        // The page makes every key from ASCII, and reads no further than this character.
        rows.retain(|(key, _)| key.chars().all(|letter| letter < '\u{ffff}'));
        rows.sort();
        rows.dedup_by(|a, b| a.0 == b.0);
        check_export(&Page::open(rows, None));
    } else {
        check_export(&Page::open(Rows::new(), Some(text)));
    }
});

struct Page {
    browser: Rc<Browser>,
    tab: Tab,
}

impl Page {
    fn open(rows: Rows, unsaved: Option<&str>) -> Page {
        let browser = Browser::new(&World::new(0));
        browser.rows.replace(rows);
        browser.notes.borrow_mut().extend(unsaved.map(|text| ("unsaved.0".into(), text.into())));
        Page { tab: browser.open_tab(), browser }
    }

    fn import(&self, file: &str) -> Result<u64, ImportError> {
        let file = Json::parse_around_records(file).unwrap();
        self.browser.world.finish(import(&self.tab.client, file)).map(|imported| imported.games)
    }

    fn rows(&self) -> Rows {
        self.browser.world.run_for(1000);
        self.browser.rows.borrow().clone()
    }

    fn results(&self) -> Vec<Results> {
        let of_game = |kind| self.browser.world.finish(Results::of_game(self.tab.client.storage(), kind)).unwrap();
        GAMES.iter().flat_map(|&kind| of_game(kind)).collect()
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.browser.world.end();
    }
}

fn game_ids(rows: &Rows) -> impl Iterator<Item = GameId> {
    rows.iter().filter_map(|(key, _)| GameId::parse(Table::Game.name_in(key)?))
}

/// A file is refused with a place, or leaves games that all read and are listed, and adds nothing a second time.
fn check_file(file: &str) {
    let page = Page::open(Rows::new(), None);
    match page.import(file) {
        Ok(_) => {}
        Err(ImportError::Newer | ImportError::TooManyActions) => return assert_eq!(page.rows(), []),
        Err(ImportError::Damaged(place, _)) => {
            let fields = ["version", "games", "settings", "current", "documents", "set_aside"];
            assert!(fields.iter().any(|field| place.starts_with(field)), "{place}");
            return assert_eq!(page.rows(), []);
        }
        Err(error) => panic!("{error:?}"),
    }
    let (rows, results) = (page.rows(), page.results());
    let seated = starting_with(&rows, Table::Slot.prefix()).iter().map(|(_, row)| GameId::parse(&row[..16]).unwrap());
    for id in game_ids(&rows).chain(seated) {
        let game = SavedGame::from_rows(&id, &rows).unwrap();
        let of_setup = results.iter().filter(|results| results.setup_key == *game.setup_key());
        let lines = of_setup.flat_map(|results| &results.outcomes).filter(|outcome| outcome.id == id);
        assert_eq!(lines.count(), usize::from(!game.is_blank()), "{id:?}");
    }
    assert!(results.iter().all(|results| results.example.is_some()));
    assert_eq!(page.import(file), Ok(0));
    assert_eq!(page.rows(), rows);
    check_export(&page);
}

/// Whatever storage holds, its export imports, and each game arrives whole or is set aside.
fn check_export(here: &Page) {
    here.results();
    let (file, there) = (here.browser.world.finish(export(&here.tab.client, "{}")).unwrap(), Page::open(vec![], None));
    there.import(&file).unwrap();
    let (rows, there) = (here.rows(), there.rows());
    for id in game_ids(&rows) {
        let Some(game) = SavedGame::from_rows(&id, &rows) else {
            assert!(value_of(&there, &Table::Aside.key(&Table::Game.key(&id))).is_some(), "{id:?}");
            continue;
        };
        // A game that has parted from another may be merged into it again.
        let begins_with_it = |arrived: SavedGame| {
            arrived.session().opening() == game.session().opening()
                && arrived.session().steps().starts_with(game.session().steps())
                && arrived.marks().assisted >= game.marks().assisted
        };
        let mut arrived = game_ids(&there).filter_map(|id| SavedGame::from_rows(&id, &there));
        assert!(game.is_blank() || arrived.any(begins_with_it), "{id:?}");
    }
}
