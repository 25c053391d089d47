//! The rules of 2048, Snake and Sokoban. No I/O, clock or browser.
//!
//! A game is a pure function of its [`Record`]: a setup, a seed and the player's actions. A
//! [`Session`] replays a record and plays on from it.
//!
//! ```
//! use gezi_rules::{Action, Direction, Record, Session, Status};
//!
//! let record = Record::from_json(r#"{"v":1,"game":"snake","seed":"1","actions":"13R"}"#)?;
//! let mut session = Session::replay(&record)?;
//! session.play(Action::Go(Direction::Right))?;
//! assert_eq!(session.game().status(), Status::Over);
//! assert_eq!(session.record().actions(), "14R");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Items that these docs do not show serve Gezi's own page and server, and may change in any release.

#![warn(missing_docs)]

mod chance;
mod error;
mod fields;
mod game;
mod grid;
mod link;
mod notation;
mod record;
mod session;
pub mod snake;
pub mod sokoban;
pub mod twenty48;

pub use error::{Illegal, Problem, RecordError};
pub use game::{Action, Effect, Game, GameKind, Preset, Status};
pub use gezi_json::SyntaxError;
pub use grid::{Cell, Direction, Grid};
pub use record::{MAX_ACTIONS, MAX_JSON_BYTES, Record};
pub use session::{Session, Step};

/// Every game that a record can name.
pub static GAMES: &[&GameKind] = &[&twenty48::KIND, &snake::KIND, &sokoban::KIND];

/// A short, stable name for a text: its 64-bit FNV-1a hash in hex. Stored keys and the ids of leaderboards hold that of
/// a [`Game::canonical_setup`].
///
/// ```
/// assert_eq!(gezi_rules::fingerprint("foobar"), "85944171f73967e8");
/// ```
pub fn fingerprint(text: &str) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}
