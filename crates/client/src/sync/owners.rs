//! Whose games these are, on a computer that several players share.

use crate::key::{Key, Table};
use crate::rows::{Batch, Write};
use crate::storage::{NotRead, NotStored, Storage};

/// Stands for whoever signed out before the owners were noted.
const SOMEBODY: &str = "0";
/// The notes with rooms' and the administrator's secrets, and with saves that wait.
const NOTES: [&str; 3] = ["room", "admin", "unsaved."];

/// Notes that a player is signed in here. If another's games may be among the ones here, it gives that one's name, which may be
/// empty. `key` is the row of the site's players.
pub async fn other_than(
    storage: &Storage,
    key: &Key,
    (id, name): (&str, &str),
    has_had_others: bool,
) -> Result<Option<String>, NotRead> {
    let row = storage.read_one(key).await?;
    let mut owners: Vec<(&str, &str)> =
        row.iter().flat_map(|row| row.lines()).filter_map(|line| line.split_once(' ')).collect();
    let mut writes = Vec::new();
    if owners.is_empty() && has_had_others {
        owners.push((SOMEBODY, ""));
        writes.push(Write::line(key, SOMEBODY, Some(String::new())));
    }
    let other = owners.iter().rfind(|owner| owner.0 != id).map(|owner| owner.1.to_string());
    if other.is_some() && !has_anything(storage).await? {
        make_sole(storage, key, (id, name));
        return Ok(None);
    }
    if !owners.contains(&(id, name)) {
        writes.push(Write::line(key, id, Some(name.into())));
        storage.commit(Batch::of(writes));
    }
    Ok(other)
}

/// All that is here is this player's from now on.
pub fn make_sole(storage: &Storage, key: &Key, (id, name): (&str, &str)) {
    storage.commit(Batch::of(vec![Write::put(key.clone(), [id, " ", name, "\n"].concat())]));
}

async fn has_anything(storage: &Storage) -> Result<bool, NotRead> {
    for table in [Table::Unfinished, Table::Document, Table::Results] {
        if !storage.read(&table.key("")).await?.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Removes every game and level, and what was known of their sync, so that no other device takes them for deleted.
pub async fn clear(storage: &Storage) -> Result<(), NotStored> {
    storage.settled().await;
    let mut batch = Batch::default();
    for (key, row) in storage.read(&Key::stored("")).await.map_err(|NotRead| NotStored::NoRoom)? {
        let key = Key::stored(&key);
        // Other tabs hear of guarded rows, and so let go of their games.
        batch.guards.extend((key.is_in(Table::Slot) || key.is_in(Table::Sync)).then(|| (key.clone(), Some(row))));
        batch.writes.extend((!key.is_in(Table::Ranked)).then(|| Write::remove(key)));
    }
    storage.commit_now(batch).await?;
    NOTES.iter().flat_map(|start| storage.notes().names_starting(start)).for_each(|name| storage.notes().remove(&name));
    Ok(())
}
