//! Takes in the server's items. Each is checked as an import's would be, and one that fails is set aside.

use super::book::Book;
use super::inventory::{Id, Inventory, rows_of_games};
use super::{Pace, choices, documents, stamp};
use crate::game::SavedGame;
use crate::key::{GameId, Key, Table};
use crate::rows::{Batch, Write, value_of};
use crate::slot::Seating;
use crate::storage::{NotRead, Storage};
use crate::transfer::{self, Merge, Place, Received, Since};
use gezi_json::Json;
use gezi_rules::Record;
use std::collections::BTreeSet;

/// A game that has come, for the ranked flow.
pub struct Arrival {
    pub id: GameId,
    pub opening: Record,
    /// What the other device said of its rank, as JSON.
    pub rank: Option<String>,
    /// Whether it is in a slot there, and here.
    pub is_seated_there: bool,
    pub is_seated_here: bool,
    /// It was here already, just as it came.
    pub is_same: bool,
    /// It has other moves than it had here.
    pub has_moved: bool,
    /// The id under which this browser's own way of it goes on.
    pub parted: Option<GameId>,
}

/// Gives the batch that stores them. The book has its changes, which belong in the same batch.
pub async fn receive(
    storage: &Storage,
    book: &mut Book,
    items: &[(String, Json<'_>)],
) -> Result<(Batch, Vec<Arrival>), NotRead> {
    let (mut games, mut lines, mut batch, mut pace) = (Vec::new(), Vec::new(), Batch::default(), Pace::new(storage));
    for (name, value) in items {
        let is_sound = if name.starts_with(Table::Game.prefix()) {
            let game = transfer::read_game(*value).ok().filter(|(game, _)| *Key::game(game.id()) == **name);
            game.map(|(game, place)| games.push((game, place, value.get("rank").map(|rank| rank.text().into()))))
                .is_some()
        } else if name.starts_with(Table::Current.prefix()) {
            choices::receive(storage, book, name, *value, &mut batch).await?
        } else {
            documents::Change::read(name, *value).map(|change| lines.push(change)).is_some()
        };
        if !is_sound {
            batch.writes.push(Write::put(Table::Aside.key("sync/").and(name), value.text().into()));
        }
        pace.rest().await;
    }
    documents::receive(storage, book, lines, &mut batch).await?;
    let arrivals = if games.is_empty() { Vec::new() } else { receive_games(storage, book, games, &mut batch).await? };
    Ok((batch, arrivals))
}

async fn receive_games(
    storage: &Storage,
    book: &mut Book,
    games: Vec<(SavedGame, Option<Place>, Option<String>)>,
    batch: &mut Batch,
) -> Result<Vec<Arrival>, NotRead> {
    storage.settled().await;
    let mut inventory = Inventory::read(storage).await?;
    let occupant = |place: &Place| Id::parse(&Seating::parse(value_of(&inventory.rows, &Key::slot(&place.0))?)?.game);
    let concerned = games.iter().flat_map(|(game, place, _)| [Id::parse(game.id()), place.as_ref().and_then(occupant)]);
    let wanted: BTreeSet<Id> = concerned.flatten().collect();
    inventory.look_at(storage, &|id| wanted.contains(id)).await;
    let concerned: Vec<Id> = inventory.stamps.keys().copied().collect();
    let since = |id: &Id| match book.game(id) {
        None => Since::Unknown,
        Some(known) if inventory.stamps.get(id) == Some(&known.0) => Since::Unchanged,
        Some(_) => Since::Changed,
    };
    // A game that the merge only moves out of its slot is no change of this browser's.
    let mut agreed: Vec<(Id, Option<u64>)> = concerned
        .iter()
        .filter(|id| since(id) == Since::Unchanged)
        .map(|id| (*id, book.game(id).map(|known| known.1)))
        .collect();
    let mut stored = rows_of_games(storage, &concerned).await?;
    stored.extend_from_slice(&inventory.rows);
    let (mut merge, mut arrivals, mut pace) = (Merge::new(storage, stored), Vec::new(), Pace::new(storage));
    for (game, place, rank) in games {
        let (id, opening, is_seated_there) = (game.id().clone(), game.session().opening().clone(), place.is_some());
        let Some(key) = Id::parse(&id) else { continue };
        let received = merge.receive(game, place, since(&key));
        agreed.push((key, (received != Received::Outdone).then(|| rank.as_deref().map_or(0, stamp))));
        let (is_same, is_seated_here) = (received == Received::Same, merge.is_seated(&id));
        let has_moved = !is_same && received != Received::Unmoved;
        let parted = if let Received::Parted(own) = &received { Some(own.clone()) } else { None };
        if received != Received::Outdone {
            arrivals.push(Arrival { id, opening, rank, is_seated_there, is_seated_here, is_same, has_moved, parted });
        }
        pace.rest().await;
    }
    let mut merged = merge.finish();
    pace.rest().await;
    inventory.apply(&merged);
    inventory.look_at(storage, &|id| wanted.contains(id)).await;
    for (id, rank) in agreed {
        book.set_game(id, inventory.stamps.get(&id).copied().zip(rank));
    }
    batch.guards.append(&mut merged.guards);
    batch.writes.append(&mut merged.writes);
    Ok(arrivals)
}
