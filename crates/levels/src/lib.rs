//! Gezi's own Sokoban levels and, with the `files` feature, other people's level files.
//!
//! Items that these docs do not show serve Gezi's own page and program, and may change in any release.

#![warn(missing_docs)]

mod campaign;
mod daily;
#[cfg(feature = "files")]
pub mod files;
mod move_label;
pub mod numeric;
mod run_length;

pub use campaign::{Chapter, Level, campaign, campaign_solution, chapters, showpiece_solution, showpieces};
pub use daily::{daily, daily_solution};
#[doc(hidden)]
pub use move_label::pasted_moves;
pub use run_length::{MovesError, read_moves};

/// The largest level file that is read.
pub const MAX_FILE_BYTES: usize = 32 << 20;
