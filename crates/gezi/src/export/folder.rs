//! The site as a folder for any file server.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use gezi_server::{SiteFile, digest};

use crate::outcome::Failure;
use crate::own_file::{self, Found, cannot_write, in_the_way, look_at};

/// Lists what was written: after its first line, a digest and a path on each.
const LEDGER: &str = ".gezi-export";
const LEDGER_TITLE: &str = "Written by gezi export, which replaces or removes only these files.\n";

/// (path, digest)
type Ledger = BTreeSet<(String, String)>;

pub fn write(root: &Path, files: &[SiteFile]) -> Result<(), Failure> {
    let earlier = read_ledger(root)?;
    let is_ours = |path: &str, bytes: &[u8]| earlier.contains(&(path.into(), digest(bytes)));
    let mut changed = Vec::new();
    let mut ledger = Ledger::new();
    for file in files {
        if let Some(obstacle) = not_a_folder(root, file.path) {
            return Err(in_the_way(&obstacle));
        }
        let path = root.join(file.path);
        match look_at(&path)? {
            // The same content from elsewhere stays somebody else's.
            Found::File(bytes) if bytes == file.plain && !is_ours(file.path, &bytes) => continue,
            Found::File(bytes) if bytes == file.plain => {}
            Found::File(bytes) if is_ours(file.path, &bytes) => changed.push(file),
            Found::Nothing => changed.push(file),
            _ => return Err(in_the_way(&path)),
        }
        ledger.insert((file.path.into(), digest(file.plain)));
    }
    // With both builds listed, an export that is cut short can be run again.
    write_ledger(root, &earlier.union(&ledger).cloned().collect())?;
    changed
        .iter()
        .try_for_each(|file| own_file::write(&root.join(file.path), file.plain, |old| is_ours(file.path, old)))?;
    for (name, _) in earlier.iter().filter(|(name, _)| files.iter().all(|file| file.path != name)) {
        let path = root.join(name);
        if not_a_folder(root, name).is_none() && matches!(look_at(&path)?, Found::File(bytes) if is_ours(name, &bytes))
        {
            fs::remove_file(&path).map_err(cannot_write(&path))?;
        }
    }
    write_ledger(root, &ledger)
}

/// A file or a link that stands where `name` needs a folder. A link could lead out of `root`.
fn not_a_folder(root: &Path, name: &str) -> Option<PathBuf> {
    let mut folders = name.match_indices('/').map(|(end, _)| root.join(&name[..end]));
    folders.find(|folder| fs::symlink_metadata(folder).is_ok_and(|found| !found.is_dir()))
}

fn is_ledger(bytes: &[u8]) -> bool {
    bytes.starts_with(LEDGER_TITLE.trim_end().as_bytes())
}

fn read_ledger(root: &Path) -> Result<Ledger, Failure> {
    let path = root.join(LEDGER);
    let text = match look_at(&path)? {
        Found::Nothing => return Ok(Ledger::new()),
        Found::File(bytes) if is_ledger(&bytes) => String::from_utf8_lossy(&bytes).into_owned(),
        _ => return Err(in_the_way(&path)),
    };
    let stays_inside = |name: &str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let entries = text.lines().skip(1).filter_map(|line| line.split_once(' ')).filter(|(_, name)| stays_inside(name));
    Ok(entries.map(|(digest, name)| (name.into(), digest.into())).collect())
}

fn write_ledger(root: &Path, ledger: &Ledger) -> Result<(), Failure> {
    let lines = ledger.iter().map(|(name, digest)| format!("{digest} {name}\n"));
    let text: String = std::iter::once(LEDGER_TITLE.into()).chain(lines).collect();
    own_file::write(&root.join(LEDGER), text.as_bytes(), is_ledger)
}
