//! The player's games of one kind, and the ways from one of them back to the play screen.

use crate::client::{Client, Wish};
use crate::game::{Head, Outcome, Results, SavedGame, list_as_past, list_as_seated};
use crate::key::{GameId, Key, SetupKey, SlotName, Table};
use crate::rows::{Batch, Write, starting_with};
use crate::slot::{Seating, Slot, copies_aside};
use crate::start::{Origin, StartingPoint};
use crate::storage::{NotRead, Storage};
use gezi_rules::{GameKind, Record, Session, fingerprint};
use std::collections::BTreeSet;

/// Every game of one kind that has a move.
#[derive(Debug, PartialEq)]
pub struct History {
    /// In key order.
    pub setups: Vec<Results>,
    /// The unfinished game that the game's own address shows. It counts for the best scores, but is no past game.
    pub current: Option<GameId>,
}

impl History {
    /// `default_setup` is the one that is played until another is chosen.
    pub async fn load(client: &Client, kind: &'static GameKind, default_setup: &SetupKey) -> Result<History, NotRead> {
        let storage = client.storage();
        let setups = complete_index(storage, kind).await?;
        let slot = StartingPoint::chosen(storage, kind).await?.map_or(SlotName::own(default_setup), |start| start.slot);
        let seated = storage.read_one(&Key::slot(&slot)).await?.and_then(|row| Seating::parse(&row));
        let is_unfinished = |id: &GameId| outcomes(&setups).any(|outcome| outcome.id == *id && !outcome.ended);
        Ok(History { current: seated.map(|seating| seating.game).filter(is_unfinished), setups })
    }

    pub fn is_past(&self, outcome: &Outcome) -> bool {
        self.current.as_ref() != Some(&outcome.id)
    }
}

fn outcomes(setups: &[Results]) -> impl Iterator<Item = &Outcome> {
    setups.iter().flat_map(|results| &results.outcomes)
}

/// The index of a game's results, after adding what version 0.1.0 left out: games under way, and the dates of dailies.
pub(crate) async fn complete_index(storage: &Storage, kind: &'static GameKind) -> Result<Vec<Results>, NotRead> {
    let slots = storage.read(&Table::Slot.key("")).await?;
    let setups = Results::of_game(storage, kind).await?;
    let (known, mut is_complete): (BTreeSet<_>, _) = (outcomes(&setups).map(|outcome| &outcome.id).collect(), true);
    for folder in [&[kind.id(), "/"].concat(), &["daily/", kind.id(), "/"].concat(), "link/"] {
        for (key, row) in starting_with(&slots, &Table::Slot.key(folder)) {
            let Some(id) = Seating::parse(row).map(|seating| seating.game).filter(|id| !known.contains(id)) else {
                continue;
            };
            if Head::load(storage, &id).await?.is_some_and(|head| head.opening.kind() == kind && head.length > 0)
                && let Some(game) = SavedGame::load(storage, &id).await?
            {
                storage.commit(Batch::guarded((Key::stored(key), Some(row.clone())), list_as_seated(&game)));
                is_complete = false;
            }
        }
    }
    for undated in outcomes(&setups).filter(|outcome| outcome.daily && outcome.day.is_none()) {
        if let Some(game) = SavedGame::load(storage, &undated.id).await?.filter(|game| game.day().is_some()) {
            storage.commit(Batch::of(list_as_past(&game)));
            is_complete = false;
        }
    }
    if is_complete { Ok(setups) } else { Results::of_game(storage, kind).await }
}

/// The games that have begun and not ended in the slots of a game's own setups.
pub async fn under_way(client: &Client, kind: &GameKind) -> Result<Vec<SavedGame>, NotRead> {
    let (slots, mut games) = (client.storage().read(&Table::Slot.key(kind.id()).and("/")).await?, Vec::new());
    for (_, seating) in Seating::all(&slots) {
        let game = SavedGame::load(client.storage(), &seating.game).await?;
        games.extend(game.filter(|game| !game.is_blank() && !game.has_ended()));
    }
    Ok(games)
}

/// Puts a game back in its slot as itself. The page then opens the starting point's address. `None` if there is no such game.
pub async fn resume(client: &Client, id: &GameId) -> Result<Option<StartingPoint>, NotRead> {
    let storage = client.storage();
    let slots = storage.read(&Table::Slot.key("")).await?;
    let Some(game) = SavedGame::load(storage, id).await? else { return Ok(None) };
    let seated = Seating::all(&slots).find(|(_, seating)| seating.game == *id);
    let held = seated.or_else(|| Seating::all(&slots).find(|(_, seating)| seating.previous.as_ref() == Some(id)));
    let start = StartingPoint::in_slot(held.map_or(game.home(), |(name, _)| name), game.session().restarted());
    Slot::seat(storage, &start.slot, game).await?;
    client.settle_ranks();
    if start.origin == Origin::Own {
        client.choose(start.session().opening(), Wish::AsItIs);
    }
    Ok(Some(start))
}

/// Plays on from a session's cursor, in an assisted copy with a slot of its own.
pub async fn play_on(client: &Client, session: &Session) -> Result<StartingPoint, NotRead> {
    let record = session.record();
    let slot = SlotName::link(&fingerprint(&["copy ", &record.to_json()].concat()));
    let start = StartingPoint::in_slot(slot, session.restarted());
    let copy = start.new_game(client.storage(), None, Session::replay(&record).ok());
    Slot::seat(client.storage(), &start.slot, copy).await?;
    Ok(start)
}

/// The coach has gone through a game, so any further move in it is assisted.
pub fn mark_reviewed(client: &Client, id: &GameId) {
    // A row of its own, since only the tab that plays a game may write its head. Other tabs hear of a guarded write.
    let key = Key::reviewed(id);
    client.storage().commit(Batch::guarded((key.clone(), None), vec![Write::put(key, "1".into())]));
}

/// Empties a slot whose game stops the page whenever it is opened. The game stays in the history and in exports.
pub async fn set_aside(client: &Client, slot: &SlotName) -> Result<(), NotRead> {
    let (storage, key) = (client.storage(), Key::slot(slot));
    let row = storage.read_one(&key).await?;
    let mut writes = vec![Write::remove(key.clone())];
    if let Some(Seating { game, .. }) = row.as_deref().and_then(Seating::parse) {
        writes.append(&mut copies_aside(storage, storage.read(&Key::game(&game)).await?));
    }
    // The setup itself may be to blame.
    for (current, json) in storage.read(&Table::Current.key("")).await? {
        let start = Record::from_json(&json).and_then(|record| Session::replay(&record)).map(StartingPoint::own);
        writes.extend(start.is_ok_and(|start| start.slot == *slot).then(|| Write::remove(Key::stored(&current))));
    }
    storage.commit(Batch::guarded((key, row), writes));
    client.settle_ranks();
    Ok(())
}
