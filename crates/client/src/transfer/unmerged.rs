//! Keeps the moves of a tab that another tab got ahead of.

use super::merge::Merge;
use crate::client::Client;
use crate::event::Event;
use crate::game::SavedGame;
use crate::key::{GameId, Key, Table};
use crate::rows::{Batch, Write, starting_with};
use crate::storage::{NotRead, RETRY_MS};
use gezi_json::Json;

/// Merges the saves that were refused, and gives how many games that added to the history or took further. After a
/// failure, [`Event::Unmerged`] comes again.
pub async fn take_in_unmerged(client: &Client) -> Result<u64, NotRead> {
    merge_refused(client).await.inspect_err(|NotRead| client.storage().look_for_unmerged(RETRY_MS))
}

async fn merge_refused(client: &Client) -> Result<u64, NotRead> {
    let storage = client.storage();
    storage.settled().await;
    if storage.read(&Table::Unmerged.key("")).await?.is_empty() {
        return Ok(0);
    }
    let stored = storage.read(&Key::stored("")).await?;
    let refused = starting_with(&stored, Table::Unmerged.prefix()).to_vec();
    let mut merge = Merge::new(storage, stored);
    for (key, json) in refused {
        let batch = Json::parse(&json).ok().and_then(Batch::from_json);
        let mut is_whole = batch.is_some();
        for write in batch.iter().flat_map(|batch| &batch.writes).filter(|write| write.value.is_some()) {
            let Some(id) = Table::Game.name_in(&write.key).and_then(GameId::parse) else { continue };
            // A save has only the last of a long game's blocks. The others are as storage has them.
            let mut rows = merge.rows_of(&id);
            batch.iter().for_each(|batch| batch.overlay(&write.key, &mut rows));
            match SavedGame::from_rows(&id, &rows) {
                Some(game) if game.is_untouched() => {}
                Some(game) => merge.add_game(SavedGame::new(id, game.session().clone(), game.marks), None),
                None => is_whole = false,
            }
        }
        if !is_whole {
            merge.add_if_absent(Table::Aside.key(&key), json);
            storage.emit(Event::SetAside);
        }
        merge.apply(Write::remove(Key::stored(&key)));
    }
    let (added, batch) = (merge.added, merge.finish());
    let mut changed: Vec<Key> = batch.guards.iter().map(|(key, _)| key.clone()).collect();
    // A game that has gone further in its slot may have raised the best that another slot shows.
    changed.push(Table::Results.key(""));
    storage.commit(batch);
    changed.into_iter().filter(|key| !key.is_in(Table::Unmerged)).for_each(|key| storage.emit(Event::Changed(key)));
    client.settle_ranks();
    Ok(added)
}
