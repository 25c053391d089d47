//! What the page, its worker and the server must agree on.
//!
//! This crate is part of the page's first download, so it has no serde and no calendar library.

mod board;
mod contest;
mod date;
pub mod worker;

pub use board::{BoardId, Measure};
pub use contest::{ContestId, daily_opening, is_plain_id, is_puzzle};
pub use date::Date;
