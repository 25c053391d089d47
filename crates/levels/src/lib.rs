//! Gezi's own Sokoban levels.

#![warn(missing_docs)]

mod campaign;

pub use campaign::{Level, campaign};
