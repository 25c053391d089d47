//! A board as CSV that Excel opens right.

use std::io::{self, Write};

use gezi_protocol::{BoardId, Measure};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use unicode_normalization::UnicodeNormalization;

use crate::board;
use crate::db::{DatabaseError, Result, Sql};
use crate::store::ranking::Ranking;

const ROWS_AT_ONCE: i64 = 10_000;
/// Without it, Excel reads the file in the system's old code page.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";
const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '#'];
/// The English words that a spreadsheet reads within a number, a date or a time, besides the months.
const NUMBER_WORDS: [&str; 7] = ["e", "a", "p", "am", "pm", "t", "z"];
const MONTHS: &str = "january february march april may june july august september october november december";
const CHINESE_DIGITS: &str = "〇零一二三四五六七八九十";
const CHINESE_UNITS: &str = "年月日时時分秒上下午";

fn heading(measure: Measure) -> String {
    let measure = match measure {
        Measure::Score => "score",
        Measure::Moves => "moves",
        Measure::Pushes => "pushes",
        Measure::Solved => "solved",
    };
    format!("{BYTE_ORDER_MARK}rank,name,{measure},time,player_id,score_id\r\n")
}

pub fn has_our_heading(content: &[u8]) -> bool {
    let measures = [Measure::Score, Measure::Moves, Measure::Pushes, Measure::Solved];
    measures.into_iter().any(|measure| content.starts_with(heading(measure).as_bytes()))
}

pub fn write(sql: &mut dyn Sql, board: &BoardId, ranking: Ranking, zone: &TimeZone, out: &mut dyn Write) -> Result<()> {
    out.write_all(heading(board.measure()).as_bytes())?;
    let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    for offset in (0..ranking.total(sql)?).step_by(ROWS_AT_ONCE as usize) {
        for entry in ranking.page(sql, offset, ROWS_AT_ONCE)? {
            let damaged = |error| DatabaseError(format!("score {} has a damaged time: {error}", entry.place.score_id));
            let time = zone.to_datetime(Timestamp::from_second(entry.time).map_err(damaged)?).strftime("%F %T");
            let numbers =
                [entry.rank, board::sort_key(board, entry.place.sort_key), entry.player, entry.place.score_id];
            let [rank, value, player, score] = numbers.map(|number| number.to_string());
            let row = [rank, as_text(&entry.name), value, time.to_string(), player, score];
            csv.write_record(row).map_err(io::Error::from)?;
        }
    }
    Ok(csv.flush()?)
}

/// Puts an apostrophe before what would not stay text, also where a spreadsheet would split the line at semicolons.
pub fn as_text(name: &str) -> String {
    let cells = name.split(';').map(|cell| if is_converted(cell) { format!("'{cell}") } else { cell.into() });
    cells.collect::<Vec<_>>().join(";")
}

/// Whether a spreadsheet in English or Chinese may take it for a formula, an error, a truth value, a number or a date.
fn is_converted(cell: &str) -> bool {
    let cell = cell.trim_matches([' ', '"']).nfkc().collect::<String>().to_lowercase();
    let is_digit = |character: char| character.is_numeric() || CHINESE_DIGITS.contains(character);
    let is_part_of_value = |word: &str| {
        NUMBER_WORDS.contains(&word)
            || word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word))
            || word.chars().all(|character| CHINESE_UNITS.contains(character))
    };
    let mut words = cell.split(|character: char| is_digit(character) || !character.is_alphabetic());
    cell.starts_with(FORMULA_STARTS)
        || matches!(cell.as_str(), "true" | "false")
        || cell.contains(is_digit) && words.all(is_part_of_value)
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn no_name_is_a_formula() {
        for (name, text) in [("=1+1", "'=1+1"), ("＠a", "'＠a"), ("a; -2", "a;' -2"), ("#N/A", "'#N/A")] {
            assert_eq!(as_text(name), text);
        }
    }

    #[test]
    fn only_names_that_would_be_values_are_marked() {
        for name in "007|1e5|1/2|.5|50%|$5|(5)|3:15 PM|SEPT2|1-Mar|True|１２３|5月1日|五月一日".split('|') {
            assert_eq!(as_text(name), format!("'{name}"));
        }
        for name in "Anne-Marie|May|Player 1|R2D2|2048 fan|小明|张三|3班小明|月月".split('|') {
            assert_eq!(as_text(name), name);
        }
    }
}
