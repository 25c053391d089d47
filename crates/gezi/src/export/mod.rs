//! Writes the site out. A file is replaced or removed only if it is exactly as an export left it.

pub mod folder;
pub mod single_file;
