//! What this browser and the server last agreed on, for one account.

use super::inventory::Id;
use super::{Pace, Stamp};
use crate::key::Key;
use crate::rows::{Batch, Write, value_of};
use crate::storage::{NotRead, Storage};
use gezi_json::{Json, Object};
use std::collections::BTreeMap;

const HEAD: &str = "head";
const GAMES: &str = "games/";

/// How a game looked, and how its rank did.
pub(super) type GameStamps = (Stamp, Stamp);

pub struct Book {
    prefix: Key,
    /// Where the server's items have been read up to.
    pub cursor: Option<String>,
    /// How many times the player has switched sync on or off, as far as this browser knows, and what to.
    pub choice: (u64, bool),
    pub last_synced: Option<u64>,
    games: BTreeMap<Id, GameStamps>,
    /// The other rows, by what follows the prefix.
    rows: BTreeMap<String, String>,
    /// The head as storage has it. It guards every change, so two tabs cannot sync across each other.
    stored_head: Option<String>,
    changed: Vec<String>,
}

impl Book {
    pub async fn read(storage: &Storage, prefix: Key) -> Result<Book, NotRead> {
        let stored = storage.read(&prefix).await?;
        let stored_head = value_of(&stored, &prefix.and(HEAD)).map(String::from);
        let head = stored_head.as_deref().and_then(|head| Json::parse(head).ok()).unwrap_or(Json::EMPTY_OBJECT);
        let (cursor, last_synced) = (head.get_string("cursor"), head.get_u64("synced"));
        let choice = (head.get_u64("choices").unwrap_or(0), head.get_bool("on") == Some(true));
        let (mut games, mut rows, mut pace) = (BTreeMap::new(), BTreeMap::new(), Pace::new(storage));
        for (key, row) in stored {
            match &key[prefix.len()..] {
                HEAD => {}
                name if name.starts_with(GAMES) => {
                    games.extend(row.lines().filter_map(read_game));
                    pace.rest().await;
                }
                name => drop(rows.insert(name.into(), row)),
            }
        }
        Ok(Book { prefix, cursor, choice, last_synced, games, rows, stored_head, changed: Vec::new() })
    }

    /// Whether no other tab has synced, and the browser has not been cleared, since this was read.
    pub async fn is_current(&self, storage: &Storage) -> Result<bool, NotRead> {
        Ok(storage.read_one(&self.prefix.and(HEAD)).await? == self.stored_head)
    }

    /// The server may have lost anything, so everything is compared again. What was deleted is still known.
    pub fn doubt(&mut self) {
        self.cursor = None;
        std::mem::take(&mut self.games).into_keys().for_each(|id| self.set_game(id, None));
        super::documents::doubt(self);
    }

    pub(super) fn game(&self, id: &Id) -> Option<GameStamps> {
        self.games.get(id).copied()
    }

    pub(super) fn games(&self) -> impl Iterator<Item = &Id> {
        self.games.keys()
    }

    pub(super) fn set_game(&mut self, id: Id, stamps: Option<GameStamps>) {
        match stamps {
            Some(stamps) => self.games.insert(id, stamps),
            None => self.games.remove(&id),
        };
        self.touch([GAMES, &id.text()[..1]].concat());
    }

    pub(super) fn row(&self, name: &str) -> &str {
        self.rows.get(name).map_or("", String::as_str)
    }

    /// The rest of each name that starts like this.
    pub(super) fn names(&self, start: &str) -> Vec<String> {
        self.rows.keys().filter_map(|name| name.strip_prefix(start)).map(String::from).collect()
    }

    pub(super) fn set_row(&mut self, name: &str, row: String) {
        if self.row(name) != row {
            self.rows.insert(name.into(), row);
            self.touch(name.into());
        }
    }

    fn touch(&mut self, name: String) {
        if !self.changed.contains(&name) {
            self.changed.push(name);
        }
    }

    /// Adds its changes to a batch. If that is not stored, the book must be read again.
    pub fn write_to(&mut self, batch: &mut Batch, storage: &Storage) {
        for name in std::mem::take(&mut self.changed) {
            let row = name.strip_prefix(GAMES).map_or_else(|| self.row(&name).into(), |digit| self.games_row(digit));
            batch.writes.push(Write {
                key: self.prefix.and(&name),
                line: None,
                value: Some(row).filter(|row| !row.is_empty()),
            });
        }
        let head = Object::new()
            .string("revision", &storage.new_id())
            .number("choices", self.choice.0)
            .bool("on", self.choice.1);
        let head = self.cursor.iter().fold(head, |head, cursor| head.string("cursor", cursor));
        let head = self.last_synced.iter().fold(head, |head, &time| head.number("synced", time)).finish();
        batch.writes.push(Write::put(self.prefix.and(HEAD), head.clone()));
        batch.guards.push((self.prefix.and(HEAD), self.stored_head.replace(head)));
    }

    fn games_row(&self, digit: &str) -> String {
        let [first, last] =
            [0, u8::MAX].map(|rest| Id(std::array::from_fn(|at| if at == 0 { digit.as_bytes()[0] } else { rest })));
        let games = self.games.range(first..=last);
        games.map(|(id, (game, rank))| format!("{} {game} {rank}\n", id.text())).collect()
    }
}

fn read_game(line: &str) -> Option<(Id, GameStamps)> {
    let mut words = line.split(' ');
    Some((Id::parse(words.next()?)?, (words.next()?.parse().ok()?, words.next()?.parse().ok()?)))
}
