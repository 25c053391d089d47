//! A player's tickets and ranked games in storage. Every row is under a hash of their token, so none is ever sent as
//! another's.

use super::account::{self, Account};
use crate::storage::{self, Batch, Write};
use gezi_json::{Json, Object};
use gezi_rules::{Record, fingerprint};
use std::cell::Cell;

pub const PREFIX: &str = "ranked/";
/// Tickets that the server counts as unused, by ticket.
pub const TICKETS: &str = "ticket/";
/// An [`Entry`] for each ranked game, by game.
pub const GAMES: &str = "game/";
/// What the server has yet to hear, by game.
pub const OUTBOX: &str = "outbox/";
/// A daily's one ticket, by board.
pub const DAILY_TICKETS: &str = "daily-ticket/";
/// The id of the first game of a daily, by board.
pub const DAILY_GAMES: &str = "daily-game/";

thread_local! {
    static COMMITS: Cell<u32> = const { Cell::new(0) };
}

pub fn key(account: &Account, shelf: &str, name: &str) -> String {
    [PREFIX, &fingerprint(&account.token), "/", shelf, name].concat()
}

/// Writes, if the row of `guard` still holds its value. Other tabs hear of a guarded write.
pub fn commit(guard: Option<(String, Option<String>)>, writes: Vec<Write>) {
    COMMITS.set(COMMITS.get() + 1);
    storage::commit(Batch { guards: guard.into_iter().collect(), writes });
}

/// Changes with each [`commit`], so a reader can tell that what it read is out of date.
pub fn revision() -> u32 {
    COMMITS.get()
}

pub fn tell_other_tabs() {
    commit(Some((PREFIX.into(), None)), Vec::new());
}

pub async fn wipe(account: &Account) {
    let rows = storage::read(&key(account, "", "")).await;
    commit(None, rows.into_iter().map(|(key, _)| Write::row(key, None)).collect());
    tell_other_tabs();
}

/// Holds the start of the keys of a player whose token stopped working.
fn lapsed_key(account: &Account) -> String {
    [PREFIX, "lapsed/", &fingerprint(&super::account_name()), "/", &account.id.to_string(), "/"].concat()
}

pub fn shelve(account: &Account) {
    commit(None, vec![Write::row(lapsed_key(account), Some(key(account, "", "")))]);
    tell_other_tabs();
}

/// Gives a player who has signed in again what their lapsed token left.
pub async fn take_over(account: &Account) {
    let Some(old) = storage::read_one(&lapsed_key(account)).await else { return };
    let mut writes = vec![Write::row(lapsed_key(account), None)];
    for (old_key, row) in storage::read(&old).await {
        writes.push(Write::row(key(account, "", &old_key[old.len()..]), Some(row)));
        writes.push(Write::row(old_key, None));
    }
    commit(None, writes);
}

#[derive(Clone)]
pub struct Ticket {
    pub id: String,
    pub board: String,
    pub record: Record,
    /// The game that has made a move on it. Until then, it can be dealt again or given back.
    pub game: Option<String>,
}

impl Ticket {
    pub fn from_json(json: Json) -> Option<Ticket> {
        Some(Ticket {
            id: account::id(json, "ticket")?,
            board: json.get_string("board")?,
            record: Record::from_json(json.get("record")?.text()).ok()?,
            game: json.get_string("game"),
        })
    }

    pub async fn all(account: &Account) -> Vec<Ticket> {
        let rows = storage::read(&key(account, TICKETS, "")).await;
        rows.iter().filter_map(|(_, row)| Ticket::from_json(Json::parse(row).ok()?)).collect()
    }

    pub fn is_free_for(&self, board: &str) -> bool {
        self.game.is_none() && self.board == board
    }

    pub fn write(&self, account: &Account) -> Write {
        let json = Object::new().string("ticket", &self.id).string("board", &self.board);
        let json = self.game.iter().fold(json, |json, game| json.string("game", game));
        Write::row(key(account, TICKETS, &self.id), Some(json.raw("record", &self.record.to_json()).finish()))
    }

    /// Holds while no tab has changed the ticket.
    pub fn guard(&self, account: &Account) -> Option<(String, Option<String>)> {
        let Write { key, value, .. } = self.write(account);
        Some((key, value))
    }
}

/// How a ranked game stands with the server.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub board: String,
    /// A level needs none, and a daily's is looked up when it is sent.
    pub ticket: Option<String>,
    /// How many actions have gone to the outbox.
    pub queued: u64,
    pub rank: Option<u64>,
    /// The code with which the server refused it.
    pub refusal: Option<String>,
}

impl Entry {
    pub async fn load(account: &Account, game: &str) -> Option<Entry> {
        Entry::from_json(Json::parse(&storage::read_one(&key(account, GAMES, game)).await?).ok()?)
    }

    pub fn from_json(json: Json) -> Option<Entry> {
        Some(Entry {
            board: json.get_string("board")?,
            ticket: json.get_string("ticket"),
            queued: json.get_u64("queued")?,
            rank: json.get_u64("rank"),
            refusal: json.get_string("refusal"),
        })
    }

    pub fn json(&self) -> Object {
        let mut json = Object::new().string("board", &self.board).number("queued", self.queued);
        for (name, value) in [("ticket", &self.ticket), ("refusal", &self.refusal)] {
            json = value.iter().fold(json, |json, value| json.string(name, value));
        }
        self.rank.iter().fold(json, |json, &rank| json.number("rank", rank))
    }

    pub fn write(&self, account: &Account, game: &str) -> Write {
        Write::row(key(account, GAMES, game), Some(self.json().finish()))
    }
}

/// Whatever the server has of a game stays, but no more of it is sent.
pub fn forget(game: &str) {
    Account::current().iter().for_each(|account| commit(None, vec![Write::row(key(account, GAMES, game), None)]));
}
