//! What a player keeps from studying. Each kind is a list of notes that is exported, merged and synced.

pub mod bookmarks;
pub mod imported;
mod lines;
pub mod lurd;
pub mod pulls;
pub mod reverse;
pub mod shortened;

pub use lines::directions;
