//! How a game stands with the leaderboards. The ranked flow itself is behind a trait, so that the page can fetch it only
//! for a player who has joined.

use crate::game::SavedGame;
use crate::start::StartingPoint;
use gezi_protocol::Date;
use gezi_rules::Session;
use std::any::Any;

/// ```text
/// Ranked ─ ends ─► Waiting ─ verdict ─► Accepted ─ is undone, goes on ─► Ranked
///    │                │
///    └ help, refusal ─┴─► Unranked(why)         any ─ token refused ─► SignedOut
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum RankStatus {
    /// The player has not joined, or their tickets have not been read yet.
    Unknown,
    /// It will be sent when it ends or is replaced.
    Ranked,
    /// It has ended, and the server has yet to answer.
    Waiting {
        /// An attempt to reach the server has failed.
        is_stalled: bool,
    },
    /// With the rank of the player's best, unless the host has hidden it.
    Accepted(Option<u64>),
    Unranked(WhyUnranked),
    /// The server no longer knows the player.
    SignedOut,
}

#[derive(Clone, Debug, PartialEq)]
pub enum WhyUnranked {
    /// Custom rules, a link, a copy, or a level of the player's own.
    NoBoard,
    /// It began before the player joined or while the server was away, or it has lost its ticket since.
    NoTicket,
    Assisted,
    /// Only a daily's first try counts, on whichever device.
    DailySpent,
    /// The `code` of the server's refusal.
    Refused(String),
}

/// A game on the play screen, as the ranked flow sees it.
pub(crate) struct InPlay<'a> {
    pub start: &'a StartingPoint,
    pub game: &'a SavedGame,
    /// It had no moves when it came to the screen. What lay there may be the work of whoever sat here before.
    pub began_here: bool,
    /// It has been played since.
    pub has_moved: bool,
    /// The player's date when they opened its slot.
    pub opened_on: Date,
}

pub(crate) trait Ranker: Any {
    /// The player has turned to a slot, so its tickets are wanted and should be checked.
    fn attend(&self, start: &StartingPoint);
    /// A game on a ticket, to play in place of this one. An untouched game that is on one already gets `None`, unless `is_leaving`.
    fn deal(&self, playing: &InPlay, is_leaving: bool) -> Option<Session>;
    /// The ranks have changed, or else the game has, and is about to be saved.
    fn follow(&self, playing: &InPlay, has_changed: bool);
    /// A saved game has ended, had help or left its slot.
    fn settle(&self);
    /// The player has changed their levels.
    fn note_change(&self);
    /// Another tab has changed the account, the tickets or the outbox.
    fn hear(&self);
    fn status(&self, playing: &InPlay) -> RankStatus;
}
