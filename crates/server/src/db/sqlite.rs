//! A connection to a SQLite file.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, ErrorCode, OpenFlags, ToSql};

use super::row::damaged;
use super::{Access, DatabaseError, Dialect, IfMissing, Int, Result, Row, Sql, Text, Value};

const BUSY_TIMEOUT: Duration = Duration::from_secs(8);
const BUSY_PAUSE: Duration = Duration::from_millis(10);
const CACHED_STATEMENTS: usize = 100;
/// A commit is on disk before it is acknowledged, and what is deleted is overwritten. On macOS, only
/// `fullfsync` gets past the drive's own cache.
const SETTINGS: &str =
    "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON; PRAGMA cache_size = -8000";

pub struct Sqlite {
    connection: Connection,
    path: PathBuf,
    file: u64,
}

impl Sqlite {
    pub fn connect(path: &Path, if_missing: IfMissing) -> Result<Self> {
        let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        if if_missing == IfMissing::Create {
            flags |= OpenFlags::SQLITE_OPEN_CREATE;
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        } else {
            identity(path)?;
        }
        // SQLite takes a file of one byte for an empty one, and would write over it.
        if std::fs::metadata(path).is_ok_and(|found| found.len() == 1) {
            return Err(DatabaseError("file is not a database".into()));
        }
        let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        connection.execute_batch(SETTINGS)?;
        Ok(Sqlite { connection, path: path.into(), file: identity(path)? })
    }
}

/// Tells one file at a path from another. Windows lets nobody move or delete an open one.
fn identity(path: &Path) -> Result<u64> {
    let _metadata = std::fs::metadata(path)?;
    #[cfg(unix)]
    return Ok(std::os::unix::fs::MetadataExt::ino(&_metadata));
    #[cfg(not(unix))]
    Ok(0)
}

impl Sql for Sqlite {
    fn dialect(&self) -> Dialect {
        Dialect::Sqlite
    }

    fn begin(&mut self, access: Access) -> Result<()> {
        // SQLite would go on writing to a deleted file, and the scores would be lost.
        if identity(&self.path)? != self.file {
            return Err(DatabaseError("its file was replaced".into()));
        }
        self.script(if access == Access::Read { "BEGIN" } else { "BEGIN IMMEDIATE" })
    }

    fn use_write_ahead_log(&mut self) -> Result<()> {
        // This pragma reads before it writes. SQLite never waits for a lock in that order, whatever the busy timeout.
        let deadline = Instant::now() + BUSY_TIMEOUT;
        let is_busy = |error: &rusqlite::Error| error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy);
        loop {
            match self.connection.execute_batch("PRAGMA journal_mode = WAL") {
                Err(error) if is_busy(&error) && Instant::now() < deadline => thread::sleep(BUSY_PAUSE),
                outcome => return Ok(outcome?),
            }
        }
    }

    fn script(&mut self, statements: &str) -> Result<()> {
        Ok(self.connection.execute_batch(statements)?)
    }

    fn each(&mut self, statement: &str, parameters: &[Value], visit: &mut dyn FnMut(Row) -> Result<()>) -> Result<()> {
        let mut prepared = self.connection.prepare_cached(&statement.replace('$', "?"))?;
        let columns = prepared.column_count();
        let mut rows = prepared.query(rusqlite::params_from_iter(parameters))?;
        while let Some(row) = rows.next()? {
            let value = |column| match row.get_ref(column)? {
                ValueRef::Integer(number) => Ok(Int(number)),
                other => other.as_str().map(Text).map_err(|_| damaged(statement, column, "a whole number or text")),
            };
            visit(Row { statement, values: &(0..columns).map(value).collect::<Result<Vec<_>>>()? })?;
        }
        Ok(())
    }
}

impl ToSql for Value<'_> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(ToSqlOutput::Borrowed(match *self {
            Int(number) => ValueRef::Integer(number),
            Text(text) => ValueRef::Text(text.as_bytes()),
        }))
    }
}

impl From<rusqlite::Error> for DatabaseError {
    fn from(error: rusqlite::Error) -> Self {
        DatabaseError(error.to_string())
    }
}

impl From<std::io::Error> for DatabaseError {
    fn from(error: std::io::Error) -> Self {
        DatabaseError(error.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_is_flushed_past_every_cache() {
        let folder = tempfile::tempdir().unwrap();
        let sql: &mut dyn Sql = &mut Sqlite::connect(&folder.path().join("gezi.db"), IfMissing::Create).unwrap();
        assert_eq!(["PRAGMA synchronous", "PRAGMA fullfsync"].map(|ask| sql.number(ask, &[]).unwrap()), [2, 1]);
    }

    #[test]
    fn opening_a_new_file_waits_for_another_instance_that_writes_to_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("gezi.db");
        let mut other = Sqlite::connect(&path, IfMissing::Create).unwrap();
        other.begin(Access::Write).unwrap();
        let other = thread::spawn(move || {
            thread::sleep(Duration::from_millis(200));
            other.script("COMMIT").unwrap();
        });
        let mut sql = crate::db::Database::sqlite(&path).open(IfMissing::Create).unwrap();
        assert_eq!(sql.one("PRAGMA journal_mode", &[], |row| row.text(0)).unwrap().as_deref(), Some("wal"));
        other.join().unwrap();
    }
}
