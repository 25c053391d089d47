//! A room's players.

use crate::db::{Int, Result, Sql, Text};

pub struct Seat {
    pub id: i64,
    pub name: String,
    /// The first round that had not ended when the player arrived.
    pub first_round: i64,
}

/// A player who has shown their token.
#[derive(Clone, Copy)]
pub struct Visit {
    pub player: i64,
    /// The room's revision at their last move of this round.
    pub moved: i64,
}

/// In order of arrival.
pub fn all(sql: &mut dyn Sql, room: i64) -> Result<Vec<Seat>> {
    sql.all("SELECT id, name, first_round FROM room_players WHERE room = $1 ORDER BY id", &[Int(room)], |row| {
        Ok(Seat { id: row.int(0)?, name: row.text(1)?, first_round: row.int(2)? })
    })
}

pub fn is_taken(sql: &mut dyn Sql, room: i64, id: i64) -> Result<bool> {
    Ok(sql.one("SELECT room FROM room_players WHERE id = $1", &[Int(id)], |row| row.int(0))? == Some(room))
}

pub fn create(sql: &mut dyn Sql, room: i64, token_hash: &str, name: &str, first_round: i64) -> Result<i64> {
    let insert = "INSERT INTO room_players (room, token_hash, name, first_round) VALUES ($1, $2, $3, $4) RETURNING id";
    sql.number(insert, &[Int(room), Text(token_hash), Text(name), Int(first_round)])
}

pub fn rename(sql: &mut dyn Sql, id: i64, name: &str) -> Result<()> {
    sql.run("UPDATE room_players SET name = $2 WHERE id = $1", &[Int(id), Text(name)])
}

/// The player's games are shown nowhere from now on, and go with the room.
pub fn delete(sql: &mut dyn Sql, id: i64) -> Result<()> {
    sql.run("DELETE FROM room_players WHERE id = $1", &[Int(id)])
}
