//! A player's games and levels, and all that can happen to them: starting, moving, help, ending, replacing, resuming,
//! ranking and merging. There is no DOM here and no word for the player. Storage, the clock and the network come in through
//! the traits of [`platform`], so every rule below is tested natively.
//!
//! 1. A game with a move in it can be reached from a screen.
//! 2. A best score or a star, once shown, is never taken back. One that was reached before help stands.
//! 3. A copy of a helped game is helped, however it is restarted.
//! 4. What a game says while it is played is what happens at its end, or the player is told at once why not. A ranked game
//!    that is replaced, by any route, is sent once.
//! 5. Merging gives the same games and levels in either order, and twice is once.
//! 6. A failed read is never taken for "nothing there". A write that fails holds up no other.
//!
//! The page makes one [`Client`], and opens an [`ActiveGame`] at a [`StartingPoint`] for its play screen.

mod active;
pub mod admin;
mod api;
mod client;
pub mod days;
mod event;
#[cfg(feature = "fake")]
pub mod fake;
mod game;
pub mod history;
mod key;
pub mod levels;
pub mod overview;
pub mod platform;
mod queue;
mod rank;
pub mod ranked;
pub mod room;
pub mod rows;
pub mod share;
mod slot;
mod start;
mod statistics;
mod storage;
pub mod study;
mod sync;
pub mod transfer;

pub use active::{ActiveGame, News};
pub use client::{Client, Wish};
pub use event::{Event, Health};
pub use game::{Marks, Outcome, Podium, Results, SavedGame, achievement};
pub use key::{GameId, Key, SetupKey, SlotName, Table};
pub use rank::{RankStatus, WhyUnranked};
pub use start::{Origin, StartingPoint};
pub use statistics::Statistics;
pub use storage::{NotRead, NotStored, Storage};
