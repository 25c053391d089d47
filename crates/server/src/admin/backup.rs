//! A backup is a SQLite database, whichever kind it was made from.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use super::{AdminError, Result};
use crate::Draft;
use crate::db::{self, Access, Database, DatabaseError, Dialect, IfMissing, Sql, TABLES, Text, ids};
use crate::store::{links, pairings};

pub fn write(source: &mut dyn Sql, file: &Path) -> Result<()> {
    if !is_free(file) {
        let file = file.display();
        return Err(AdminError::Refused(format!("{file} or its -wal file is in the way: a backup overwrites nothing")));
    }
    let cannot = |error| DatabaseError(format!("cannot write the backup {}: {error}", file.display()));
    Ok(write_new(source, file).map_err(cannot)?)
}

/// SQLite would lay a log that another database has left behind over the new one.
fn is_free(file: &Path) -> bool {
    ["", "-wal", "-journal"].iter().all(|ending| {
        let mut name = file.as_os_str().to_owned();
        name.push(ending);
        fs::symlink_metadata(name).is_err()
    })
}

fn write_new(source: &mut dyn Sql, file: &Path) -> db::Result<()> {
    let draft = Draft::of(file)?;
    if source.dialect() == Dialect::Sqlite {
        source.run("VACUUM INTO $1", &[Text(&draft.path().to_string_lossy())])?;
        // A code that is spent after the backup must not work once more after a restore.
        pairings::end_all(&mut *Database::sqlite(draft.path()).connect(IfMissing::Fail)?)?;
    } else {
        let mut target = Database::sqlite(draft.path()).open(IfMissing::Create)?;
        target.transaction(Access::Write, |target| copy(source, target))?;
        target.script("PRAGMA journal_mode = DELETE")?;
    }
    Ok(draft.keep()?)
}

pub fn restore(file: &Path, database: &Database) -> Result<()> {
    // A backup from an older version is migrated, and that must not change the backup itself.
    let cannot = |error: DatabaseError| DatabaseError(format!("cannot restore {}: {error}", file.display()));
    let scratch = tempfile::tempdir().map_err(|error| cannot(error.into()))?;
    let working_copy = scratch.path().join("backup");
    let mut backup = Database::sqlite(file).connect(IfMissing::Fail)?;
    backup.run("VACUUM INTO $1", &[Text(&working_copy.to_string_lossy())]).map_err(cannot)?;
    let mut source = Database::sqlite(working_copy).open(IfMissing::Fail).map_err(cannot)?;
    skip_lost_ids(&mut *source).map_err(cannot)?;
    // A link that was revoked after the backup must not come back with it.
    links::revoke_all(&mut *source).map_err(cannot)?;
    if let Some(new) = database.file().filter(|file| is_free(file)) {
        new.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| database.blame(error.into()))?;
        return Ok(write_new(&mut *source, new).map_err(|error| cannot(database.blame(error)))?);
    }
    let was_empty = database.open(IfMissing::Create)?.transaction(Access::Write, |target| {
        let anybody = "SELECT id FROM players UNION ALL SELECT id FROM rooms LIMIT 1";
        let is_empty = target.one(anybody, &[], |_| Ok(()))?.is_none();
        if is_empty { copy(&mut *source, target).map(|()| true) } else { Ok(false) }
    });
    if was_empty.map_err(cannot)? {
        Ok(())
    } else {
        Err(AdminError::Refused(format!("{database} has players already, or rooms: restore into a new database")))
    }
}

/// Links to players and scores from after the backup are still about. No server gives an id every millisecond for long, so
/// ids that go on from the clock lie beyond all of those, also after an earlier restore.
fn skip_lost_ids(sql: &mut dyn Sql) -> db::Result<()> {
    let clock = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as i64);
    for (table, _) in TABLES.into_iter().filter(|(_, has_id)| *has_id) {
        ids::continue_after(sql, table, clock)?;
    }
    Ok(())
}

fn copy(source: &mut dyn Sql, target: &mut dyn Sql) -> db::Result<()> {
    source.transaction(Access::Read, |source| {
        for (table, has_id) in TABLES {
            // A server that already runs on the target has the say.
            let on_conflict = if table == "settings" { "ON CONFLICT DO NOTHING" } else { "" };
            source.each(&format!("SELECT * FROM {table}"), &[], &mut |row| {
                let places: Vec<_> = (1..=row.values.len()).map(|number| format!("${number}")).collect();
                target.run(&format!("INSERT INTO {table} VALUES ({}) {on_conflict}", places.join(", ")), row.values)
            })?;
            if has_id {
                ids::continue_after(target, table, ids::last(source, table)?)?;
            }
        }
        Ok(())
    })
}
