//! How each of the player's games looks, from the index and the slots alone, so that no game has to be read.

use super::{Pace, Stamp, stamp};
use crate::key::{GameId, Key, SlotName, Table};
use crate::rows::{Batch, Rows, starting_with};
use crate::slot::Seating;
use crate::storage::{NotRead, Storage};
use std::collections::BTreeMap;

/// In this order, a game that ends meanwhile is seen twice and not missed.
const TABLES: [Table; 3] = [Table::Slot, Table::Unfinished, Table::Results];
/// So many games whose ids start alike are read at once.
const WORTH_A_RANGE: usize = 4;
const LINES_AT_ONCE: usize = 500;

/// A [`GameId`] that costs no allocation, since there are ten thousand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(pub [u8; 16]);

impl Id {
    pub fn parse(text: &str) -> Option<Id> {
        text.bytes().all(|byte| byte.is_ascii_hexdigit()).then(|| text.as_bytes().try_into().ok().map(Id))?
    }

    pub fn text(&self) -> &str {
        std::str::from_utf8(&self.0).unwrap_or_default()
    }
}

pub struct Inventory {
    /// In key order.
    pub rows: Rows,
    /// Every save of a game changes its slot's revision, and leaving the slot changes the stamp too.
    pub stamps: BTreeMap<Id, Stamp>,
}

impl Inventory {
    /// It has no stamps until it is asked to [look at](Self::look_at) games.
    pub async fn read(storage: &Storage) -> Result<Inventory, NotRead> {
        let mut tables = Vec::new();
        for table in TABLES {
            tables.push(storage.read(&table.key("")).await?);
        }
        // Results come before slots and unfinished games.
        tables.rotate_right(1);
        Ok(Inventory { rows: tables.into_iter().flatten().collect(), stamps: BTreeMap::new() })
    }

    /// Works out the stamps of the games that are `wanted`.
    pub async fn look_at(&mut self, storage: &Storage, wanted: &dyn Fn(&Id) -> bool) {
        let mut pace = Pace::new(storage);
        self.stamps.clear();
        for (index, line) in self.rows.iter().flat_map(|(_, row)| row.split('\n')).enumerate() {
            if let Some(id) = line.get(..16).and_then(Id::parse).filter(wanted) {
                let sum: &mut Stamp = self.stamps.entry(id).or_default();
                *sum = sum.rotate_left(7) ^ stamp(line);
            }
            if index % LINES_AT_ONCE == 0 {
                pace.rest().await;
            }
        }
    }

    pub fn apply(&mut self, batch: &Batch) {
        TABLES.iter().for_each(|table| batch.overlay(table.prefix(), &mut self.rows));
    }

    /// The slot of each game that is in one, with the game before it there.
    pub fn places(&self) -> BTreeMap<GameId, (SlotName, Option<GameId>)> {
        let slots = Seating::all(starting_with(&self.rows, Table::Slot.prefix()));
        slots.map(|(name, Seating { game, previous })| (game, (name, previous))).collect()
    }
}

/// The rows of these games, and perhaps of others, in key order.
pub async fn rows_of_games(storage: &Storage, ids: &[Id]) -> Result<Rows, NotRead> {
    let ids: Vec<Id> = ids.iter().copied().collect::<std::collections::BTreeSet<_>>().into_iter().collect();
    let mut rows = Rows::new();
    for alike in ids.chunk_by(|a, b| a.0[..2] == b.0[..2]) {
        let starts: Vec<Key> = match alike.len() {
            WORTH_A_RANGE.. => vec![Table::Game.key(&alike[0].text()[..2])],
            _ => alike.iter().map(|id| Table::Game.key(id.text())).collect(),
        };
        for start in starts {
            rows.append(&mut storage.read(&start).await?);
        }
    }
    Ok(rows)
}
