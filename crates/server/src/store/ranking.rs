//! One board in one period, in order.
//!
//! Counting the rows above a player would take as long as the board is. So the order is cut into blocks that know
//! their sizes, and a rank is the sum of the blocks before, plus a count within one.

use super::blocks::{self, MAX_BLOCK, for_each_row};
use crate::db::{Int, Result, Row, Sql, Text, Value};

/// Where the first block starts.
pub const TOP: Place = Place { sort_key: i64::MIN, score_id: 0 };
const HERE: &str = "period = $1 AND board = $2";

/// Lower is better: first the figure, then the earlier entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub sort_key: i64,
    pub score_id: i64,
}

impl Place {
    pub fn from_row(row: Row) -> Result<Self> {
        Ok(Place { sort_key: row.int(0)?, score_id: row.int(1)? })
    }
}

pub struct Standing {
    pub rank: i64,
    pub place: Place,
    pub player: i64,
    pub name: String,
    pub contest: String,
    pub time: i64,
    pub score: i64,
    pub moves: i64,
    pub pushes: i64,
}

#[derive(Clone, Copy)]
pub struct Ranking<'a> {
    pub period: i64,
    pub board: &'a str,
}

impl<'a> Ranking<'a> {
    /// The parameters of [`HERE`], then those given.
    pub(super) fn and(self, numbers: &[i64]) -> Vec<Value<'a>> {
        [Int(self.period), Text(self.board)].into_iter().chain(numbers.iter().copied().map(Int)).collect()
    }

    /// The place that lies so many standings after `start`.
    pub(super) fn place_after(self, sql: &mut dyn Sql, start: Place, steps: i64) -> Result<Option<Place>> {
        let select = format!(
            "SELECT sort_key, score_id FROM standings WHERE {HERE} AND (sort_key, score_id) >= ($3, $4)
            ORDER BY sort_key, score_id LIMIT 1 OFFSET $5"
        );
        sql.one(&select, &self.and(&[start.sort_key, start.score_id, steps]), Place::from_row)
    }

    pub fn total(self, sql: &mut dyn Sql) -> Result<i64> {
        sql.number(&format!("SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM blocks WHERE {HERE}"), &self.and(&[]))
    }

    /// From 1.
    pub fn rank_of(self, sql: &mut dyn Sql, player: i64) -> Result<Option<i64>> {
        let block = format!(
            "FROM blocks WHERE {HERE} AND (sort_key, score_id) <= (mine.sort_key, mine.score_id)
            ORDER BY sort_key DESC, score_id DESC LIMIT 1"
        );
        // The last LIMIT has the block looked up once, rather than wherever it is named.
        let select = format!(
            "SELECT 1 + (SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM blocks
                WHERE {HERE} AND (sort_key, score_id) < (block_key, block_id))
            + (SELECT COUNT(*) FROM standings
                WHERE {HERE} AND (sort_key, score_id) >= (block_key, block_id) AND (sort_key, score_id) < (my_key, my_id))
            FROM (SELECT sort_key AS my_key, score_id AS my_id,
                (SELECT sort_key {block}) AS block_key, (SELECT score_id {block}) AS block_id
                FROM standings AS mine WHERE {HERE} AND player = $3 LIMIT 1) AS me"
        );
        sql.one(&select, &self.and(&[player]), |row| row.int(0))
    }

    /// Up to `limit` standings, after the first `offset`.
    pub fn page(self, sql: &mut dyn Sql, offset: i64, limit: i64) -> Result<Vec<Standing>> {
        let (mut start, mut before, mut seen) = (TOP, 0, 0);
        if offset > MAX_BLOCK {
            let select =
                format!("SELECT sort_key, score_id, size FROM blocks WHERE {HERE} ORDER BY sort_key, score_id");
            sql.each(&select, &self.and(&[]), &mut |row| {
                if seen <= offset {
                    (start, before) = (Place::from_row(row)?, seen);
                }
                seen += row.int(2)?;
                Ok(())
            })?;
        }
        let select = format!(
            "SELECT page.sort_key, page.score_id, p.id, p.name, s.contest, s.time, s.score, s.moves, s.pushes FROM (
                SELECT sort_key, score_id FROM standings WHERE {HERE} AND (sort_key, score_id) >= ($3, $4)
                ORDER BY sort_key, score_id LIMIT $5 OFFSET $6) AS page
            JOIN scores s ON s.id = page.score_id JOIN players p ON p.id = s.player ORDER BY 1, 2"
        );
        let mut page =
            sql.all(&select, &self.and(&[start.sort_key, start.score_id, limit, offset - before]), |row| {
                let (time, score, moves, pushes) = (row.int(5)?, row.int(6)?, row.int(7)?, row.int(8)?);
                let (player, name, contest) = (row.int(2)?, row.text(3)?, row.text(4)?);
                Ok(Standing {
                    rank: 0,
                    place: Place::from_row(row)?,
                    player,
                    name,
                    contest,
                    time,
                    score,
                    moves,
                    pushes,
                })
            })?;
        page.iter_mut().zip(offset + 1..).for_each(|(standing, rank)| standing.rank = rank);
        Ok(page)
    }

    /// Gives a player this place, or none.
    pub fn put(self, sql: &mut dyn Sql, player: i64, new: Option<Place>) -> Result<()> {
        let (period, old) = places(sql, self.board, player, &[self.period])?[0];
        match (old, new) {
            (_, Some(new)) if old != Some(new) => shift(sql, self.board, player, &[(period, old)], new),
            (Some(old), None) => {
                sql.run(&format!("DELETE FROM standings WHERE {HERE} AND player = $3"), &self.and(&[player]))?;
                blocks::count(sql, self.board, &[(period, old, -1)])
            }
            _ => Ok(()),
        }
    }
}

/// Gives a player this place in each of the periods in which they have none better.
pub fn improve(sql: &mut dyn Sql, board: &str, player: i64, periods: &[i64], new: Place) -> Result<()> {
    let mut beaten = places(sql, board, player, periods)?;
    beaten.retain(|(_, old)| old.is_none_or(|old| new < old));
    if beaten.is_empty() { Ok(()) } else { shift(sql, board, player, &beaten, new) }
}

/// Each period, with the player's place in it.
fn places(sql: &mut dyn Sql, board: &str, player: i64, periods: &[i64]) -> Result<Vec<(i64, Option<Place>)>> {
    let keys: Vec<_> = periods.iter().map(|&period| [period, player]).collect();
    let (select, parameters) = for_each_row(board, &keys, " UNION ALL ", |[period, player]| {
        format!(
            "SELECT sort_key, score_id, period FROM standings WHERE period = {period} AND board = $1 AND player = {player}"
        )
    });
    let found = sql.all(&select, &parameters, |row| Ok((row.int(2)?, Place::from_row(row)?)))?;
    Ok(periods.iter().map(|&period| (period, found.iter().find(|it| it.0 == period).map(|it| it.1))).collect())
}

/// Moves a player to `new` in each period, from the place that they have there.
fn shift(sql: &mut dyn Sql, board: &str, player: i64, from: &[(i64, Option<Place>)], new: Place) -> Result<()> {
    let rows: Vec<_> = from.iter().map(|&(period, _)| [period, new.sort_key, new.score_id, player]).collect();
    let (rows, parameters) = for_each_row(board, &rows, ", ", |row| format!("($1, {})", row.join(", ")));
    let upsert = format!(
        "INSERT INTO standings (board, period, sort_key, score_id, player) VALUES {rows}
        ON CONFLICT (player, period, board) DO UPDATE SET sort_key = excluded.sort_key, score_id = excluded.score_id"
    );
    sql.run(&upsert, &parameters)?;
    let left = from.iter().filter_map(|&(period, old)| Some((period, old?, -1)));
    blocks::count(sql, board, &left.chain(from.iter().map(|&(period, _)| (period, new, 1))).collect::<Vec<_>>())
}
