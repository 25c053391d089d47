//! Games on their way out of this browser or into it. Whatever comes in, from a file, another device or a tab that went its own way,
//! goes through one merge.

mod entry;
mod export;
mod import;
mod merge;
mod unmerged;

pub(crate) use entry::{Place, describe, read_game};
pub use export::{FORMAT, export, export_rows};
pub use import::{ImportError, Imported, MAX_BYTES, import};
pub(crate) use merge::{Merge, Received, Since};
pub use unmerged::take_in_unmerged;
