//! Writing files. A command looks at what is there first, and replaces only what it knows for its own.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use gezi_server::Draft;

use crate::outcome::Failure;

/// No export writes a larger file, so a larger one is somebody else's.
const MAX_FILE_BYTES: u64 = 1 << 30;

pub enum Found {
    Nothing,
    File(Vec<u8>),
    /// A folder, a link or something else that no export makes.
    Other,
}

pub fn look_at(path: &Path) -> Result<Found, Failure> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_file() && found.len() <= MAX_FILE_BYTES => fs::read(path).map(Found::File),
        Ok(_) => Ok(Found::Other),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Found::Nothing),
        Err(error) => Err(error),
    }
    .map_err(cannot_write(path))
}

/// Writes a new file, or replaces one whose content `is_ours`. A reader sees the old content or the new, never a part.
pub fn write(path: &Path, bytes: &[u8], is_ours: impl FnOnce(&[u8]) -> bool) -> Result<(), Failure> {
    let finish = match look_at(path)? {
        Found::Nothing => Draft::keep,
        Found::File(old) if is_ours(&old) => Draft::replace,
        _ => return Err(in_the_way(path)),
    };
    let written = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let draft = Draft::of(path)?;
        fs::write(draft.path(), bytes)?;
        finish(draft)
    };
    written().map_err(cannot_write(path))
}

pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::CannotRun(format!("cannot write {}: {error}", path.display()))
}

pub fn in_the_way(path: &Path) -> Failure {
    Failure::WrongInput(format!(
        "{} is in the way: no export wrote it, or it has been changed since. Nothing was written.\n\
         Move it, or export to another place.",
        path.display()
    ))
}

/// Past `ulimit -f`, a write then fails like one to a full disk, where the signal would end the process.
pub fn survive_the_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}
