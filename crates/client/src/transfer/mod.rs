//! Games on their way out of this browser or into it. Whatever comes in, from a file or from a tab that went its own way,
//! goes through one merge.

mod export;
mod import;
mod merge;
mod unmerged;

pub use export::{FORMAT, export, export_rows};
pub use import::{ImportError, Imported, MAX_BYTES, import};
pub use unmerged::take_in_unmerged;
