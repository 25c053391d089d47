//! What the client tells the page without being asked.

use crate::key::Key;

/// Each event comes from a task of its own, never from inside a call to the client.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A row was changed by something other than the screen that shows it, such as another tab.
    Changed(Key),
    /// Tickets, verdicts or the account have changed.
    RanksChanged,
    /// The server no longer knows the player's token.
    SignedOut,
    /// [`Client::health`](crate::Client::health) has changed.
    Health(Health),
    /// Rows could not be understood, and a copy of them was kept.
    SetAside,
    /// Two tabs went different ways in one game. Call [`take_in_unmerged`](crate::transfer::take_in_unmerged).
    Unmerged,
    /// The cause of a failure, for the console.
    Failed(String),
}

/// How storage is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Health {
    #[default]
    Fine,
    /// Storage has not answered for some seconds.
    Slow,
    /// Storage is blocked or full. What is played lasts while the page is open, and is saved if room comes.
    NotSaving,
}
