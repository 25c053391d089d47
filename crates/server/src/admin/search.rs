//! Finding the player or the score that an order is for.

use gezi_protocol::BoardId;

use crate::board;
use crate::db::{Int, Result, Row, Sql, Text};
use crate::store::players::Player;
use crate::store::ranking::Ranking;
use crate::store::scores;

/// A stretch of a list.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub offset: i64,
    pub length: i64,
}

pub struct FoundScore {
    pub id: i64,
    pub player: i64,
    pub name: String,
    pub board: BoardId,
    /// What the board ranks by.
    pub value: i64,
    pub time: i64,
    pub hidden: bool,
    pub rank: Option<i64>,
}

/// The players whose name has `part` in it, the newest first. SQLite ignores case only in ASCII letters.
pub fn players(sql: &mut dyn Sql, part: &str, stretch: Stretch) -> Result<Vec<Player>> {
    let pattern = format!("%{}%", part.replace('!', "!!").replace('%', "!%").replace('_', "!_"));
    let select = "SELECT id, name, banned FROM players WHERE LOWER(name) LIKE LOWER($1) ESCAPE '!'
        ORDER BY id DESC LIMIT $2 OFFSET $3";
    sql.all(select, &[Text(&pattern), Int(stretch.length), Int(stretch.offset)], crate::store::players::player)
}

/// The newest first, also those that no board shows.
pub fn scores(
    sql: &mut dyn Sql,
    player: Option<i64>,
    hidden: Option<bool>,
    stretch: Stretch,
) -> Result<Vec<FoundScore>> {
    let (mut conditions, mut parameters) = (String::new(), vec![Int(stretch.length), Int(stretch.offset)]);
    for (column, value) in [("player", player), ("hidden", hidden.map(i64::from))] {
        let Some(value) = value else { continue };
        parameters.push(Int(value));
        conditions += &format!(" AND s.{column} = ${}", parameters.len());
    }
    let select = format!(
        "SELECT s.id, s.player, p.name, s.contest, s.score, s.moves, s.time, s.hidden FROM scores s, players p
        WHERE p.id = s.player{conditions} ORDER BY s.id DESC LIMIT $1 OFFSET $2"
    );
    sql.all(&select, &parameters, |row: Row| {
        let contest = scores::contest(&row.text(3)?)?;
        Ok(FoundScore {
            id: row.int(0)?,
            player: row.int(1)?,
            name: row.text(2)?,
            board: contest.board(),
            value: row.int(if contest.is_puzzle() { 5 } else { 4 })?,
            time: row.int(6)?,
            hidden: row.int(7)? != 0,
            rank: None,
        })
    })
}

/// Each player's best of all time, in order.
pub fn entries(sql: &mut dyn Sql, board: &BoardId, stretch: Stretch) -> Result<Vec<FoundScore>> {
    let standings = Ranking { period: 0, board: board.as_str() }.page(sql, stretch.offset, stretch.length)?;
    let found = standings.into_iter().map(|entry| FoundScore {
        id: entry.place.score_id,
        player: entry.player,
        name: entry.name,
        board: board.clone(),
        value: board::sort_key(board, entry.place.sort_key),
        time: entry.time,
        hidden: false,
        rank: Some(entry.rank),
    });
    Ok(found.collect())
}
