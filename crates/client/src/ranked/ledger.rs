//! A player's tickets and ranked games. Their rows are under a hash of the token, so none is ever sent as another's.
//!
//! Storage has the truth, which tabs share. A [`Ledger`] is a copy that can answer at once. It takes this tab's changes as
//! they are made, and is read again when another tab has made one.

use super::account::Account;
use crate::api::id_in;
use crate::game::SavedGame;
use crate::key::{GameId, Key, Table};
use crate::rows::{Batch, Guard, Rows, Write, starting_with, value_of};
use crate::storage::Storage;
use gezi_json::{Json, Object};
use gezi_protocol::BoardId;
use gezi_rules::{Record, fingerprint};
use std::cell::{Cell, RefCell};

#[derive(Clone, Copy)]
pub enum Folder {
    /// The tickets that the server counts as unused, by ticket.
    Tickets,
    /// An [`Entry`] for each ranked game that is in a slot or can be brought back, by game.
    Games,
    /// A [`Submission`] for each game of which the server has yet to hear, by game.
    Outbox,
    /// A daily's one ticket, by board.
    DailyTickets,
    /// The id of the game that is a daily's ranked try, by board.
    DailyGames,
}

#[derive(Clone)]
pub struct Ticket {
    pub id: String,
    pub board: BoardId,
    pub record: Record,
    /// The game that has made a move on it. Until then, it can be dealt again or given back.
    pub game: Option<GameId>,
}

impl Ticket {
    pub fn from_json(json: Json) -> Option<Ticket> {
        Some(Ticket {
            id: id_in(json, "ticket")?,
            board: BoardId::parse(&json.get_string("board")?)?,
            record: Record::from_json(json.get("record")?.text()).ok()?,
            game: json.get_string("game").and_then(|id| GameId::parse(&id)),
        })
    }

    pub fn to_json(&self) -> String {
        let json = Object::new().string("ticket", &self.id).string("board", self.board.as_str());
        let json = self.game.iter().fold(json, |json, game| json.string("game", game));
        json.raw("record", &self.record.to_json()).finish()
    }

    pub fn is_free_for(&self, board: &BoardId) -> bool {
        self.game.is_none() && self.board == *board
    }
}

/// How a ranked game stands with the server.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub board: BoardId,
    /// A level needs none, and a daily's is looked up when it is sent.
    pub ticket: Option<String>,
    /// When it was made.
    pub time: u64,
    /// How many of its actions have been dealt with, and the highest score that was sent.
    pub queued: u64,
    pub score: u64,
    /// It has been queued at an end that no undo can take back.
    pub is_final: bool,
    pub rank: Option<u64>,
    /// The code with which the server refused it.
    pub refusal: Option<String>,
    /// It is in a slot on another device, and in none here. That device sends it.
    pub is_elsewhere: bool,
    /// The id by which the server knows a daily's try, if a merge has given the game another.
    pub played_as: Option<String>,
}

impl Entry {
    pub fn new(board: BoardId, ticket: Option<String>, time: u64) -> Entry {
        Entry {
            board,
            ticket,
            time,
            queued: 0,
            score: 0,
            is_final: false,
            rank: None,
            refusal: None,
            is_elsewhere: false,
            played_as: None,
        }
    }

    pub fn from_json(json: Json) -> Option<Entry> {
        Some(Entry {
            board: BoardId::parse(&json.get_string("board")?)?,
            ticket: json.get_string("ticket"),
            time: json.get_u64("time").unwrap_or(0),
            queued: json.get_u64("queued")?,
            score: json.get_u64("score").unwrap_or(0),
            is_final: json.get_bool("final") == Some(true),
            rank: json.get_u64("rank"),
            refusal: json.get_string("refusal"),
            is_elsewhere: json.get_bool("elsewhere") == Some(true),
            played_as: json.get_string("played_as"),
        })
    }

    pub fn json(&self) -> Object {
        let mut json = Object::new().string("board", self.board.as_str()).number("queued", self.queued);
        json = json.number("time", self.time).number("score", self.score).bool("final", self.is_final);
        for (name, value) in [("ticket", &self.ticket), ("refusal", &self.refusal), ("played_as", &self.played_as)] {
            json = value.iter().fold(json, |json, value| json.string(name, value));
        }
        if self.is_elsewhere {
            json = json.bool("elsewhere", true);
        }
        self.rank.iter().fold(json, |json, &rank| json.number("rank", rank))
    }
}

/// What the server has yet to hear of a game.
pub enum Submission {
    Score(Entry, String),
    /// The game will never be sent, so its ticket is to be given back.
    GiveBack(String),
    /// The game is the day's try, which no other device may now make.
    Claim(BoardId),
}

impl Submission {
    /// An entry with the `record` to send. Without one, it is about the entry's ticket.
    pub fn parse(row: &str) -> Option<Submission> {
        let json = Json::parse(row).ok()?;
        Some(match (Entry::from_json(json)?, json.get("record")) {
            (entry, Some(record)) => Submission::Score(entry, record.text().into()),
            (Entry { ticket: Some(ticket), .. }, None) => Submission::GiveBack(ticket),
            (entry, None) => Submission::Claim(entry.board),
        })
    }
}

pub struct Ledger {
    storage: Storage,
    pub account: Account,
    prefix: Key,
    rows: RefCell<Rows>,
    /// Counts this tab's changes, so that a reader can tell that what it read is out of date.
    pub revision: Cell<u32>,
    /// The player has signed out, so nothing more is written.
    pub is_closed: Cell<bool>,
    /// Its changes reach storage only through [`draft`](Self::draft).
    is_draft: bool,
}

impl Ledger {
    pub fn new(storage: &Storage, account: Account) -> Ledger {
        let (prefix, rows, revision, is_closed) =
            (Ledger::prefix_of(&account), Default::default(), Cell::new(0), Cell::new(false));
        Ledger { storage: storage.clone(), account, prefix, rows, revision, is_closed, is_draft: false }
    }

    pub fn prefix_of(account: &Account) -> Key {
        Table::Ranked.key(&fingerprint(&account.token)).and("/")
    }

    pub fn replace_rows(&self, rows: Rows) {
        self.rows.replace(rows);
    }

    fn key(&self, folder: Folder, name: &str) -> Key {
        self.prefix.and(["ticket/", "game/", "outbox/", "daily-ticket/", "daily-game/"][folder as usize]).and(name)
    }

    pub fn get(&self, folder: Folder, name: &str) -> Option<String> {
        value_of(&self.rows.borrow(), &self.key(folder, name)).map(String::from)
    }

    /// Names and values.
    pub fn all(&self, folder: Folder) -> Rows {
        let prefix = self.key(folder, "");
        starting_with(&self.rows.borrow(), &prefix)
            .iter()
            .map(|(key, row)| (key[prefix.len()..].into(), row.clone()))
            .collect()
    }

    pub fn tickets(&self) -> Vec<Ticket> {
        self.all(Folder::Tickets).iter().filter_map(|(_, row)| Ticket::from_json(Json::parse(row).ok()?)).collect()
    }

    pub fn entry(&self, game: &str) -> Option<Entry> {
        Entry::from_json(Json::parse(&self.get(Folder::Games, game)?).ok()?)
    }

    pub fn games(&self) -> Vec<GameId> {
        self.all(Folder::Games).iter().filter_map(|(id, _)| GameId::parse(id)).collect()
    }

    /// Changes rows, if the first of them is still as this copy has it. `None` removes a row.
    pub fn change(&self, changes: &[(Folder, &str, Option<String>)]) {
        let guard = changes.first().map(|(folder, name, _)| (self.key(*folder, name), self.get(*folder, name)));
        let write = |(folder, name, value): &(Folder, &str, Option<String>)| Write {
            key: self.key(*folder, name),
            line: None,
            value: value.clone(),
        };
        self.commit(guard, changes.iter().map(write).collect());
    }

    fn commit(&self, guard: Option<Guard>, writes: Vec<Write>) {
        if !self.is_closed.get() {
            let batch = Batch { guards: guard.into_iter().collect(), writes, has_moves: false };
            batch.overlay(&self.prefix, &mut self.rows.borrow_mut());
            self.revision.set(self.revision.get() + 1);
            if !self.is_draft {
                self.storage.commit(batch);
            }
        }
    }

    /// Adds to a batch what some work changes, guarded by the same rows. Once that is stored, the ledger must be read again.
    pub fn draft(&self, batch: &mut Batch, work: &dyn Fn(&Ledger)) {
        let (before, draft) =
            (self.rows.borrow().clone(), Ledger { is_draft: true, ..Ledger::new(&self.storage, self.account.clone()) });
        draft.replace_rows(before.clone());
        work(&draft);
        let after = draft.rows.take();
        for (key, _) in after.iter().chain(before.iter().filter(|(key, _)| value_of(&after, key).is_none())) {
            let [old, value] = [&before, &after].map(|rows| value_of(rows, key).map(String::from));
            if old != value {
                batch.guards.push((Key::stored(key), old));
                batch.writes.push(Write { key: Key::stored(key), line: None, value });
            }
        }
    }

    pub fn set_entry(&self, game: &str, entry: &Entry) {
        self.change(&[(Folder::Games, game, Some(entry.json().finish()))]);
    }

    /// Puts a game in the outbox as it stands, in place of an earlier state of it.
    pub fn queue(&self, mut entry: Entry, game: &SavedGame) {
        let (session, opening) = (game.session(), game.session().opening());
        entry.queued = session.cursor() as u64;
        entry.is_final = game.has_ended() && entry.ticket.is_none();
        // The server would take a lower score in place of the higher one from before an undo.
        if session.game().score() < entry.score {
            return self.set_entry(game.id(), &entry);
        }
        (entry.score, entry.rank) = (session.game().score(), None);
        // The `meta` has titles and times that are no business of the server's.
        let Ok(bare) = Record::new(opening.kind(), opening.setup(), opening.seed()) else { return };
        let submission = entry.json().raw("record", &bare.with_actions(session.record().actions()).to_json()).finish();
        self.change(&[
            (Folder::Games, game.id(), Some(entry.json().finish())),
            (Folder::Outbox, game.id(), Some(submission)),
        ]);
    }

    /// Takes a game of which nothing was sent out of the ranking, and gives its ticket back.
    pub fn withdraw(&self, entry: &Entry, game: &str) {
        let give_back = entry.ticket.is_some().then(|| (Folder::Outbox, game, Some(entry.json().finish())));
        self.change(&[(Folder::Games, game, None)].into_iter().chain(give_back).collect::<Vec<_>>());
    }
}
