//! Reads an export. The whole file is checked and becomes one batch, so an import is all or nothing.

use super::entry::read_game;
use super::export::VERSION;
use super::merge::Merge;
use crate::client::Client;
use crate::key::{Key, Table};
use crate::storage::{NotRead, NotStored};
use gezi_json::Json;
use gezi_rules::{Record, RecordError};
use std::collections::BTreeSet;

pub const MAX_BYTES: usize = 256 << 20;
/// A few bytes can stand for a million actions, so the file's size alone does not bound the work.
const MAX_TOTAL_ACTIONS: usize = 200_000_000;
/// After working for so long, an import lets the page draw.
const BUSY_MS: u64 = 40;

#[derive(Debug, PartialEq)]
pub enum ImportError {
    Newer,
    /// The place in the file, as in `games[3].cursor`, and the rules' objection if it is a record.
    Damaged(String, Option<RecordError>),
    TooManyActions,
    NotRead,
    NotStored(NotStored),
}

#[derive(Debug, PartialEq)]
pub struct Imported {
    /// How many games were new, or went further than here.
    pub games: u64,
    /// The file's, for the page to take where it has none.
    pub settings: Vec<(String, String)>,
}

/// `file` is parsed with [`Json::parse_around_records`].
pub async fn import(client: &Client, file: Json<'_>) -> Result<Imported, ImportError> {
    let (storage, damaged) = (client.storage(), |place: &str| ImportError::Damaged(place.into(), None));
    match file.get_u64("version") {
        Some(VERSION) => {}
        Some(version) if version > VERSION => return Err(ImportError::Newer),
        _ => return Err(damaged("version")),
    }
    let games = file.get("games").and_then(Json::items).ok_or_else(|| damaged("games"))?;
    let strings = |name| file.get(name).map_or(Some(Vec::new()), Json::strings).ok_or_else(|| damaged(name));
    let (settings, set_aside, documents) = (strings("settings")?, strings("set_aside")?, strings("documents")?);
    storage.settled().await;
    let mut merge = Merge::new(storage, storage.read(&Key::stored("")).await.map_err(|NotRead| ImportError::NotRead)?);
    let (mut seen, mut actions, mut rested) = (BTreeSet::new(), 0, storage.clock().now());
    for (index, entry) in games.enumerate() {
        let at = |field, cause| ImportError::Damaged(format!("games[{index}].{field}"), cause);
        let (game, place) = read_game(entry).map_err(|(field, cause)| at(field, cause))?;
        seen.insert(game.id().clone()).then_some(()).ok_or_else(|| at("id", None))?;
        actions += game.session().steps().len();
        if actions > MAX_TOTAL_ACTIONS {
            return Err(ImportError::TooManyActions);
        }
        merge.add_game(game, place);
        if storage.clock().now() - rested > BUSY_MS {
            storage.clock().sleep(0).await;
            rested = storage.clock().now();
        }
    }
    documents.iter().for_each(|(name, lines)| merge.add_document(name, lines));
    set_aside.into_iter().for_each(|(key, value)| merge.add_if_absent(Table::Aside.key(&key), value));
    for record in file.get("current").and_then(Json::items).into_iter().flatten() {
        let record =
            Record::from_json(record.text()).map_err(|error| ImportError::Damaged("current".into(), Some(error)))?;
        merge.add_if_absent(Key::current(record.kind()), record.to_json());
    }
    let games = merge.added;
    storage.commit_now(merge.finish()).await.map_err(ImportError::NotStored)?;
    client.settle_ranks();
    Ok(Imported { games, settings })
}
