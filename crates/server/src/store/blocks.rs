//! Keeps the sizes of a ranking's blocks in step with its standings.
//!
//! Each statement serves all periods at once, since with PostgreSQL the round trips are most of the work.

use std::collections::BTreeMap;

use super::ranking::{Place, Ranking, TOP};
use crate::db::{Int, Result, Sql, Text, Value};

pub const MAX_BLOCK: i64 = 2048;
/// A growing block is weighed against its ranking once in so many entries.
const WEIGH_EVERY: i64 = 64;

/// A standing that has come (+1) or gone (-1) in a period.
pub type Change = (i64, Place, i64);

/// `part` for each row, joined, and their parameters. `$1` is the board, and `part` gets the names of its row's own.
pub fn for_each_row<'a, const N: usize>(
    board: &'a str,
    rows: &[[i64; N]],
    joint: &str,
    part: impl Fn([String; N]) -> String,
) -> (String, Vec<Value<'a>>) {
    let parts = (0..rows.len()).map(|row| part(std::array::from_fn(|column| format!("${}", 2 + row * N + column))));
    let parameters = std::iter::once(Text(board)).chain(rows.as_flattened().iter().copied().map(Int));
    (parts.collect::<Vec<_>>().join(joint), parameters.collect())
}

/// Counts changes that the standings already have.
pub fn count(sql: &mut dyn Sql, board: &str, changes: &[Change]) -> Result<()> {
    let places: Vec<_> = changes.iter().map(|&(period, place, _)| [period, place.sort_key, place.score_id]).collect();
    let (select, parameters) = for_each_row(board, &places, " UNION ALL ", |[period, sort_key, score_id]| {
        format!(
            "SELECT * FROM (SELECT sort_key, score_id, period, size FROM blocks
            WHERE period = {period} AND board = $1 AND (sort_key, score_id) <= ({sort_key}, {score_id})
            ORDER BY sort_key DESC, score_id DESC LIMIT 1) AS block"
        )
    });
    let found = sql.all(&select, &parameters, |row| Ok(((row.int(2)?, Place::from_row(row)?), row.int(3)?)))?;
    let found = BTreeMap::from_iter(found);
    let mut growths = BTreeMap::new();
    for &(period, place, step) in changes {
        let block = found.range((period, TOP)..=(period, place)).next_back().map_or((period, TOP), |(&block, _)| block);
        *growths.entry(block).or_insert(0) += step;
    }
    let mut sizes = Vec::new();
    for ((period, start), growth) in growths.into_iter().filter(|&(_, growth)| growth != 0) {
        let (ranking, mut size) = (Ranking { period, board }, found.get(&(period, start)).unwrap_or(&0) + growth);
        if size <= 0 {
            let delete = "DELETE FROM blocks WHERE period = $1 AND board = $2 AND sort_key = $3 AND score_id = $4";
            sql.run(delete, &ranking.and(&[start.sort_key, start.score_id]))?;
            continue;
        }
        if growth > 0
            && is_too_large(sql, ranking, size)?
            && let Some(middle) = ranking.place_after(sql, start, size / 2)?
        {
            sizes.push([period, middle.sort_key, middle.score_id, size - size / 2]);
            size /= 2;
        }
        sizes.push([period, start.sort_key, start.score_id, size]);
    }
    if sizes.is_empty() {
        return Ok(());
    }
    let (rows, parameters) = for_each_row(board, &sizes, ", ", |row| format!("($1, {})", row.join(", ")));
    let upsert = format!(
        "INSERT INTO blocks (board, period, sort_key, score_id, size) VALUES {rows}
        ON CONFLICT (period, board, sort_key, score_id) DO UPDATE SET size = excluded.size"
    );
    sql.run(&upsert, &parameters)
}

/// A rank costs the number of blocks plus the size of one, so a short ranking has small blocks.
fn is_too_large(sql: &mut dyn Sql, ranking: Ranking, size: i64) -> Result<bool> {
    Ok(size > MAX_BLOCK || size % WEIGH_EVERY == 0 && size > 4 * ranking.total(sql)?.isqrt())
}
