//! What a player syncs: named values, of which only the latest is kept. Every change needs the player's lock and no other.

pub mod cursor;
pub mod items;

use crate::db::{Int, Result, Sql};

/// The highest whole number that JavaScript holds exactly.
pub const MAX_CHOICES: i64 = (1 << 53) - 1;

/// The default is that of a player who has not been asked.
#[derive(Clone, Copy, Default)]
pub struct Account {
    pub enabled: bool,
    pub choices: i64,
    pub revision: i64,
    pub bytes: i64,
}

pub fn account(sql: &mut dyn Sql, player: i64) -> Result<Account> {
    let select = "SELECT enabled, choices, revision, bytes FROM sync_accounts WHERE player = $1";
    let found = sql.one(select, &[Int(player)], |row| {
        Ok(Account { enabled: row.int(0)? != 0, choices: row.int(1)?, revision: row.int(2)?, bytes: row.int(3)? })
    });
    Ok(found?.unwrap_or_default())
}

/// With `choices`, it only repeats a choice that the database may have lost.
pub fn choose(sql: &mut dyn Sql, player: i64, enabled: bool, choices: Option<i64>) -> Result<Account> {
    let before = account(sql, player)?;
    if choices.is_some_and(|choices| choices <= before.choices) {
        return Ok(before);
    }
    let choices = choices.unwrap_or(MAX_CHOICES.min(before.choices + 1));
    if enabled && before.enabled {
        sql.run("UPDATE sync_accounts SET choices = $2 WHERE player = $1", &[Int(player), Int(choices)])?;
        return Ok(Account { choices, ..before });
    }
    delete(sql, player)?;
    let insert = "INSERT INTO sync_accounts (player, enabled, choices, revision, bytes) VALUES ($1, $2, $3, 0, 0)";
    sql.run(insert, &[Int(player), Int(enabled.into()), Int(choices)])?;
    if enabled {
        cursor::mark_change(sql, player, 0)?;
    }
    Ok(Account { enabled, choices, ..Account::default() })
}

pub fn delete(sql: &mut dyn Sql, player: i64) -> Result<()> {
    ["sync_items", "sync_marks", "sync_accounts"]
        .iter()
        .try_for_each(|table| sql.run(&format!("DELETE FROM {table} WHERE player = $1"), &[Int(player)]))
}

/// What all players' items count against the server's quota.
pub fn total_bytes(sql: &mut dyn Sql) -> Result<i64> {
    sql.number("SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM sync_accounts", &[])
}
