//! Live rooms. Times are milliseconds since 1970, and every write needs the room's lock.

pub mod games;
pub mod rounds;
pub mod seats;

use crate::db::{Int, Result, Row, Sql, Text};

/// After this long without a change, a room answers only to its tokens.
const IDLE_MS: i64 = 2 * 3_600_000;
/// A room is deleted this long after it was opened.
const LIFE_MS: i64 = 7 * 24 * 3_600_000;
const COLUMNS: &str = "id, code, host_hash, title, locked, round, created_at, active_at, revision, arranged, bytes";

#[derive(Clone)]
pub struct Room {
    pub id: i64,
    pub code: i64,
    pub host_hash: String,
    pub title: String,
    pub locked: bool,
    /// The latest round, or 0.
    pub round: i64,
    pub created_at: i64,
    pub active_at: i64,
    /// Rises with every change that can be seen.
    pub revision: i64,
    /// The revision of the last change that was not a move.
    pub arranged: i64,
    pub bytes: i64,
}

impl Room {
    pub fn is_idle(&self, now: i64) -> bool {
        now - self.active_at > IDLE_MS
    }

    pub fn has_expired(&self, now: i64) -> bool {
        now - self.created_at > LIFE_MS
    }
}

fn room(row: Row) -> Result<Room> {
    Ok(Room {
        id: row.int(0)?,
        code: row.int(1)?,
        host_hash: row.text(2)?,
        title: row.text(3)?,
        locked: row.int(4)? != 0,
        round: row.int(5)?,
        created_at: row.int(6)?,
        active_at: row.int(7)?,
        revision: row.int(8)?,
        arranged: row.int(9)?,
        bytes: row.int(10)?,
    })
}

/// An open room, for the administrator.
#[derive(serde::Serialize, utoipa::ToSchema)]
#[schema(as = RoomSummary)]
pub struct Summary {
    pub code: String,
    pub title: String,
    pub players: i64,
    pub round: i64,
    /// In milliseconds since 1970.
    pub created_at: i64,
    pub active_at: i64,
}

/// The open rooms, the newest first.
pub fn list(sql: &mut dyn Sql) -> Result<Vec<Summary>> {
    let select = "SELECT code, title, (SELECT count(*) FROM room_players WHERE room = rooms.id), round, created_at,
        active_at FROM rooms WHERE code > 0 ORDER BY id DESC";
    sql.all(select, &[], |row| {
        Ok(Summary {
            code: row.int(0)?.to_string(),
            title: row.text(1)?,
            players: row.int(2)?,
            round: row.int(3)?,
            created_at: row.int(4)?,
            active_at: row.int(5)?,
        })
    })
}

pub fn count(sql: &mut dyn Sql) -> Result<i64> {
    sql.number("SELECT count(*) FROM rooms WHERE code > 0", &[])
}

/// `false` if the code is taken.
pub fn create(sql: &mut dyn Sql, code: i64, host_hash: &str, title: &str, now: i64) -> Result<bool> {
    let insert = "INSERT INTO rooms (code, host_hash, title, locked, round, created_at, active_at, revision, arranged,
        bytes) VALUES ($1, $2, $3, 0, 0, $4, $4, 0, 0, 0) ON CONFLICT (code) DO NOTHING RETURNING id";
    Ok(sql.one(insert, &[Int(code), Text(host_hash), Text(title), Int(now)], |_| Ok(()))?.is_some())
}

pub fn by_code(sql: &mut dyn Sql, code: i64) -> Result<Option<Room>> {
    sql.one(&format!("SELECT {COLUMNS} FROM rooms WHERE code = $1"), &[Int(code)], room)
}

/// `None` once it is closed.
pub fn by_id(sql: &mut dyn Sql, id: i64) -> Result<Option<Room>> {
    let found = sql.one(&format!("SELECT {COLUMNS} FROM rooms WHERE id = $1"), &[Int(id)], room)?;
    Ok(found.filter(|room| room.code > 0))
}

/// A room and, if the token is of one of its players, that player. Every poll and move asks this, so it is one statement.
pub fn with_seat(sql: &mut dyn Sql, code: i64, token_hash: &str) -> Result<Option<(Room, Option<seats::Visit>)>> {
    // `+ 0` keeps the planner from finding a maximum by walking that column's index.
    let select = format!(
        "SELECT {COLUMNS}, seat, seat_room, (SELECT COALESCE(MAX(revision), 0) FROM room_games
            WHERE room = rooms.id AND round = rooms.round AND player = token.seat)
        FROM rooms, (SELECT COALESCE(MAX(id + 0), 0) AS seat, COALESCE(MAX(room + 0), 0) AS seat_room
            FROM room_players WHERE token_hash = $2) AS token
        WHERE code = $1"
    );
    sql.one(&select, &[Int(code), Text(token_hash)], |row| {
        let (room, visit) = (room(row)?, seats::Visit { player: row.int(11)?, moved: row.int(13)? });
        let is_here = row.int(12)? == room.id;
        Ok((room, is_here.then_some(visit)))
    })
}

pub fn set_title_and_lock(sql: &mut dyn Sql, id: i64, title: &str, locked: bool) -> Result<()> {
    sql.run("UPDATE rooms SET title = $2, locked = $3 WHERE id = $1", &[Int(id), Text(title), Int(locked.into())])
}

/// Notes a change that is not a move.
pub fn rearrange(sql: &mut dyn Sql, id: i64, now: i64) -> Result<()> {
    let update = "UPDATE rooms SET revision = revision + 1, arranged = revision + 1, active_at = $2 WHERE id = $1";
    sql.run(update, &[Int(id), Int(now)])
}

pub fn keep_awake(sql: &mut dyn Sql, id: i64, now: i64) -> Result<()> {
    sql.run("UPDATE rooms SET active_at = $2 WHERE id = $1", &[Int(id), Int(now)])
}

fn add_bytes(sql: &mut dyn Sql, id: i64, bytes: i64) -> Result<()> {
    sql.run("UPDATE rooms SET bytes = bytes + $2 WHERE id = $1", &[Int(id), Int(bytes)])
}

/// Frees the code, and deletes the names and tokens. The games may be too many for one write, so [`sweep`] takes those.
/// `false` if there is no such room.
pub fn close(sql: &mut dyn Sql, code: i64) -> Result<bool> {
    let Some(Room { id, .. }) = by_code(sql, code)?.filter(|room| room.code > 0) else { return Ok(false) };
    for table in ["room_players", "room_rounds", "room_levels"] {
        sql.run(&format!("DELETE FROM {table} WHERE room = $1"), &[Int(id)])?;
    }
    sql.run("UPDATE rooms SET code = -id, host_hash = '', title = '', created_at = 0 WHERE id = $1", &[Int(id)])?;
    Ok(true)
}

/// The code of a room that is closed or has expired. Expired ones come first, since they still have names.
pub fn next_to_sweep(sql: &mut dyn Sql, now: i64) -> Result<Option<i64>> {
    let select = "SELECT code FROM rooms WHERE created_at < $1 ORDER BY created_at DESC LIMIT 1";
    sql.one(select, &[Int(now - LIFE_MS)], |row| row.int(0))
}

/// One short step in deleting the room that [`next_to_sweep`] gave.
pub fn sweep(sql: &mut dyn Sql, code: i64, now: i64) -> Result<()> {
    let Some(room) = by_code(sql, code)?.filter(|room| room.has_expired(now)) else { return Ok(()) };
    if !close(sql, code)? && !games::delete_some(sql, room.id)? {
        sql.run("DELETE FROM rooms WHERE id = $1", &[Int(room.id)])?;
    }
    Ok(())
}
