//! Writes the site out. A file is replaced or removed only if it is exactly as an export left it.

pub mod folder;
pub mod single_file;

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::outcome::Failure;

/// No export writes a larger file, so a larger one is somebody else's.
const MAX_FILE_BYTES: u64 = 1 << 30;

enum Found {
    Nothing,
    File(Vec<u8>),
    /// A folder, a link or something else that no export makes.
    Other,
}

fn look_at(path: &Path) -> Result<Found, Failure> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_file() && found.len() <= MAX_FILE_BYTES => fs::read(path).map(Found::File),
        Ok(_) => Ok(Found::Other),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Found::Nothing),
        Err(error) => Err(error),
    }
    .map_err(cannot_write(path))
}

/// A server that is reading the file sees the old content or the new, never a part.
fn replace(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let draft = folder.join(format!(".gezi-{}.part", std::process::id()));
    fs::create_dir_all(folder).map_err(cannot_write(folder))?;
    let mut file = fs::File::create_new(&draft).map_err(cannot_write(path))?;
    let written = file.write_all(bytes);
    drop(file);
    written
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
        .map_err(cannot_write(path))
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::CannotRun(format!("cannot write {}: {error}", path.display()))
}

fn in_the_way(path: &Path) -> Failure {
    Failure::WrongInput(format!(
        "{} is in the way: no export wrote it, or it has been changed since. Nothing was written.\n\
         Move it, or export to another place.",
        path.display()
    ))
}
