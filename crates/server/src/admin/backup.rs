//! A backup is a SQLite database, whichever kind it was made from.

use std::fs;
use std::path::Path;

use super::{AdminError, Result};
use crate::db::{self, Access, Database, DatabaseError, Dialect, IfMissing, Sql, TABLES, Text};

pub fn write(source: &mut dyn Sql, file: &Path) -> Result<()> {
    if file.exists() {
        return Err(AdminError::Refused(format!("{} is in the way: a backup overwrites nothing", file.display())));
    }
    let cannot = |error: DatabaseError| DatabaseError(format!("cannot write the backup {}: {error}", file.display()));
    // Only a whole backup gets the name.
    let folder = file.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    let scratch = tempfile::tempdir_in(folder).map_err(|error| cannot(error.into()))?;
    let draft = scratch.path().join("backup");
    let written = match source.dialect() {
        Dialect::Sqlite => source.run("VACUUM INTO $1", &[Text(&draft.to_string_lossy())]),
        Dialect::Postgres => Database::sqlite(&draft).open(IfMissing::Create).and_then(|mut target| {
            target.transaction(Access::Write, |target| copy(source, target))?;
            target.script("PRAGMA journal_mode = DELETE")
        }),
    };
    let keep = || fs::File::options().write(true).open(&draft)?.sync_all().and_then(|()| fs::rename(&draft, file));
    Ok(written.and_then(|()| Ok(keep()?)).map_err(cannot)?)
}

pub fn restore(file: &Path, database: &Database) -> Result<()> {
    // A backup from an older version is migrated, and that must not change the backup itself.
    let cannot = |error: DatabaseError| DatabaseError(format!("cannot restore {}: {error}", file.display()));
    let scratch = tempfile::tempdir().map_err(|error| cannot(error.into()))?;
    let working_copy = scratch.path().join("backup");
    let mut backup = Database::sqlite(file).connect(IfMissing::Fail)?;
    backup.run("VACUUM INTO $1", &[Text(&working_copy.to_string_lossy())]).map_err(cannot)?;
    let mut source = Database::sqlite(working_copy).open(IfMissing::Fail).map_err(cannot)?;
    let was_empty = database.open(IfMissing::Create)?.transaction(Access::Write, |target| {
        let is_empty = target.one("SELECT id FROM players LIMIT 1", &[], |_| ())?.is_none();
        if is_empty { copy(&mut *source, target).map(|()| true) } else { Ok(false) }
    });
    if was_empty.map_err(cannot)? {
        Ok(())
    } else {
        Err(AdminError::Refused(format!("{database} has players already: restore into a new database")))
    }
}

fn copy(source: &mut dyn Sql, target: &mut dyn Sql) -> db::Result<()> {
    source.transaction(Access::Read, |source| {
        for (table, has_id) in TABLES {
            // A server that already runs on the target has the say.
            let on_conflict = if table == "settings" { "ON CONFLICT DO NOTHING" } else { "" };
            source.each(&format!("SELECT * FROM {table}"), &[], &mut |row| {
                let places: Vec<_> = (1..=row.len()).map(|number| format!("${number}")).collect();
                target.run(&format!("INSERT INTO {table} VALUES ({}) {on_conflict}", places.join(", ")), row)
            })?;
            if has_id && target.dialect() == Dialect::Postgres {
                let next_id = format!("(SELECT COALESCE(MAX(id), 0) + 1 FROM {table})");
                target.script(&format!("SELECT setval(pg_get_serial_sequence('{table}', 'id'), {next_id}, false)"))?;
            }
        }
        Ok(())
    })
}
