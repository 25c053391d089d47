//! How far a device has read, and in which past.
//!
//! A restored database counts its revisions again, so a revision alone would hide items from a device. Each change
//! therefore gets a random mark, which no other past of the database has.

use std::fmt;

use crate::db::{Int, Result, Sql};
use crate::secret;

/// A device that has missed more changes than this reads everything again.
const MAX_MARKS: i64 = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    /// The revision up to which the device has every item.
    pub position: i64,
    /// The latest change when the cursor was given out. So a cursor in the middle of a long read is no older than one
    /// at the end, and the read can always finish.
    revision: i64,
    mark: i64,
}

impl Cursor {
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split('.').map(|number| i64::from_str_radix(number, 16).ok());
        let cursor = Cursor { position: numbers.next()??, revision: numbers.next()??, mark: numbers.next()?? };
        (numbers.next().is_none() && (0..=cursor.revision).contains(&cursor.position)).then_some(cursor)
    }

    /// After the change that led to this revision.
    pub fn at(sql: &mut dyn Sql, player: i64, revision: i64) -> Result<Option<Self>> {
        let select = "SELECT mark FROM sync_marks WHERE player = $1 AND revision = $2";
        sql.one(select, &[Int(player), Int(revision)], |row| {
            Ok(Cursor { position: revision, revision, mark: row.int(0)? })
        })
    }

    pub fn is_known(self, sql: &mut dyn Sql, player: i64) -> Result<bool> {
        Ok(Cursor::at(sql, player, self.revision)?.is_some_and(|known| known.mark == self.mark))
    }

    pub fn back_at(self, position: i64) -> Self {
        Cursor { position, ..self }
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:x}.{:x}.{:x}", self.position, self.revision, self.mark)
    }
}

/// Gives the cursor after the change.
pub fn mark_change(sql: &mut dyn Sql, player: i64, revision: i64) -> Result<Cursor> {
    let mark = (secret::seed() >> 1) as i64;
    let insert = "INSERT INTO sync_marks (player, revision, mark) VALUES ($1, $2, $3)";
    sql.run(insert, &[Int(player), Int(revision), Int(mark)])?;
    let oldest = "DELETE FROM sync_marks WHERE player = $1
        AND revision <= (SELECT revision FROM sync_marks WHERE player = $1 ORDER BY revision DESC LIMIT 1 OFFSET $2)";
    sql.run(oldest, &[Int(player), Int(MAX_MARKS)])?;
    Ok(Cursor { position: revision, revision, mark })
}
