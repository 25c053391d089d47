//! What this browser has that the server lacks.

use super::book::{Book, GameStamps};
use super::documents::{self, Change};
use super::inventory::{Id, Inventory, rows_of_games};
use super::{Pace, breathe, choices, stamp};
use crate::game::Head;
use crate::key::{GameId, Key, SlotName};
use crate::storage::{NotRead, Storage};
use crate::transfer;
use gezi_json::{Object, array};
use std::collections::{BTreeMap, VecDeque};

/// The server's limits are higher. These keep each step short.
const PARCEL_ITEMS: usize = 250;
const PARCEL_BYTES: usize = 256 << 10;
/// The server takes no larger item, so such a game stays on its device.
const MAX_ITEM_BYTES: usize = 1 << 20;

/// The ranked games, each with what another device needs to know to play it on.
pub type Ranks = BTreeMap<GameId, String>;

/// The changes as they were when it was made. Later ones wait for the next plan.
pub struct Plan {
    /// Deletions go first, since they make room.
    lines: VecDeque<Change>,
    /// Games that have left their slots go first, to make way for the games that took them.
    games: VecDeque<(Id, GameStamps)>,
    choices: Vec<(String, String)>,
    places: BTreeMap<GameId, (SlotName, Option<GameId>)>,
    ranks: Ranks,
    pub too_large: usize,
}

/// Some of a plan's items.
#[derive(Default)]
pub struct Parcel {
    items: Vec<String>,
    bytes: usize,
    lines: Vec<Change>,
    games: Vec<(Id, GameStamps)>,
    choices: Vec<(String, String)>,
}

impl Plan {
    pub async fn make(storage: &Storage, book: &mut Book, ranks: Ranks) -> Result<Plan, NotRead> {
        let mut inventory = Inventory::read(storage).await?;
        inventory.look_at(storage, &|_| true).await;
        breathe(storage).await;
        let gone: Vec<Id> = book.games().filter(|id| !inventory.stamps.contains_key(id)).copied().collect();
        gone.into_iter().for_each(|id| book.set_game(id, None));
        let places = inventory.places();
        let ranked: BTreeMap<Id, u64> =
            ranks.iter().filter_map(|(id, rank)| Some((Id::parse(id)?, stamp(rank)))).collect();
        let (mut games, mut seated) = (VecDeque::new(), VecDeque::new());
        for (&id, &look) in &inventory.stamps {
            let rank = ranked.get(&id).copied();
            if book.game(&id).is_some_and(|known| known.0 == look && rank.is_none_or(|rank| rank == known.1)) {
                continue;
            }
            let stamps = (look, rank.unwrap_or(0));
            match GameId::parse(id.text()).filter(|game| places.contains_key(game)) {
                None => games.push_back((id, stamps)),
                Some(game)
                    if Head::load(storage, &game).await?.is_some_and(|head| head.length > head.marks.copied_at) =>
                {
                    seated.push_back((id, stamps));
                }
                // Nobody misses a game without a move.
                Some(_) => book.set_game(id, Some(stamps)),
            }
        }
        games.append(&mut seated);
        let (lines, choices) = (documents::changes(storage, book).await?, choices::changes(storage, book).await?);
        Ok(Plan { lines, games, choices, places, ranks, too_large: 0 })
    }

    /// How many games and lines are left.
    pub fn len(&self) -> usize {
        self.lines.len() + self.games.len()
    }

    /// `None` when all is sent.
    pub async fn next(&mut self, storage: &Storage) -> Result<Option<Parcel>, NotRead> {
        let mut parcel = Parcel::default();
        while let Some(change) = self.lines.pop_front() {
            let ends_deletions = change.is_deletion() && self.lines.front().is_none_or(|next| !next.is_deletion());
            if self.pack(&mut parcel, &change.item_name(), &change.item_value()) {
                parcel.lines.push(change);
            }
            if parcel.is_full() || ends_deletions {
                return Ok(Some(parcel));
            }
        }
        let mut pace = Pace::new(storage);
        while !self.games.is_empty() && !parcel.is_full() {
            let first = self.games[0].0;
            let alike = self.games.iter().take(PARCEL_ITEMS).take_while(|(id, _)| id.0[..2] == first.0[..2]);
            let ids: Vec<Id> = alike.map(|(id, _)| *id).collect();
            let rows = rows_of_games(storage, &ids).await?;
            for _ in ids {
                let Some((id, stamps)) = self.games.pop_front_if(|_| !parcel.is_full()) else { break };
                // A game that cannot be read is not tried again until it changes.
                let value =
                    GameId::parse(id.text()).and_then(|game| Some((Key::game(&game), self.describe(&game, &rows)?)));
                if value.is_none_or(|(name, value)| self.pack(&mut parcel, &name, &value)) {
                    parcel.games.push((id, stamps));
                }
                pace.rest().await;
            }
        }
        if self.games.is_empty() && !parcel.is_full() {
            parcel.choices = std::mem::take(&mut self.choices);
            parcel.choices.clone().iter().for_each(|(name, record)| _ = self.pack(&mut parcel, name, record));
        }
        Ok(Some(parcel).filter(|parcel| !parcel.items.is_empty() || !parcel.games.is_empty()))
    }

    fn describe(&self, id: &GameId, rows: &[(String, String)]) -> Option<String> {
        let (head, record) = Head::with_record(id, rows)?;
        let json = transfer::describe(id, &record, head.cursor, &head.marks, self.places.get(id));
        Some(self.ranks.get(id).iter().fold(json, |json, rank| json.raw("rank", rank)).finish())
    }

    /// Says whether the item is small enough.
    fn pack(&mut self, parcel: &mut Parcel, name: &str, value: &str) -> bool {
        if value.len() > MAX_ITEM_BYTES {
            self.too_large += 1;
            return false;
        }
        parcel.bytes += value.len();
        parcel.items.push(Object::new().string("name", name).raw("value", value).finish());
        true
    }
}

impl Parcel {
    fn is_full(&self) -> bool {
        self.items.len() >= PARCEL_ITEMS || self.bytes >= PARCEL_BYTES
    }

    pub fn len(&self) -> usize {
        self.lines.len() + self.games.len()
    }

    pub fn to_json(&self) -> String {
        array(&mut self.items.iter().cloned())
    }

    /// It is about to be sent. Says whether the book has anything to store first.
    pub fn offer_in(&self, book: &mut Book) -> bool {
        documents::offer(book, &self.lines);
        !self.lines.is_empty()
    }

    /// The server has stored it.
    pub fn enter_in(self, book: &mut Book) {
        self.games.into_iter().for_each(|(id, stamps)| book.set_game(id, Some(stamps)));
        self.choices.iter().for_each(|(name, record)| choices::agree(book, name, record));
        documents::agree(book, &self.lines);
    }
}
