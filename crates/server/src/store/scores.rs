//! Accepted records, and what replaying them gave.

use gezi_protocol::ContestId;
use gezi_rules::Session;
use gezi_rules::sokoban::Sokoban;

use super::standings;
use super::tickets::Ticket;
use crate::calendar::Now;
use crate::db::{DatabaseError, Int, Result, Row, Sql, Text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figures {
    pub score: i64,
    pub moves: i64,
    pub pushes: i64,
    pub status: String,
}

impl Figures {
    pub fn of(session: &Session) -> Self {
        let game = session.game();
        Figures {
            score: game.score().try_into().unwrap_or(i64::MAX),
            moves: game.moves().into(),
            pushes: session.game_as::<Sokoban>().map_or(0, |game| game.pushes().into()),
            status: game.status().name().into(),
        }
    }
}

pub struct Score {
    pub id: i64,
    pub player: i64,
    /// As stored: see [`contest`].
    pub contest: String,
    pub hidden: bool,
    pub figures: Figures,
    pub actions: String,
    /// The ticket's record, as JSON.
    pub opening: String,
}

const SELECT: &str =
    "SELECT s.id, s.player, s.contest, s.hidden, s.score, s.moves, s.pushes, s.status, s.actions, t.opening
    FROM scores s JOIN tickets t ON t.id = s.ticket";

fn score(row: Row) -> Result<Score> {
    Ok(Score {
        id: row.int(0)?,
        player: row.int(1)?,
        contest: row.text(2)?,
        hidden: row.int(3)? != 0,
        figures: Figures { score: row.int(4)?, moves: row.int(5)?, pushes: row.int(6)?, status: row.text(7)? },
        actions: row.text(8)?,
        opening: row.text(9)?,
    })
}

/// Reads a score's column `contest`.
pub fn contest(stored: &str) -> Result<ContestId> {
    ContestId::parse(stored).ok_or_else(|| DatabaseError(format!("a score is of the unknown contest {stored:?}")))
}

pub fn by_id(sql: &mut dyn Sql, id: i64) -> Result<Option<Score>> {
    sql.one(&format!("{SELECT} WHERE s.id = $1"), &[Int(id)], score)
}

/// A ticket's score without its actions, which may be a megabyte.
pub struct Summary {
    pub id: i64,
    score: i64,
    hidden: bool,
}

pub fn of_ticket(sql: &mut dyn Sql, ticket: &Ticket) -> Result<Option<Summary>> {
    if ticket.accepted.is_none() {
        return Ok(None);
    }
    let summary = |row: Row| Ok(Summary { id: row.int(0)?, score: row.int(1)?, hidden: row.int(2)? != 0 });
    sql.one("SELECT id, score, hidden FROM scores WHERE ticket = $1", &[Int(ticket.id)], summary)
}

pub fn actions_of_ticket(sql: &mut dyn Sql, ticket: &Ticket) -> Result<Option<String>> {
    sql.one("SELECT actions FROM scores WHERE ticket = $1", &[Int(ticket.id)], |row| row.text(0))
}

/// Visits every score, one in memory at a time.
pub fn each(sql: &mut dyn Sql, mut visit: impl FnMut(Score)) -> Result<()> {
    sql.each(&format!("{SELECT} ORDER BY s.id"), &[], &mut |row| {
        visit(score(row)?);
        Ok(())
    })
}

pub fn has_played(sql: &mut dyn Sql, player: i64, contest: &str) -> Result<bool> {
    let select = "SELECT id FROM scores WHERE player = $1 AND contest = $2 LIMIT 1";
    Ok(sql.one(select, &[Int(player), Text(contest)], |_| Ok(()))?.is_some())
}

/// A record that has been replayed.
pub struct Verified {
    pub contest: ContestId,
    pub figures: Figures,
    pub actions: String,
    pub length: usize,
}

/// Stores a ticket's record in place of any that it extends, and gives the score's id.
pub fn accept(sql: &mut dyn Sql, ticket: &Ticket, new: &Verified, now: &Now) -> Result<i64> {
    let (old, Verified { contest, figures, actions, .. }) = (of_ticket(sql, ticket)?, new);
    let played = [Int(figures.score), Int(figures.moves), Int(figures.pushes), Text(&figures.status), Text(actions)];
    if let Some(old) = &old {
        // With the same score it keeps its place among ties.
        if old.score == figures.score {
            let update =
                "UPDATE scores SET score = $1, moves = $2, pushes = $3, status = $4, actions = $5 WHERE id = $6";
            sql.run(update, &[&played[..], &[Int(old.id)]].concat())?;
            return Ok(old.id);
        }
        sql.run("DELETE FROM scores WHERE id = $1", &[Int(old.id)])?;
    }
    let hidden = old.as_ref().is_some_and(|old| old.hidden);
    let whose =
        [Int(ticket.id), Int(ticket.player), Text(contest.as_str()), Int(now.time.as_second()), Int(hidden.into())];
    let insert = "INSERT INTO scores (score, moves, pushes, status, actions, ticket, player, contest, time, hidden)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id";
    let id = sql.number(insert, &[played, whose].concat())?;
    if old.is_some() {
        standings::work_out(sql, ticket.player, contest, now)?;
    } else {
        standings::offer(sql, ticket.player, contest, id, figures, now)?;
    }
    Ok(id)
}

pub fn set_hidden(sql: &mut dyn Sql, score: &Score, hidden: bool, now: &Now) -> Result<()> {
    sql.run("UPDATE scores SET hidden = $2 WHERE id = $1", &[Int(score.id), Int(hidden.into())])?;
    standings::work_out(sql, score.player, &contest(&score.contest)?, now)
}

/// Deletes a contest's scores, with their tickets, and gives how many there were.
pub fn reset(sql: &mut dyn Sql, contest: &ContestId, now: &Now) -> Result<usize> {
    sql.run(
        "DELETE FROM tickets WHERE id IN (SELECT ticket FROM scores WHERE contest = $1)",
        &[Text(contest.as_str())],
    )?;
    let delete = "DELETE FROM scores WHERE contest = $1 RETURNING player";
    let mut players = sql.all(delete, &[Text(contest.as_str())], |row| row.int(0))?;
    let count = players.len();
    players.sort_unstable();
    players.dedup();
    standings::clear(sql, contest, &players, now)?;
    Ok(count)
}
