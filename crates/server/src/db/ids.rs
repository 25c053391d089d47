//! The counters behind the tables' ids. Links name scores by id, so one that was deleted must never be given again.

use super::{Dialect, Int, Result, Sql, Text};

/// The highest id that the table has ever had, or 0.
pub fn last(sql: &mut dyn Sql, table: &str) -> Result<i64> {
    let counter = match sql.dialect() {
        Dialect::Sqlite => "SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = $1",
        Dialect::Postgres => {
            "SELECT COALESCE(pg_sequence_last_value(CAST(pg_get_serial_sequence($1, 'id') AS regclass)), 0)"
        }
    };
    let highest = sql.number(&format!("SELECT COALESCE(MAX(id), 0) FROM {table}"), &[])?;
    Ok(sql.number(counter, &[Text(table)])?.max(highest))
}

/// Makes the table's next id higher than this one, and than any of its own.
pub fn continue_after(sql: &mut dyn Sql, table: &str, id: i64) -> Result<()> {
    let id = id.max(last(sql, table)?);
    match sql.dialect() {
        _ if id == 0 => Ok(()),
        Dialect::Sqlite => {
            sql.run("DELETE FROM sqlite_sequence WHERE name = $1", &[Text(table)])?;
            sql.run("INSERT INTO sqlite_sequence (name, seq) VALUES ($1, $2)", &[Text(table), Int(id)])
        }
        Dialect::Postgres => sql.run("SELECT setval(pg_get_serial_sequence($1, 'id'), $2)", &[Text(table), Int(id)]),
    }
}
