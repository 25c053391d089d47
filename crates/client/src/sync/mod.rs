//! A player's games and levels as *items*, which the server keeps for the player's other devices.
//!
//! The server only stores items by name, and takes new ones only from a device that has all of its own. So a device first
//! merges what is there, and then sends what it has changed. Its [`Book`] says how each item looked when it last agreed with
//! the server, which tells a change here from a change elsewhere without any clock.
//!
//! | Item | Holds |
//! |---|---|
//! | `game/ID` | A game as an export has it, and its `rank` if it is ranked |
//! | `doc/NAME/ENTRY` | One line of a document, or that it was deleted |
//! | `current/GAME` | The setup that was last chosen |

mod book;
mod choices;
mod documents;
mod incoming;
mod inventory;
mod outgoing;
pub mod owners;

pub use book::Book;
pub use incoming::{Arrival, receive};
pub use outgoing::{Plan, Ranks};

use crate::storage::Storage;

/// After working for so long, a sync lets the page draw.
const BUSY_MS: u64 = 12;

/// A hash of how something looks. 0 stands for something that is not there.
type Stamp = u64;

fn stamp(text: &str) -> Stamp {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)) | 1
}

/// Lets the page draw between two steps that are each long.
pub async fn breathe(storage: &Storage) {
    storage.clock().sleep(0).await;
}

/// Breaks long work up.
struct Pace<'a>(&'a Storage, u64);

impl<'a> Pace<'a> {
    fn new(storage: &'a Storage) -> Self {
        Pace(storage, storage.clock().now())
    }

    async fn rest(&mut self) {
        if self.0.clock().now() - self.1 > BUSY_MS {
            breathe(self.0).await;
            self.1 = self.0.clock().now();
        }
    }
}
