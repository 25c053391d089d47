//! The Sokoban levels that a player has made or brought in, and how far they have got with any level.
//!
//! | Row | Has a line for each |
//! |---|---|
//! | `doc/collections` | collection, named by its id |
//! | `doc/levels/ID` | level of that collection, named by its [`content_key`] |
//! | `doc/draft` | draft of the editor, named by its revision |
//! | `doc/study/NAME` | note from studying, such as a drill or a bookmark |
//!
//! An import removes nothing, so a backup brings back what was removed. [Sync](crate::sync) does pass a removal on.

pub mod bookmarks;
mod collection;
mod document;
mod drafts;
pub(crate) mod entries;
pub(crate) mod fields;
pub mod imported;
mod library;
pub mod lurd;
pub(crate) mod notebook;
mod progress;
pub mod shortened;

pub use collection::{Collection, Heading, Level, MINE, Solution, can_change, content_key, maps_id};
pub use drafts::StoredDraft;
pub use library::{IfTaken, Library, NotChanged, Saved};
pub use progress::{Progress, stars};

/// A document with all that either has. The order of the two does not matter, and merging twice adds nothing.
pub(crate) fn merge_document(name: &str, ours: &str, theirs: &str) -> String {
    if ours.is_empty() || theirs.is_empty() || ours == theirs {
        return ours.max(theirs).into();
    }
    let read = if name == drafts::DOCUMENT { drafts::lines_to_merge } else { document::read };
    document::write(&document::merge(read(ours), read(theirs)))
}
