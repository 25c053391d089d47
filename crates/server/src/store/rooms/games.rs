//! The games of a room's players, and their moves.

use std::ops::RangeInclusive;

use crate::db::{Int, Result, Row, Sql, Text};

/// About what a row takes besides its text.
const MOVES_ROW_BYTES: i64 = 64;
const GAME_ROW_BYTES: i64 = 256;
/// How much one write deletes.
const SWEPT_GAMES: i64 = 100;
const SWEPT_MOVES: i64 = 10_000;
const COLUMNS: &str = "id, room, round, player, number, version, seq, length, played, bytes, score, ticks_ms,
    solved_version, solved_pushes, solved_ms";

/// One player's try or level.
#[derive(Clone, Copy)]
pub struct Game {
    pub id: i64,
    pub room: i64,
    pub round: i64,
    pub player: i64,
    pub number: i64,
    /// How many batches it has.
    pub version: i64,
    pub seq: i64,
    pub length: i64,
    /// The actions of all its batches, also any that were undone.
    pub played: i64,
    pub bytes: i64,
    pub score: i64,
    pub ticks_ms: i64,
    pub solution: Option<Solution>,
}

/// A level's best.
#[derive(Clone, Copy, Default)]
pub struct Solution {
    pub version: i64,
    pub pushes: i64,
    /// Since the round began.
    pub ms: i64,
}

/// Actions in place of all that followed the first `kept`.
#[derive(Clone)]
pub struct Batch {
    pub kept: usize,
    pub actions: String,
}

impl Batch {
    pub fn bytes(&self) -> i64 {
        MOVES_ROW_BYTES + self.actions.len() as i64
    }
}

/// One player's games of one round, taken together.
pub struct Tally {
    pub round: i64,
    pub player: i64,
    pub best_score: i64,
    pub solved: i64,
    pub pushes: i64,
    /// When the last of the best solutions arrived.
    pub ms: i64,
}

/// What a move is checked against, once the room is locked.
pub struct Account {
    pub version: i64,
    pub is_seated: bool,
    /// Of all the player's games in the round.
    pub ticks_ms: i64,
    pub player_bytes: i64,
    pub room_bytes: i64,
    pub ends_at: i64,
}

fn game(row: Row) -> Result<Game> {
    let solution = Solution { version: row.int(12)?, pushes: row.int(13)?, ms: row.int(14)? };
    Ok(Game {
        id: row.int(0)?,
        room: row.int(1)?,
        round: row.int(2)?,
        player: row.int(3)?,
        number: row.int(4)?,
        version: row.int(5)?,
        seq: row.int(6)?,
        length: row.int(7)?,
        played: row.int(8)?,
        bytes: row.int(9)?,
        score: row.int(10)?,
        ticks_ms: row.int(11)?,
        solution: (solution.version > 0).then_some(solution),
    })
}

/// A game, with the start and the end of its round. `None` once the room is closed.
pub fn with_times(sql: &mut dyn Sql, id: i64) -> Result<Option<(Game, RangeInclusive<i64>)>> {
    let of_round = "FROM room_rounds WHERE room = room_games.room AND round = room_games.round";
    let select = format!(
        "SELECT {COLUMNS}, COALESCE((SELECT starts_at {of_round}), 0), COALESCE((SELECT ends_at {of_round}), 0)
        FROM room_games WHERE id = $1"
    );
    let found = sql.one(&select, &[Int(id)], |row| Ok((game(row)?, row.int(15)?..=row.int(16)?)))?;
    Ok(found.filter(|(_, times)| *times.end() > 0))
}

/// By number.
pub fn of_player(sql: &mut dyn Sql, room: i64, round: i64, player: i64) -> Result<Vec<Game>> {
    let select =
        format!("SELECT {COLUMNS} FROM room_games WHERE room = $1 AND round = $2 AND player = $3 ORDER BY number");
    sql.all(&select, &[Int(room), Int(round), Int(player)], game)
}

/// The game that the player last moved in, or else their first.
pub fn current(sql: &mut dyn Sql, room: i64, round: i64, player: i64) -> Result<Option<Game>> {
    let select = format!(
        "SELECT {COLUMNS} FROM room_games WHERE room = $1 AND round = $2 AND player = $3
        ORDER BY revision DESC, number LIMIT 1"
    );
    sql.one(&select, &[Int(room), Int(round), Int(player)], game)
}

pub fn create(sql: &mut dyn Sql, room: i64, round: i64, player: i64, number: i64) -> Result<i64> {
    super::add_bytes(sql, room, GAME_ROW_BYTES)?;
    let insert = "INSERT INTO room_games (room, round, player, number, revision, version, seq, length, played, bytes,
        score, ticks_ms, solved_version, solved_pushes, solved_ms)
        VALUES ($1, $2, $3, $4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0) RETURNING id";
    sql.number(insert, &[Int(room), Int(round), Int(player), Int(number)])
}

/// `None` once the room is closed.
pub fn account(sql: &mut dyn Sql, game: &Game) -> Result<Option<Account>> {
    let select = "SELECT COALESCE(MAX(CASE WHEN id = $4 THEN version END), 0),
            (SELECT count(*) FROM room_players WHERE id = $3),
            CAST(COALESCE(SUM(ticks_ms), 0) AS BIGINT), CAST(COALESCE(SUM(bytes), 0) AS BIGINT),
            COALESCE((SELECT bytes FROM rooms WHERE id = $1), 0),
            COALESCE((SELECT ends_at FROM room_rounds WHERE room = $1 AND round = $2), 0)
        FROM room_games WHERE room = $1 AND round = $2 AND player = $3";
    let found = sql.one(select, &[game.room, game.round, game.player, game.id].map(Int), |row| {
        Ok(Account {
            version: row.int(0)?,
            is_seated: row.int(1)? > 0,
            ticks_ms: row.int(2)?,
            player_bytes: row.int(3)?,
            room_bytes: row.int(4)?,
            ends_at: row.int(5)?,
        })
    })?;
    Ok(found.filter(|account| account.ends_at > 0))
}

/// Stores a batch, and the game as it is after it.
pub fn append(sql: &mut dyn Sql, game: &Game, batch: &Batch, now: i64) -> Result<()> {
    let insert = "INSERT INTO room_moves (game, version, kept, actions) VALUES ($1, $2, $3, $4)";
    sql.run(insert, &[Int(game.id), Int(game.version), Int(batch.kept as i64), Text(&batch.actions)])?;
    let count =
        "UPDATE rooms SET revision = revision + 1, active_at = $2, bytes = bytes + $3 WHERE id = $1 RETURNING revision";
    let revision = sql.number(count, &[game.room, now, batch.bytes()].map(Int))?;
    let update = "UPDATE room_games SET revision = $2, version = $3, seq = $4, length = $5, played = $6, bytes = $7,
        score = $8, ticks_ms = $9, solved_version = $10, solved_pushes = $11, solved_ms = $12 WHERE id = $1";
    let Game { id, version, seq, length, played, bytes, score, ticks_ms, solution, .. } = *game;
    let Solution { version: solved, pushes, ms } = solution.unwrap_or_default();
    sql.run(update, &[id, revision, version, seq, length, played, bytes, score, ticks_ms, solved, pushes, ms].map(Int))
}

pub fn batches(sql: &mut dyn Sql, game: i64, versions: RangeInclusive<i64>) -> Result<Vec<Batch>> {
    if versions.is_empty() {
        return Ok(Vec::new());
    }
    let select = "SELECT kept, actions FROM room_moves WHERE game = $1 AND version BETWEEN $2 AND $3 ORDER BY version";
    sql.all(select, &[game, *versions.start(), *versions.end()].map(Int), |row| {
        Ok(Batch { kept: row.int(0)? as usize, actions: row.text(1)? })
    })
}

/// A game without a move does not count.
pub fn tallies(sql: &mut dyn Sql, room: i64, rounds: RangeInclusive<i64>) -> Result<Vec<Tally>> {
    let select = "SELECT round, player, MAX(score), count(NULLIF(solved_version, 0)),
            CAST(SUM(solved_pushes) AS BIGINT), MAX(solved_ms)
        FROM room_games WHERE room = $1 AND round BETWEEN $2 AND $3 AND version > 0 GROUP BY round, player";
    sql.all(select, &[room, *rounds.start(), *rounds.end()].map(Int), |row| {
        Ok(Tally {
            round: row.int(0)?,
            player: row.int(1)?,
            best_score: row.int(2)?,
            solved: row.int(3)?,
            pushes: row.int(4)?,
            ms: row.int(5)?,
        })
    })
}

/// `false` if the room had no game left.
pub(super) fn delete_some(sql: &mut dyn Sql, room: i64) -> Result<bool> {
    let select = "SELECT id, version FROM room_games WHERE room = $1 LIMIT $2";
    let games = sql.all(select, &[Int(room), Int(SWEPT_GAMES)], |row| Ok((row.int(0)?, row.int(1)?)))?;
    let mut deleted = 0;
    for &(id, batches) in &games {
        sql.run("DELETE FROM room_moves WHERE game = $1", &[Int(id)])?;
        sql.run("DELETE FROM room_games WHERE id = $1", &[Int(id)])?;
        deleted += batches;
        if deleted > SWEPT_MOVES {
            break;
        }
    }
    Ok(!games.is_empty())
}
