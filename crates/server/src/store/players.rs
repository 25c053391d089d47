//! Players.

use super::{standings, sync};
use crate::calendar::Now;
use crate::db::{Int, Result, Row, Sql, Text};

#[derive(Clone, serde::Serialize, utoipa::ToSchema)]
pub struct Player {
    pub id: i64,
    pub name: String,
    /// A banned player is on no board, and can send no score.
    pub banned: bool,
}

pub fn player(row: Row) -> Result<Player> {
    Ok(Player { id: row.int(0)?, name: row.text(1)?, banned: row.int(2)? != 0 })
}

pub fn create(sql: &mut dyn Sql, name: &str, recovery_hash: &str) -> Result<i64> {
    let insert = "INSERT INTO players (name, recovery_hash, banned) VALUES ($1, $2, 0) RETURNING id";
    sql.number(insert, &[Text(name), Text(recovery_hash)])
}

pub fn by_id(sql: &mut dyn Sql, id: i64) -> Result<Option<Player>> {
    sql.one("SELECT id, name, banned FROM players WHERE id = $1", &[Int(id)], player)
}

pub fn by_recovery_code(sql: &mut dyn Sql, recovery_hash: &str) -> Result<Option<Player>> {
    sql.one("SELECT id, name, banned FROM players WHERE recovery_hash = $1", &[Text(recovery_hash)], player)
}

pub fn rename(sql: &mut dyn Sql, id: i64, name: &str) -> Result<()> {
    sql.run("UPDATE players SET name = $2 WHERE id = $1", &[Int(id), Text(name)])
}

pub fn set_recovery_code(sql: &mut dyn Sql, id: i64, recovery_hash: &str) -> Result<()> {
    sql.run("UPDATE players SET recovery_hash = $2 WHERE id = $1", &[Int(id), Text(recovery_hash)])
}

pub fn set_banned(sql: &mut dyn Sql, id: i64, banned: bool, now: &Now) -> Result<()> {
    sql.run("UPDATE players SET banned = $2 WHERE id = $1", &[Int(id), Int(banned.into())])?;
    if banned { standings::remove_player(sql, id) } else { standings::restore_player(sql, id, now) }
}

pub fn delete(sql: &mut dyn Sql, id: i64) -> Result<()> {
    standings::remove_player(sql, id)?;
    sync::delete(sql, id)?;
    for table in ["scores", "tickets", "sessions", "pairings"] {
        sql.run(&format!("DELETE FROM {table} WHERE player = $1"), &[Int(id)])?;
    }
    sql.run("DELETE FROM players WHERE id = $1", &[Int(id)])
}
