//! What the page and the server must agree on about leaderboards.
//!
//! A *contest* is a thing to play: a preset, a daily or a level. Its id is also its board's, except in a game
//! [with levels](has_levels), where it has two boards that end in [`BY_MOVES`] and [`BY_PUSHES`].

use crate::{GameKind, Preset, Record, RecordError, sokoban};

/// The board of the levels solved, which no contest has to itself.
pub const SOLVED: &str = "sokoban-solved";
pub const BY_MOVES: &str = "-moves";
pub const BY_PUSHES: &str = "-pushes";
const DAILY: &str = "-daily-";

pub fn has_levels(game: &GameKind) -> bool {
    game == &sokoban::KIND
}

pub fn preset(game: &GameKind, preset: &Preset) -> String {
    [game.id(), "-", preset.family, if preset.variant.is_empty() { "" } else { "-" }, preset.variant].concat()
}

/// `hash` is the [`fingerprint`](crate::fingerprint) of the canonical setup.
pub fn host_preset(game: &GameKind, hash: &str) -> String {
    [game.id(), "-host-", hash].concat()
}

/// `hash` is as for [`host_preset`].
pub fn level(hash: &str) -> String {
    ["sokoban-", hash].concat()
}

/// `date` is its digits, as in 20270131.
pub fn daily(game: &GameKind, date: u64) -> String {
    [game.id(), DAILY, &date.to_string()].concat()
}

/// What a daily's players play, in a game without levels.
pub fn daily_opening(game: &'static GameKind, date: u64) -> Result<Record, RecordError> {
    Record::new(game, "{}", date)
}

/// The game that a contest's or a board's id names.
pub fn game(id: &str) -> Option<&'static GameKind> {
    GameKind::find(id.split('-').next()?)
}

/// What stands for the date in the id of a daily or of one of its boards. It may be no date.
pub fn date(id: &str) -> Option<&str> {
    Some(stem(id).unwrap_or(id).split_once(DAILY)?.1)
}

/// The contest of a board by moves or by pushes.
pub fn stem(board: &str) -> Option<&str> {
    board.strip_suffix(BY_MOVES).or_else(|| board.strip_suffix(BY_PUSHES))
}
