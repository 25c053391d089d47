//! One file a command.

pub mod serve;
pub mod verify;
