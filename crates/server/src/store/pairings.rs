//! The codes with which a signed-in device lets another in. Only their hashes are kept.

use super::players::{self, Player};
use crate::db::{Int, Result, Sql, Text};

pub const LIFE_SECONDS: i64 = 300;
/// One more code ends a player's oldest.
const MAX_CODES: i64 = 10;

pub fn add(sql: &mut dyn Sql, player: i64, session: i64, code_hash: &str, now: i64) -> Result<()> {
    let ended = "DELETE FROM pairings WHERE player = $1 AND (expires_at <= $2 OR expires_at <=
        (SELECT expires_at FROM pairings WHERE player = $1 ORDER BY expires_at DESC LIMIT 1 OFFSET $3))";
    sql.run(ended, &[Int(player), Int(now), Int(MAX_CODES - 1)])?;
    let insert = "INSERT INTO pairings (code_hash, player, session, expires_at) VALUES ($1, $2, $3, $4)";
    sql.run(insert, &[Text(code_hash), Int(player), Int(session), Int(now + LIFE_SECONDS * 1000)])
}

/// A code ends with the session that made it, so a device that is signed out cannot let itself back in.
pub fn owner(sql: &mut dyn Sql, code_hash: &str, now: i64) -> Result<Option<Player>> {
    let select = "SELECT id, name, banned FROM players WHERE id = (SELECT player FROM sessions
        WHERE id = (SELECT session FROM pairings WHERE code_hash = $1 AND expires_at > $2))";
    sql.one(select, &[Text(code_hash), Int(now)], players::player)
}

pub fn spend(sql: &mut dyn Sql, code_hash: &str) -> Result<()> {
    sql.run("DELETE FROM pairings WHERE code_hash = $1", &[Text(code_hash)])
}

pub fn end_all(sql: &mut dyn Sql) -> Result<()> {
    sql.run("DELETE FROM pairings", &[])
}
