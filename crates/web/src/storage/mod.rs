//! Everything that outlives the page, as rows of text in IndexedDB.
//!
//! A change is a [`Batch`] that waits in a queue until the database has taken it. Reads see the
//! queue too, so where storage is blocked or full the page still works for as long as it is open.

mod batch;
mod database;
pub mod export;
pub mod import;
pub mod outcome;
mod queue;
mod rows;
pub mod saved_game;
pub mod slot;
pub mod trouble;

pub use batch::{Batch, Rows, Write};
pub use queue::{commit, commit_now, open, read, read_one, rescue, try_read};
pub use rows::{CURRENT_PREFIX, DOCUMENT_PREFIX, starting_with, value_of};

/// A name that no other game or revision has.
pub fn new_id() -> String {
    format!("{:016x}", crate::browser::random())
}
