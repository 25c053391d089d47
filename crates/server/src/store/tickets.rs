//! Tickets. Each is one game of one player.

use crate::db::{Int, Result, Row, Sql, Text};

const COLUMNS: &str = "id, name, player, board, accepted, opening, game";

#[derive(Clone)]
pub struct Ticket {
    pub id: i64,
    /// What the API calls it.
    pub name: String,
    pub player: i64,
    pub board: String,
    /// How many actions the accepted record has. It only ever grows.
    pub accepted: Option<usize>,
    /// The record to play, as JSON.
    pub opening: String,
    /// The id of the game that has claimed it. It never changes once it is set.
    pub game: Option<String>,
}

impl Ticket {
    pub fn is_claimed_by_other_than(&self, game: &str) -> bool {
        self.game.as_deref().is_some_and(|claimant| claimant != game)
    }
}

fn ticket(row: Row) -> Result<Ticket> {
    let (id, name, player, board) = (row.int(0)?, row.text(1)?, row.int(2)?, row.text(3)?);
    let game = Some(row.text(6)?).filter(|game| !game.is_empty());
    Ok(Ticket { id, name, player, board, game, accepted: row.int(4)?.try_into().ok(), opening: row.text(5)? })
}

pub fn create(sql: &mut dyn Sql, name: String, player: i64, board: String, opening: String) -> Result<Ticket> {
    let insert =
        "INSERT INTO tickets (name, player, board, accepted, opening) VALUES ($1, $2, $3, -1, $4) RETURNING id";
    let id = sql.number(insert, &[Text(&name), Int(player), Text(&board), Text(&opening)])?;
    Ok(Ticket { id, name, player, board, accepted: None, opening, game: None })
}

pub fn find(sql: &mut dyn Sql, name: &str) -> Result<Option<Ticket>> {
    sql.one(&format!("SELECT {COLUMNS} FROM tickets WHERE name = $1"), &[Text(name)], ticket)
}

/// Oldest first.
pub fn unused(sql: &mut dyn Sql, player: i64) -> Result<Vec<Ticket>> {
    let select = format!("SELECT {COLUMNS} FROM tickets WHERE player = $1 AND accepted = -1");
    let mut tickets = sql.all(&select, &[Int(player)], ticket)?;
    tickets.sort_by_key(|ticket| ticket.id);
    Ok(tickets)
}

/// Checks and accepts in one statement, if the ticket is the unused one of a player who may play, and is not claimed
/// by another than `game`. Gives it as it was.
pub fn accept_if_unused(
    sql: &mut dyn Sql,
    name: &str,
    player: i64,
    game: Option<&str>,
    actions: usize,
) -> Result<Option<Ticket>> {
    // `+ 0` keeps the search on the index of names.
    let update = format!(
        "UPDATE tickets SET accepted = $3 WHERE name = $1 AND player + 0 = $2 AND accepted + 0 = -1
        AND ($4 = '' OR game IN ('', $4)) AND (SELECT banned FROM players WHERE id = $2) = 0 RETURNING {COLUMNS}"
    );
    let parameters = [Text(name), Int(player), Int(actions as i64), Text(game.unwrap_or(""))];
    sql.one(&update, &parameters, |row| Ok(Ticket { accepted: None, ..ticket(row)? }))
}

pub fn accept(sql: &mut dyn Sql, id: i64, actions: usize) -> Result<()> {
    sql.run("UPDATE tickets SET accepted = $2 WHERE id = $1", &[Int(id), Int(actions as i64)])
}

pub fn claim(sql: &mut dyn Sql, id: i64, game: &str) -> Result<()> {
    sql.run("UPDATE tickets SET game = $2 WHERE id = $1", &[Int(id), Text(game)])
}

pub fn delete(sql: &mut dyn Sql, id: i64) -> Result<()> {
    sql.run("DELETE FROM tickets WHERE id = $1", &[Int(id)])
}
