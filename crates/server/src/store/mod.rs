//! What is kept, a file for each kind of thing. Every function runs inside a transaction.

mod blocks;
pub mod links;
pub mod locks;
pub mod pairings;
pub mod players;
pub mod ranking;
pub mod rooms;
pub mod scores;
pub mod sessions;
pub mod standings;
pub mod sync;
pub mod tickets;
pub mod zone;
