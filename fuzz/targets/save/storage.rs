//! The page's own storage code, without the database under it.

#[path = "../../../crates/web/src/storage/batch.rs"]
mod batch;
#[path = "../../../crates/web/src/storage/export.rs"]
pub mod export;
#[path = "../../../crates/web/src/storage/import.rs"]
pub mod import;
#[path = "../../../crates/web/src/storage/outcome.rs"]
pub mod outcome;
#[path = "../../../crates/web/src/storage/rows.rs"]
mod rows;
#[path = "../../../crates/web/src/storage/saved_game.rs"]
pub mod saved_game;
#[path = "../../../crates/web/src/storage/slot.rs"]
pub mod slot;

use crate::page::{commit, new_id, read, read_one, trouble, try_read};
pub use batch::{Batch, Rows, Write};
pub use rows::{CURRENT_PREFIX, DOCUMENT_PREFIX, starting_with, value_of};
