//! The analysis board: any position, with the coach's outlook for each move.

pub mod address;
mod position;
