//! Everything in storage as one file.

use super::entry::describe;
use super::unmerged::take_in_unmerged;
use crate::client::Client;
use crate::game::SavedGame;
use crate::key::{GameId, GameRow, Key, Table};
use crate::rows::starting_with;
use crate::slot::Seating;
use crate::storage::NotRead;
use gezi_json::{Json, Object, array};
use gezi_rules::Record;
use std::collections::BTreeMap;

pub const FORMAT: &str = "gezi-export";
pub const VERSION: u64 = 1;

/// The whole of it, or nothing. `settings` is a JSON object.
pub async fn export(client: &Client, settings: &str) -> Result<String, NotRead> {
    take_in_unmerged(client).await?;
    Ok(export_rows(&client.storage().read(&Key::stored("")).await?, settings))
}

/// `rows` are all of storage.
pub fn export_rows(rows: &[(String, String)], settings: &str) -> String {
    let table = |table: Table| {
        let rows = starting_with(rows, table.prefix());
        rows.iter().map(move |(key, value)| (table.name_in(key).unwrap_or(key), value))
    };
    let mut slots = BTreeMap::new();
    for (name, Seating { game, previous }) in Seating::all(starting_with(rows, Table::Slot.prefix())) {
        slots.insert(game, (name, previous));
    }
    let mut set_aside = table(Table::Aside).fold(Object::new(), |json, (key, value)| json.string(key, value));
    let documents = table(Table::Document).fold(Object::new(), |json, (name, lines)| json.string(name, lines));
    let mut games = Vec::new();
    for game_rows in starting_with(rows, Table::Game.prefix()).chunk_by(|a, b| id_in(&a.0) == id_in(&b.0)) {
        // The rules check each game here, since one bad game would make the whole file fail to import.
        let game = GameId::parse(id_in(&game_rows[0].0)).and_then(|id| SavedGame::from_rows(&id, game_rows));
        for (key, value) in game_rows {
            let is_understood = match key.splitn(3, '/').nth(2).map(GameRow::named) {
                Some(GameRow::Clock | GameRow::Reviewed) => true,
                Some(GameRow::Unknown) => false,
                _ => game.is_some(),
            };
            if !is_understood {
                set_aside = set_aside.string(key, value);
            }
        }
        let Some(game) = game else { continue };
        let session = game.session();
        let record = session.opening().clone().with_actions(session.write_actions(0..usize::MAX));
        games.push(describe(game.id(), &record, session.cursor(), game.marks(), slots.get(game.id())).finish());
    }
    let mut current = table(Table::Current)
        .filter_map(|(_, record)| Record::from_json(record).ok().and(Json::parse(record).ok()).map(Json::compact));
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

fn id_in(key: &str) -> &str {
    key.split('/').nth(1).unwrap_or("")
}
