//! What a player keeps from studying, in lists of notes that are exported, merged and synced, and the rules of its exercises.

pub mod accuracy;
pub mod authors;
pub mod bookmarks;
pub mod drills;
pub mod imported;
pub mod lesson;
mod lines;
pub mod lurd;
pub mod pulls;
pub mod reverse;
pub mod shortened;

pub use lines::directions;
