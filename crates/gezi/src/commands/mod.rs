//! One file a command.

pub mod export;
pub mod levels;
pub mod serve;
pub mod verify;
