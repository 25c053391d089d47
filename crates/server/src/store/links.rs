//! The secrets in the administrator's links. Each is a row of `settings`, named by its hash, with a rising number.

use crate::db::{Int, Result, Sql, Text};

/// One more link ends the oldest.
const MAX_LINKS: i64 = 20;
const ALL: &str = "FROM settings WHERE name LIKE 'link:%'";

fn row_name(secret_hash: &str) -> String {
    format!("link:{secret_hash}")
}

pub fn add(sql: &mut dyn Sql, secret_hash: &str) -> Result<()> {
    let numbers = sql.all(&format!("SELECT CAST(value AS BIGINT) {ALL}"), &[], |row| row.int(0))?;
    let number = numbers.into_iter().max().unwrap_or(0).saturating_add(1);
    let insert = "INSERT INTO settings (name, value) VALUES ($1, $2)";
    sql.run(insert, &[Text(&row_name(secret_hash)), Text(&number.to_string())])?;
    // Only `CASE` makes sure that no other setting's value is cast.
    let oldest = "DELETE FROM settings WHERE CASE WHEN name LIKE 'link:%' THEN CAST(value AS BIGINT) END <= $1";
    sql.run(oldest, &[Int(number - MAX_LINKS)])
}

pub fn is_valid(sql: &mut dyn Sql, secret_hash: &str) -> Result<bool> {
    Ok(sql.one("SELECT name FROM settings WHERE name = $1", &[Text(&row_name(secret_hash))], |_| Ok(()))?.is_some())
}

/// Gives how many there were.
pub fn revoke_all(sql: &mut dyn Sql) -> Result<usize> {
    Ok(sql.all(&format!("DELETE {ALL} RETURNING name"), &[], |_| Ok(()))?.len())
}
