//! Live rooms: the way in, the projector with the host's controls, and a player's screens.

pub mod door;
pub mod player;
pub mod projector;
mod refusal;
