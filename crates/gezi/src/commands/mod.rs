//! One file a command.

pub mod export;
pub mod generate;
pub mod levels;
pub mod serve;
pub mod solve;
pub mod verify;
