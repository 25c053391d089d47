//! One small interface to SQLite and PostgreSQL. Both take the same statements, with parameters `$1`, `$2` and so on.
//!
//! A write names its [`Locks`], and takes turns with those that share one, across all instances. On PostgreSQL it sees
//! what others commit meanwhile, so its locks must cover every row that it changes or relies on.

pub(crate) mod ids;
mod locks;
mod pool;
mod postgres;
mod queue;
mod row;
mod schema;
mod sqlite;
mod worker;
mod writer;

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use locks::Key;
pub(crate) use locks::{Lock, Locks};
pub(crate) use pool::{Pool, Unavailable};
pub(crate) use row::Row;
pub(crate) use row::Value::{self, Int, Text};
pub(crate) use schema::TABLES;

pub(crate) type Result<T> = std::result::Result<T, DatabaseError>;

/// Why the database cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct DatabaseError(pub(crate) String);

/// Where the leaderboards are kept: a SQLite file's path, or a PostgreSQL address as libpq takes it. It prints
/// without its password.
#[derive(Clone)]
pub struct Database(Address);

#[derive(Clone)]
enum Address {
    Sqlite(PathBuf),
    Postgres(Box<postgres::Address>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfMissing {
    Create,
    Fail,
}

impl Database {
    /// The SQLite database in a file.
    pub fn sqlite(path: impl Into<PathBuf>) -> Self {
        Database(Address::Sqlite(path.into()))
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        if let Address::Sqlite(path) = &self.0 { Some(path) } else { None }
    }

    /// Connects, and brings the tables up to this version.
    pub(crate) fn open(&self, if_missing: IfMissing) -> Result<Box<dyn Sql>> {
        let mut sql = self.connect(if_missing)?;
        schema::migrate(&mut *sql, if_missing).map_err(|error| self.blame(error))?;
        Ok(sql)
    }

    /// Connects to a database whose tables are of this version.
    pub(crate) fn open_as_it_is(&self) -> Result<Box<dyn Sql>> {
        let mut sql = self.connect(IfMissing::Fail)?;
        schema::require_tables(&mut *sql)
            .and_then(|()| schema::check_is_current(&mut *sql))
            .map_err(|error| self.blame(error))?;
        Ok(sql)
    }

    /// Connects, and changes nothing.
    pub(crate) fn connect(&self, if_missing: IfMissing) -> Result<Box<dyn Sql>> {
        let sql: Result<Box<dyn Sql>> = match &self.0 {
            Address::Sqlite(path) => sqlite::Sqlite::connect(path, if_missing).map(|sql| Box::new(sql) as _),
            Address::Postgres(address) => postgres::Postgres::connect(address).map(|sql| Box::new(sql) as _),
        };
        let checked = sql.and_then(|mut sql| schema::version(&mut *sql).map(|_| sql));
        checked.map_err(|error| self.blame(error))
    }

    pub(crate) fn blame(&self, error: DatabaseError) -> DatabaseError {
        DatabaseError(format!("cannot use the database {self}: {error}"))
    }
}

impl FromStr for Database {
    type Err = DatabaseError;

    fn from_str(text: &str) -> Result<Self> {
        let refuse = |reason: &str| Err(DatabaseError(reason.into()));
        match postgres::is_address(text) {
            // Gezi 0.1.0 took `host=…` for a file's name, and the scores in that file must not seem lost.
            true if Path::new(text).is_file() => {
                refuse("this is a PostgreSQL address, but a file has it as its name too. For the file, put ./ in front")
            }
            true => Ok(Database(Address::Postgres(Box::new(text.parse()?)))),
            false if text.is_empty() || text == ":memory:" || text.contains("://") => {
                refuse("give a SQLite file's path, or an address that starts with postgres:// or host=")
            }
            false => Ok(Database::sqlite(text)),
        }
    }
}

impl fmt::Display for Database {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Address::Sqlite(path) => path.display().fmt(out),
            Address::Postgres(address) => address.fmt(out),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    /// Sees one moment, and holds up nobody.
    Read,
    /// Keeps every other writer out.
    Write,
    /// Keeps out only those of `Write`, so it needs locks of its own. SQLite has no such thing, and keeps all out.
    WriteBeside,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Sqlite,
    Postgres,
}

pub(crate) trait Sql {
    fn dialect(&self) -> Dialect;
    fn begin(&mut self, access: Access) -> Result<()>;
    /// Takes those of the locks that are free, until the transaction ends, and gives the others.
    fn try_lock(&mut self, _keys: &[Key]) -> Result<Vec<Key>> {
        Ok(Vec::new())
    }
    /// Takes these locks one after another, as each comes free.
    fn wait_for(&mut self, _keys: &[Key]) -> Result<()> {
        Ok(())
    }
    /// Whether the last statement was failed to end a deadlock, and so may well work another time.
    fn lost_a_deadlock(&self) -> bool {
        false
    }
    /// Lets each statement take minutes, until the next transaction begins.
    fn expect_long_steps(&mut self) {}
    /// Lets readers and a writer work at once, as PostgreSQL always does.
    fn use_write_ahead_log(&mut self) -> Result<()> {
        Ok(())
    }
    /// Runs statements that have no parameters.
    fn script(&mut self, statements: &str) -> Result<()>;
    /// Runs a statement, and visits its rows as they come.
    fn each(&mut self, statement: &str, parameters: &[Value], visit: &mut dyn FnMut(Row) -> Result<()>) -> Result<()>;
}

impl dyn Sql + '_ {
    pub fn run(&mut self, statement: &str, parameters: &[Value]) -> Result<()> {
        self.each(statement, parameters, &mut |_| Ok(()))
    }

    pub fn all<T>(&mut self, statement: &str, parameters: &[Value], read: impl Fn(Row) -> Result<T>) -> Result<Vec<T>> {
        let mut rows = Vec::new();
        self.each(statement, parameters, &mut |row| {
            rows.push(read(row)?);
            Ok(())
        })?;
        Ok(rows)
    }

    pub fn one<T>(
        &mut self,
        statement: &str,
        parameters: &[Value],
        read: impl Fn(Row) -> Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.all(statement, parameters, read)?.pop())
    }

    /// The single number that a statement gives.
    pub fn number(&mut self, statement: &str, parameters: &[Value]) -> Result<i64> {
        self.one(statement, parameters, |row| row.int(0))?
            .ok_or_else(|| DatabaseError(format!("`{statement}` gave no row")))
    }

    /// After an error the connection must be dropped, which rolls the work back.
    pub fn transaction<T>(&mut self, access: Access, work: impl FnOnce(&mut dyn Sql) -> Result<T>) -> Result<T> {
        self.begin(access)?;
        if access != Access::Read {
            schema::check_is_current(self)?;
        }
        let result = work(self)?;
        self.script("COMMIT")?;
        Ok(result)
    }
}
