//! A player's items. However many a request has, it takes the same few statements.

use serde_json::json;

use super::Account;
use super::cursor::{self, Cursor};
use crate::db::{Dialect, Int, Result, Sql, Text};

/// About what a row and its two index entries take besides the name and the value.
const ROW_BYTES: usize = 100;
const PAGE_ITEMS: usize = 250;
const PAGE_BYTES: i64 = 256 << 10;

pub struct Item {
    pub name: String,
    /// A JSON object, as it was sent.
    pub value: String,
}

/// Items that are ready to be stored, as JSON lists that the database takes apart.
pub struct Parcel {
    names: String,
    rows: String,
    count: i64,
    bytes: i64,
}

impl Parcel {
    /// Of two items with one name, the later counts.
    pub fn new(items: &[Item]) -> Self {
        let is_last = |(index, item): &(usize, &Item)| items[index + 1..].iter().all(|later| later.name != item.name);
        let items: Vec<_> = items.iter().enumerate().filter(is_last).map(|(_, item)| item).collect();
        let bytes = |item: &Item| (item.name.len() + item.value.len() + ROW_BYTES) as i64;
        let rows: Vec<_> = (1..).zip(&items).map(|(at, item)| (&item.name, at, bytes(item), &item.value)).collect();
        Parcel {
            names: json!(items.iter().map(|item| [&item.name]).collect::<Vec<_>>()).to_string(),
            rows: json!(rows).to_string(),
            count: items.len() as i64,
            bytes: items.into_iter().map(bytes).sum(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// By how much it would change the player's bytes.
    pub fn growth(&self, sql: &mut dyn Sql, player: i64) -> Result<i64> {
        let replaced = format!(
            "SELECT CAST(COALESCE(SUM((SELECT bytes FROM sync_items WHERE player = $1 AND name = given.value ->> 0)), 0)
            AS BIGINT) FROM {} AS given",
            elements(sql)
        );
        Ok(self.bytes - sql.number(&replaced, &[Int(player), Text(&self.names)])?)
    }

    /// Gives the cursor after it.
    pub fn store(&self, sql: &mut dyn Sql, player: i64, account: &Account, growth: i64) -> Result<Cursor> {
        // Without a `WHERE`, SQLite would take the `ON` for a join's.
        let insert = format!(
            "INSERT INTO sync_items (player, name, revision, bytes, content)
            SELECT $1, value ->> 0, $3 + CAST(value ->> 1 AS BIGINT), CAST(value ->> 2 AS BIGINT), value ->> 3
            FROM {} WHERE TRUE ON CONFLICT (player, name)
            DO UPDATE SET revision = excluded.revision, bytes = excluded.bytes, content = excluded.content",
            elements(sql)
        );
        sql.run(&insert, &[Int(player), Text(&self.rows), Int(account.revision)])?;
        let revision = account.revision + self.count;
        let update = "UPDATE sync_accounts SET revision = $2, bytes = $3 WHERE player = $1";
        sql.run(update, &[Int(player), Int(revision), Int(account.bytes + growth)])?;
        cursor::mark_change(sql, player, revision)
    }
}

/// A row, with the column `value`, for each element of the JSON list in `$2`.
fn elements(sql: &dyn Sql) -> &'static str {
    match sql.dialect() {
        Dialect::Sqlite => "json_each($2)",
        Dialect::Postgres => "jsonb_array_elements(CAST($2 AS JSONB))",
    }
}

/// The next items after a revision, oldest first, and the revision of the last. The sizes are read first, so that no
/// value is fetched in vain. `revision > 0` is the condition of the index.
pub fn page(sql: &mut dyn Sql, player: i64, after: i64) -> Result<(Vec<Item>, i64)> {
    let sizes = "SELECT revision, bytes FROM sync_items
        WHERE player = $1 AND revision > 0 AND revision > $2 ORDER BY revision LIMIT $3";
    let sizes =
        sql.all(sizes, &[Int(player), Int(after), Int(PAGE_ITEMS as i64)], |row| Ok((row.int(0)?, row.int(1)?)))?;
    let (mut last, mut total) = (after, 0);
    for (revision, bytes) in sizes {
        total += bytes;
        if total > PAGE_BYTES && last > after {
            break;
        }
        last = revision;
    }
    let select = "SELECT name, content FROM sync_items
        WHERE player = $1 AND revision > 0 AND revision > $2 AND revision <= $3 ORDER BY revision";
    let items = sql
        .all(select, &[Int(player), Int(after), Int(last)], |row| Ok(Item { name: row.text(0)?, value: row.text(1)? }));
    Ok((items?, last))
}
