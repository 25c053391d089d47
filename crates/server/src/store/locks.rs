//! The locks that changes to the leaderboards need.

use gezi_protocol::{BoardId, ContestId};

use super::players;
use crate::db::{Int, Lock, Result, Sql};

/// The standings and blocks of days and weeks that are long over, on all boards.
pub const PAST_PERIODS: Lock = Lock::Named("past periods");

/// To add, replace or hide a player's score.
pub fn of_entry(player: i64, contest: &ContestId) -> Vec<Lock> {
    boards(contest).chain([Lock::Player(player)]).collect()
}

/// To delete or ban a player, or to let them back. `None` if there is no such player.
pub fn of_player(sql: &mut dyn Sql, id: i64) -> Result<Option<Vec<Lock>>> {
    if players::by_id(sql, id)?.is_none() {
        return Ok(None);
    }
    let ranked = "SELECT DISTINCT board FROM standings WHERE player = $1";
    let mut locks = sql.all(ranked, &[Int(id)], |row| row.text(0).map(Lock::Board))?;
    // A banned player has no standings, but would come back to these.
    let played = sql.all("SELECT DISTINCT contest FROM scores WHERE player = $1", &[Int(id)], |row| row.text(0))?;
    for contest in played.iter().filter_map(|contest| ContestId::parse(contest)) {
        locks.extend(boards(&contest));
    }
    locks.extend([Lock::Player(id), PAST_PERIODS]);
    Ok(Some(locks))
}

fn boards(contest: &ContestId) -> impl Iterator<Item = Lock> {
    let boards = contest.boards().into_iter().chain(contest.is_level().then(BoardId::solved));
    boards.map(|board| Lock::Board(board.to_string()))
}
