//! Builds Gezi's site: finds a WebAssembly toolchain, compiles the page, and names each file after its content.
//!
//! This crate is internal to `gezi`'s build script and `cargo xtask`, and any release may change its items.

mod bindings;
mod compile;
mod file;
mod minify;
mod panic_data;
mod panics;
mod site;
mod split;
mod toolchain;

use std::io;
use std::path::{Path, PathBuf};

pub use compile::Workspace;
pub use file::File;
pub use site::Site;
pub use toolchain::{Search, Toolchain, WASM_TARGET};

/// Why the site could not be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No toolchain has the WebAssembly target. The text says what to run.
    #[error("{0}")]
    NoToolchain(String),
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("{0}")]
    Build(String),
}

/// For `map_err`: attaches the path to an I/O error.
fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Io { path: path.to_owned(), source }
}
