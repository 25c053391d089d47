//! A *contest* is a thing to play for a rank: a preset, a daily or a level.

use std::fmt;

use gezi_rules::{GameKind, Preset, Record, RecordError, sokoban};

use crate::Date;

const DAILY: &str = "-daily-";
const MAX_ID_BYTES: usize = 64;

/// Whether a game is played in levels, which rank by moves and by pushes and not by score.
pub fn is_puzzle(game: &GameKind) -> bool {
    game == &sokoban::KIND
}

/// What a daily's players play, in a game that is no [puzzle](is_puzzle).
pub fn daily_opening(game: &'static GameKind, date: Date) -> Result<Record, RecordError> {
    Record::new(game, "{}", date.digits())
}

/// Whether a text could be one of our ids, and so is fit for an address, a query or a message.
pub fn is_plain_id(id: &str) -> bool {
    id.len() <= MAX_ID_BYTES && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// The id of a contest, which begins with its game's. A puzzle has two [boards](ContestId::boards), the rest one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ContestId(pub(crate) String);

impl ContestId {
    /// `None` if no contest could have this id.
    pub fn parse(id: &str) -> Option<ContestId> {
        (is_plain_id(id) && game_of(id).is_some()).then(|| ContestId(id.into()))
    }

    pub fn preset(game: &GameKind, preset: &Preset) -> ContestId {
        let dash = if preset.variant.is_empty() { "" } else { "-" };
        ContestId([game.id(), "-", preset.family, dash, preset.variant].concat())
    }

    /// `hash` is the [`fingerprint`](gezi_rules::fingerprint) of the canonical setup.
    pub fn host_preset(game: &GameKind, hash: &str) -> ContestId {
        ContestId([game.id(), "-host-", hash].concat())
    }

    /// `hash` is as for [`host_preset`](ContestId::host_preset).
    pub fn level(hash: &str) -> ContestId {
        ContestId(["sokoban-", hash].concat())
    }

    pub fn daily(game: &GameKind, date: Date) -> ContestId {
        ContestId([game.id(), DAILY, &date.digits().to_string()].concat())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn game(&self) -> &'static GameKind {
        game_of(&self.0).expect("an id begins with a game")
    }

    /// A daily's date.
    pub fn date(&self) -> Option<Date> {
        Date::from_digits(self.0.strip_prefix(self.game().id())?.strip_prefix(DAILY)?)
    }

    /// Whether it is one Sokoban level, daily or not.
    pub fn is_puzzle(&self) -> bool {
        is_puzzle(self.game())
    }

    /// Whether it is a puzzle and no daily. Such a one needs no ticket, and counts among the levels solved.
    pub fn is_level(&self) -> bool {
        self.is_puzzle() && self.date().is_none()
    }
}

impl fmt::Display for ContestId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub(crate) fn game_of(id: &str) -> Option<&'static GameKind> {
    GameKind::find(id.split('-').next()?)
}
