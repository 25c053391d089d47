//! JSON that is read in place and written straight to text.
//!
//! A general JSON crate would be a tenth of the page's first download, and a tree of values can
//! take a hundred times the memory of its text. A [`Json`] is only a checked slice of the text.

mod check;
mod read;
mod write;

pub use check::SyntaxError;
pub use read::Json;
pub use write::{Object, array, numbers, quote};
