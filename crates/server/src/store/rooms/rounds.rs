//! A room's rounds, and their clock.

use gezi_rules::{GameKind, Record};

use crate::db::{DatabaseError, Int, Result, Row, Sql, Text};
use crate::secret;

/// How long after the bell a move still counts.
pub const GRACE_MS: i64 = 2000;
/// For the last move that arrived in time to be committed, also by an instance whose clock is a little behind.
const COMMIT_MS: i64 = 300;
const COLUMNS: &str = "round, game, setup, levels, secret, starts_at, ends_at, stopped";

#[derive(Clone)]
pub struct Round {
    /// From 1.
    pub number: i64,
    pub game: &'static GameKind,
    /// Empty where there are levels.
    pub setup: String,
    pub levels: i64,
    pub secret: String,
    pub starts_at: i64,
    pub ends_at: i64,
    /// The host has ended it.
    pub stopped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Countdown,
    Playing,
    /// Ended, but moves may still be on their way.
    Closing,
    Settled,
}

impl Round {
    pub fn stage(&self, now: i64) -> Stage {
        match now {
            _ if now >= self.settles_at() => Stage::Settled,
            _ if now >= self.ends_at || self.stopped => Stage::Closing,
            _ if now >= self.starts_at => Stage::Playing,
            _ => Stage::Countdown,
        }
    }

    pub fn has_ended(&self, now: i64) -> bool {
        self.stage(now) > Stage::Playing
    }

    /// When the stage next changes by itself.
    pub fn next_change(&self, now: i64) -> Option<i64> {
        [self.starts_at, self.ends_at, self.settles_at()].into_iter().find(|&time| time > now)
    }

    fn settles_at(&self) -> i64 {
        self.ends_at + GRACE_MS + COMMIT_MS
    }

    pub fn has_levels(&self) -> bool {
        self.levels > 0
    }
}

fn round(row: Row) -> Result<Round> {
    let game = row.text(1)?;
    Ok(Round {
        number: row.int(0)?,
        game: GameKind::find(&game).ok_or_else(|| DatabaseError(format!("a round has the unknown game {game:?}")))?,
        setup: row.text(2)?,
        levels: row.int(3)?,
        secret: row.text(4)?,
        starts_at: row.int(5)?,
        ends_at: row.int(6)?,
        stopped: row.int(7)? != 0,
    })
}

pub fn find(sql: &mut dyn Sql, room: i64, number: i64) -> Result<Option<Round>> {
    let select = format!("SELECT {COLUMNS} FROM room_rounds WHERE room = $1 AND round = $2");
    sql.one(&select, &[Int(room), Int(number)], round)
}

pub fn all(sql: &mut dyn Sql, room: i64) -> Result<Vec<Round>> {
    sql.all(&format!("SELECT {COLUMNS} FROM room_rounds WHERE room = $1 ORDER BY round"), &[Int(room)], round)
}

/// `levels` are setups.
pub fn create(sql: &mut dyn Sql, room: i64, new: &Round, levels: &[String]) -> Result<()> {
    let Round { number, game, setup, secret, starts_at, ends_at, .. } = new;
    let (key, times) = ([Int(room), Int(*number)], [Int(*starts_at), Int(*ends_at)]);
    let values = [&key[..], &[Text(game.id()), Text(setup), Int(new.levels), Text(secret)], &times].concat();
    sql.run(&format!("INSERT INTO room_rounds (room, {COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 0)"), &values)?;
    for (level, setup) in (0..).zip(levels) {
        let insert = "INSERT INTO room_levels (room, round, number, setup) VALUES ($1, $2, $3, $4)";
        sql.run(insert, &[Int(room), Int(*number), Int(level), Text(setup)])?;
    }
    super::add_bytes(sql, room, levels.iter().chain([setup]).map(|text| text.len() as i64).sum())?;
    sql.run("UPDATE rooms SET round = $2 WHERE id = $1", &key)
}

pub fn stop(sql: &mut dyn Sql, room: i64, round: &Round, now: i64) -> Result<()> {
    let update = "UPDATE room_rounds SET starts_at = $3, ends_at = $4, stopped = 1 WHERE room = $1 AND round = $2";
    sql.run(update, &[Int(room), Int(round.number), Int(round.starts_at.min(now)), Int(now)])
}

/// The record that every player's try or level of this number begins with.
pub fn opening(sql: &mut dyn Sql, room: i64, round: &Round, number: i64) -> Result<Record> {
    let record = if round.has_levels() {
        let select = "SELECT setup FROM room_levels WHERE room = $1 AND round = $2 AND number = $3";
        let setup = sql.one(select, &[Int(room), Int(round.number), Int(number)], |row| row.text(0))?;
        Record::new(round.game, &setup.unwrap_or_default(), 0)
    } else {
        Record::new(round.game, &round.setup, secret::derived_seed(&round.secret, number))
    };
    record.map_err(|error| DatabaseError(format!("round {} of room {room} has a damaged setup: {error}", round.number)))
}
