//! One file a command.

pub mod export;
pub mod serve;
pub mod verify;
