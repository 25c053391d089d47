//! The tokens of a player's devices.

use super::players::{self, Player};
use crate::db::{Int, Result, Row, Sql, Text};

/// Signing in on one more device signs the oldest out.
const MAX_SESSIONS: i64 = 20;

#[derive(Clone, Copy)]
pub struct Session {
    pub id: i64,
    pub last_seen: i64,
}

#[derive(serde::Serialize, utoipa::ToSchema)]
pub struct Device {
    id: i64,
    /// The label that it signed in with.
    #[schema(required)]
    device: Option<String>,
    /// In milliseconds since 1970.
    created: i64,
    /// Likewise. It may lag by a quarter of an hour.
    last_seen: i64,
    /// Whether this request came from it.
    current: bool,
}

pub fn by_token(sql: &mut dyn Sql, token_hash: &str) -> Result<Option<(Player, Session)>> {
    let select = "SELECT players.id, name, banned, sessions.id, last_seen
        FROM sessions JOIN players ON players.id = player WHERE token_hash = $1";
    let read = |row: Row| Ok((players::player(row)?, Session { id: row.int(3)?, last_seen: row.int(4)? }));
    sql.one(select, &[Text(token_hash)], read)
}

pub fn exists(sql: &mut dyn Sql, id: i64) -> Result<bool> {
    Ok(sql.one("SELECT id FROM sessions WHERE id = $1", &[Int(id)], |_| Ok(()))?.is_some())
}

/// The oldest first. The `current` one is seen `now`.
pub fn list(sql: &mut dyn Sql, player: i64, current: i64, now: i64) -> Result<Vec<Device>> {
    let select = "SELECT id, device, created, last_seen FROM sessions WHERE player = $1 ORDER BY id";
    sql.all(select, &[Int(player)], |row| {
        let (id, device) = (row.int(0)?, Some(row.text(1)?).filter(|label| !label.is_empty()));
        let last_seen = if id == current { now } else { row.int(3)? };
        Ok(Device { id, device, created: row.int(2)?, last_seen, current: id == current })
    })
}

pub fn sign_in(sql: &mut dyn Sql, player: i64, token_hash: &str, device: &str, now: i64) -> Result<()> {
    let insert = "INSERT INTO sessions (token_hash, player, device, created, last_seen) VALUES ($1, $2, $3, $4, $4)";
    sql.run(insert, &[Text(token_hash), Int(player), Text(device), Int(now)])?;
    let oldest = "DELETE FROM sessions WHERE player = $1
        AND id <= (SELECT id FROM sessions WHERE player = $1 ORDER BY id DESC LIMIT 1 OFFSET $2)";
    sql.run(oldest, &[Int(player), Int(MAX_SESSIONS)])
}

/// Says whether the player had that session.
pub fn sign_out(sql: &mut dyn Sql, player: i64, id: i64) -> Result<bool> {
    let delete = "DELETE FROM sessions WHERE id = $1 AND player = $2 RETURNING id";
    Ok(sql.one(delete, &[Int(id), Int(player)], |_| Ok(()))?.is_some())
}

/// Does nothing if another request has been first.
pub fn note_seen(sql: &mut dyn Sql, session: Session, now: i64) -> Result<()> {
    let update = "UPDATE sessions SET last_seen = $3 WHERE id = $1 AND last_seen = $2";
    sql.run(update, &[Int(session.id), Int(session.last_seen), Int(now)])
}
