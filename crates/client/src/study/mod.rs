//! What a player keeps from studying, in lists of notes that are exported, merged and synced, and the rules of its exercises.

pub mod accuracy;
pub mod authors;
pub mod drills;
pub mod lesson;
mod lines;
pub mod pulls;
pub mod reverse;

pub use lines::directions;
