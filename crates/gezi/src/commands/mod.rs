//! One file a command.

pub mod admin;
pub mod autoplay;
pub mod completions;
pub mod export;
pub mod generate;
pub mod levels;
pub mod optimize;
pub mod serve;
pub mod solve;
pub mod verify;

use std::hash::{BuildHasher, RandomState};

/// A seed that is short enough to type again.
fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
