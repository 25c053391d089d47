//! A board as CSV that Excel opens right.

use std::io::{self, Write};

use gezi_protocol::{BoardId, Measure};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::board;
use crate::db::{Result, Sql};
use crate::store::ranking::Ranking;

const ROWS_AT_ONCE: i64 = 10_000;
/// Without it, Excel reads the file in the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub fn write(sql: &mut dyn Sql, board: &BoardId, ranking: Ranking, zone: &TimeZone, out: &mut dyn Write) -> Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    let measure = match board.measure() {
        Measure::Score => "score",
        Measure::Moves => "moves",
        Measure::Pushes => "pushes",
        Measure::Solved => "solved",
    };
    csv.write_record(["rank", "name", measure, "time", "player_id", "score_id"]).map_err(io::Error::from)?;
    for offset in (0..ranking.total(sql)?).step_by(ROWS_AT_ONCE as usize) {
        for entry in ranking.page(sql, offset, ROWS_AT_ONCE)? {
            let time = zone.to_datetime(Timestamp::from_second(entry.time).unwrap_or_default()).strftime("%F %T");
            let numbers =
                [entry.rank, board::sort_key(board, entry.place.sort_key), entry.player, entry.place.score_id];
            let [rank, value, player, score] = numbers.map(|number| number.to_string());
            let row = [rank, as_text(&entry.name), value, time.to_string(), player, score];
            csv.write_record(row).map_err(io::Error::from)?;
        }
    }
    Ok(csv.flush()?)
}

/// Puts an apostrophe before what would be a formula, also where a spreadsheet would split the line at semicolons.
fn as_text(name: &str) -> String {
    let is_formula = |cell: &str| cell.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS);
    let cells = name.split(';').map(|cell| if is_formula(cell) { format!("'{cell}") } else { cell.into() });
    cells.collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_name_is_a_formula() {
        for (name, text) in [("=1+1", "'=1+1"), ("＠a", "'＠a"), ("a; -2", "a;' -2"), ("Anne-Marie", "Anne-Marie")] {
            assert_eq!(super::as_text(name), text);
        }
    }
}
