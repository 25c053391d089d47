//! A level for each day of the year. The pack is committed, so that a better generator never changes a past day.

use crate::Level;

/// Each level is a paragraph: a solution in LURD with the fewest pushes, then its rows.
const DAILY: &str = include_str!("../packs/daily.txt");

/// The level of a day of the year, from 1 to 366. Other numbers wrap around.
pub fn daily(day_of_year: usize) -> Level {
    let (solution, board) = solution_and_board(day_of_year);
    let par = solution.bytes().filter(u8::is_ascii_uppercase).count() as u32;
    Level { title_en: "Daily level", title_zh: "每日一关", board, par, chapter: 0 }
}

/// A solution in LURD with the fewest pushes, for [`daily`]'s level of that day.
pub fn daily_solution(day_of_year: usize) -> &'static str {
    solution_and_board(day_of_year).0
}

fn solution_and_board(day_of_year: usize) -> (&'static str, &'static str) {
    let paragraph = DAILY.split("\n\n").cycle().nth((day_of_year % 366 + 365) % 366);
    paragraph.and_then(|paragraph| paragraph.trim_ascii_end().split_once('\n')).unwrap_or_default()
}
