//! The names of things, and the keys of the rows that hold them.

use gezi_protocol::Date;
use gezi_rules::{GameKind, Session, fingerprint};

macro_rules! names {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(String);

        impl std::ops::Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }
    )*};
}

names! {
    /// Sixteen hexadecimal digits.
    GameId;
    /// A game and the hash of a setup, as in `2048/0123456789abcdef`. Best scores go by it.
    SetupKey;
    /// Names the slot of a setup, a daily, a link or a copy.
    SlotName;
    /// A row's key, or the start of several.
    Key;
}

impl GameId {
    pub fn parse(text: &str) -> Option<GameId> {
        (text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit())).then(|| GameId(text.into()))
    }

    /// The id that is always made from this text.
    pub fn derived_from(text: &str) -> GameId {
        GameId(fingerprint(text))
    }
}

impl SetupKey {
    pub fn of(session: &Session) -> SetupKey {
        SetupKey::new(session.kind(), &fingerprint(&session.game().canonical_setup()))
    }

    pub fn new(kind: &GameKind, hash: &str) -> SetupKey {
        SetupKey([kind.id(), "/", hash].concat())
    }

    /// The setup in a key that [`Key::results`] or [`Key::unfinished`] made.
    pub(crate) fn in_key(key: &str) -> Option<SetupKey> {
        let mut parts = key.split('/').skip(1);
        Some(SetupKey::new(GameKind::find(parts.next()?)?, parts.next()?))
    }
}

impl SlotName {
    const MAX_BYTES: usize = 100;

    pub fn parse(text: &str) -> Option<SlotName> {
        (text.len() <= SlotName::MAX_BYTES).then(|| SlotName(text.into()))
    }

    pub fn own(setup: &SetupKey) -> SlotName {
        SlotName(setup.0.clone())
    }

    pub fn daily(kind: &GameKind, date: Date) -> SlotName {
        SlotName(["daily/", kind.id(), "/", &date.digits().to_string()].concat())
    }

    pub fn link(name: &str) -> SlotName {
        SlotName(["link/", name].concat())
    }

    pub fn date(&self) -> Option<Date> {
        Date::from_digits(self.strip_prefix("daily/")?.split_once('/')?.1)
    }

    /// What follows `#/branch/` in the address of a link's or a copy's slot.
    pub fn link_name(&self) -> Option<&str> {
        self.strip_prefix("link/")
    }
}

/// What a row under a game's head holds.
#[derive(Debug, PartialEq)]
pub(crate) enum GameRow {
    Block(usize),
    Clock,
    Reviewed,
    /// A later version's, perhaps.
    Unknown,
}

impl GameRow {
    /// `name` is what follows the head's key and a slash.
    pub fn named(name: &str) -> GameRow {
        match name {
            "clock" => GameRow::Clock,
            "reviewed" => GameRow::Reviewed,
            _ if name.len() == 4 && name.bytes().all(|byte| byte.is_ascii_digit()) => {
                name.parse().map_or(GameRow::Unknown, GameRow::Block)
            }
            _ => GameRow::Unknown,
        }
    }
}

/// The kinds of row, by the start of their keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Table {
    /// Copies of what could not be read.
    Aside,
    /// For each game, a record with the setup that was last chosen.
    Current,
    /// What the player has made or brought in. Each row is a list of lines, named by their first words.
    Document,
    Game,
    Ranked,
    Results,
    Slot,
    /// What this browser and a server last agreed on.
    Sync,
    Unfinished,
    /// Saves that another tab got ahead of.
    Unmerged,
}

impl Table {
    pub fn prefix(self) -> &'static str {
        match self {
            Table::Aside => "aside/",
            Table::Current => "current/",
            Table::Document => "doc/",
            Table::Game => "game/",
            Table::Ranked => "ranked/",
            Table::Results => "results/",
            Table::Slot => "slot/",
            Table::Sync => "sync/",
            Table::Unfinished => "unfinished/",
            Table::Unmerged => "unmerged/",
        }
    }

    /// The key of the row with this name, or the start of the keys of those whose names start with it.
    pub fn key(self, name: &str) -> Key {
        Key([self.prefix(), name].concat())
    }

    /// A key's name, if it is one of this table's.
    pub fn name_in(self, key: &str) -> Option<&str> {
        key.strip_prefix(self.prefix())
    }
}

impl Key {
    /// A key as storage or another tab gave it.
    pub fn stored(key: &str) -> Key {
        Key(key.into())
    }

    pub fn is_in(&self, table: Table) -> bool {
        table.name_in(self).is_some()
    }

    pub(crate) fn and(&self, more: &str) -> Key {
        Key([self, more].concat())
    }

    pub(crate) fn game(id: &GameId) -> Key {
        Table::Game.key(id)
    }

    pub(crate) fn block(id: &GameId, number: usize) -> Key {
        Key::game(id).and(&format!("/{number:04}"))
    }

    pub(crate) fn clock(id: &GameId) -> Key {
        Key::game(id).and("/clock")
    }

    pub(crate) fn reviewed(id: &GameId) -> Key {
        Key::game(id).and("/reviewed")
    }

    pub(crate) fn slot(name: &SlotName) -> Key {
        Table::Slot.key(name)
    }

    pub(crate) fn current(kind: &GameKind) -> Key {
        Table::Current.key(kind.id())
    }

    pub(crate) fn results(setup: &SetupKey) -> Key {
        Table::Results.key(setup)
    }

    pub(crate) fn unfinished(setup: &SetupKey, id: &GameId) -> Key {
        Table::Unfinished.key(setup).and("/").and(id)
    }
}
