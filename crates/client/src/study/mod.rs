//! What a player keeps from studying. Each kind is a list of notes that is exported, merged and synced.

pub mod imported;
pub mod lurd;
pub mod shortened;
