//! Keeps each player's best on every board in step with their scores.

use gezi_protocol::{BoardId, ContestId, Measure};

use super::players;
use super::ranking::{self, Place, Ranking};
use super::scores::{self, Figures};
use crate::board;
use crate::calendar::Now;
use crate::db::{Int, Result, Sql, Text};

/// So that tidying up never holds up the writer for long.
const PRUNED_AT_ONCE: i64 = 1000;

/// Enters a new score wherever it is the player's best.
pub fn offer(sql: &mut dyn Sql, player: i64, contest: &ContestId, id: i64, figures: &Figures, now: &Now) -> Result<()> {
    for board in contest.boards() {
        let value = match board.measure() {
            Measure::Moves => figures.moves,
            Measure::Pushes => figures.pushes,
            _ => figures.score,
        };
        let new = Place { sort_key: board::sort_key(&board, value), score_id: id };
        let periods: Vec<_> = board::periods(&board).iter().map(|&period| now.window(period).key).collect();
        ranking::improve(sql, board.as_str(), player, &periods, new)?;
    }
    if contest.is_level() { count_solved(sql, player, now) } else { Ok(()) }
}

/// Finds a player's bests in a contest afresh, after a score changed or went.
pub fn work_out(sql: &mut dyn Sql, player: i64, contest: &ContestId, now: &Now) -> Result<()> {
    if !is_ranked(sql, player)? {
        return Ok(());
    }
    find_bests(sql, player, contest, now)?;
    if contest.is_level() { count_solved(sql, player, now) } else { Ok(()) }
}

fn is_ranked(sql: &mut dyn Sql, player: i64) -> Result<bool> {
    Ok(players::by_id(sql, player)?.is_some_and(|player| !player.banned))
}

fn find_bests(sql: &mut dyn Sql, player: i64, contest: &ContestId, now: &Now) -> Result<()> {
    for board in contest.boards() {
        let sort_key = match board.measure() {
            Measure::Moves => "moves",
            Measure::Pushes => "pushes",
            _ => "-score",
        };
        let select = format!(
            "SELECT {sort_key}, id FROM scores WHERE player = $1 AND contest = $2 AND time >= $3 AND hidden = 0
            ORDER BY 1, 2 LIMIT 1"
        );
        for window in board::periods(&board).iter().map(|&period| now.window(period)) {
            let best = sql.one(&select, &[Int(player), Text(contest.as_str()), Int(window.start)], Place::from_row)?;
            Ranking { period: window.key, board: board.as_str() }.put(sql, player, best)?;
        }
    }
    Ok(())
}

fn count_solved(sql: &mut dyn Sql, player: i64, now: &Now) -> Result<()> {
    let select = "SELECT -COUNT(*), COALESCE(MAX(first), 0) FROM (
        SELECT MIN(id) AS first FROM scores WHERE player = $1 AND time >= $2 AND hidden = 0
        AND contest LIKE 'sokoban-%' AND contest NOT LIKE 'sokoban-daily-%' GROUP BY contest) AS levels";
    let board = BoardId::solved();
    for window in board::periods(&board).iter().map(|&period| now.window(period)) {
        let place = sql.one(select, &[Int(player), Int(window.start)], Place::from_row)?;
        let ranking = Ranking { period: window.key, board: board.as_str() };
        ranking.put(sql, player, place.filter(|place| place.sort_key != 0))?;
    }
    Ok(())
}

pub fn remove_player(sql: &mut dyn Sql, player: i64) -> Result<()> {
    let select = "SELECT period, board FROM standings WHERE player = $1";
    for (period, board) in sql.all(select, &[Int(player)], |row| Ok((row.int(0)?, row.text(1)?)))? {
        Ranking { period, board: &board }.put(sql, player, None)?;
    }
    Ok(())
}

pub fn restore_player(sql: &mut dyn Sql, player: i64, now: &Now) -> Result<()> {
    let select = "SELECT DISTINCT contest FROM scores WHERE player = $1";
    for contest in sql.all(select, &[Int(player)], |row| row.text(0))? {
        find_bests(sql, player, &scores::contest(&contest)?, now)?;
    }
    count_solved(sql, player, now)
}

/// Empties the boards of a contest whose scores, by these players, are gone.
pub fn clear(sql: &mut dyn Sql, contest: &ContestId, players: &[i64], now: &Now) -> Result<()> {
    for board in contest.boards() {
        sql.run("DELETE FROM standings WHERE board = $1", &[Text(board.as_str())])?;
        sql.run("DELETE FROM blocks WHERE board = $1", &[Text(board.as_str())])?;
    }
    for &player in players.iter().filter(|_| contest.is_level()) {
        if is_ranked(sql, player)? {
            count_solved(sql, player, now)?;
        }
    }
    Ok(())
}

/// Deletes some standings of days and weeks that are over, and says whether there may be more.
pub fn prune(sql: &mut dyn Sql, now: &Now) -> Result<bool> {
    let mut deleted = 0;
    for (low, high) in [(1, now.long_ago()), (-now.long_ago(), -1)] {
        sql.run("DELETE FROM blocks WHERE period BETWEEN $1 AND $2", &[Int(low), Int(high)])?;
        let delete = "DELETE FROM standings WHERE (player, period, board) IN (
            SELECT player, period, board FROM standings WHERE period BETWEEN $1 AND $2 LIMIT $3) RETURNING player";
        deleted += sql.all(delete, &[Int(low), Int(high), Int(PRUNED_AT_ONCE)], |_| Ok(()))?.len();
    }
    Ok(deleted > 0)
}
