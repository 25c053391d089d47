//! How every command writes a file: whole, or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::{TempDir, TempPath};

/// What SQLite adds to a database's name for its other files. It would take any file of such a name for its own.
const SQLITE_ENDINGS: [&str; 3] = ["-wal", "-shm", "-journal"];

/// A file that gets its name only once it is whole and on disk. Dropping it leaves nothing behind.
pub struct Draft {
    scratch: TempDir,
    target: PathBuf,
}

impl Draft {
    /// Starts the file that is to become `target`, whose folder must exist.
    pub fn of(target: &Path) -> io::Result<Self> {
        let name = target.to_string_lossy();
        if SQLITE_ENDINGS.iter().filter_map(|ending| name.strip_suffix(ending)).any(|base| Path::new(base).is_file()) {
            return Err(io::Error::other("SQLite keeps a part of a database under that name"));
        }
        let target = std::path::absolute(target)?;
        let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
        fs::metadata(folder)?;
        Ok(Draft { scratch: tempfile::Builder::new().prefix(".gezi-").tempdir_in(folder)?, target })
    }

    /// Where to write. Nothing is there at first.
    pub fn path(&self) -> PathBuf {
        self.scratch.path().join("draft")
    }

    /// Gives it its name, unless something has taken that meanwhile.
    pub fn keep(self) -> io::Result<()> {
        self.name(|draft, target| match TempPath::try_from_path(draft)?.persist_noclobber(target) {
            // Some file systems, as on memory sticks, have only the plain rename.
            Err(failed) if fs::symlink_metadata(target).is_err() => Ok(failed.path.persist(target)?),
            kept => Ok(kept?),
        })
    }

    /// Puts it in the place of a file that the caller knows to be Gezi's, with that file's permissions.
    pub fn replace(self) -> io::Result<()> {
        self.name(|draft, target| {
            fs::set_permissions(draft, fs::metadata(target)?.permissions())?;
            fs::rename(draft, target)
        })
    }

    fn name(self, rename: impl FnOnce(&Path, &Path) -> io::Result<()>) -> io::Result<()> {
        File::options().write(true).open(self.path())?.sync_all()?;
        rename(&self.path(), &self.target)?;
        // Not every system can flush a folder.
        let _ = self.target.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_appears_meanwhile_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("monday.db");
        let draft = Draft::of(&target).unwrap();
        fs::write(draft.path(), "ours").unwrap();
        fs::write(&target, "theirs").unwrap();
        assert_eq!(draft.keep().unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read_to_string(target).unwrap(), "theirs");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
