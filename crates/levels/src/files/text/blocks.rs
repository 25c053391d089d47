//! Finds the runs of lines that are boards and move lists.

use super::super::assembly::{self, Budget, Row};
use super::super::{FileError, Reading, Solution};
use super::lines::{Kind, Line, announces_moves, key_of};
use crate::read_moves;
use std::ops::Range;

/// A line of moves that is this short, and solves nothing, is likelier a word such as "Dull".
const LONGEST_WORD: usize = 8;

pub(super) struct Block {
    pub lines: Range<usize>,
    /// Which entry of the reading it is, or belongs to.
    pub entry: usize,
    pub is_board: bool,
    /// The `Solution:` key that holds it, which is then its title.
    pub has_key: bool,
}

pub(super) fn find(lines: &[Line], reading: &mut Reading, budget: &mut Budget) -> Result<Vec<Block>, FileError> {
    let (mut blocks, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let start = at;
        if matches!(lines[at].kind, Kind::Rows(_)) {
            at = board_end(lines, start);
            let rows = rows_of(&lines[start..at]);
            if is_meant_as_level(&rows) {
                budget.add_level(reading, &rows)?;
                blocks.push(Block {
                    lines: start..at,
                    entry: reading.entries.len() - 1,
                    is_board: true,
                    has_key: false,
                });
            }
            continue;
        }
        let (key, moves, end) = move_list(lines, start);
        at = end.max(start + 1);
        let (entry, Some(Ok(level))) = (reading.entries.len().saturating_sub(1), reading.entries.last_mut()) else {
            continue;
        };
        let Some(steps) = read_moves(&moves).ok().filter(|steps| !steps.is_empty()) else { continue };
        let written = budget.write_moves(level, &steps, lines[start].number)?;
        let announced = key.is_some() || lines[..start].last().is_some_and(|line| announces_moves(line.text));
        let like_words = end - start == 1 && (moves.len() <= LONGEST_WORD || moves.contains(' '));
        if announced || !like_words || level.check(&written).is_ok() {
            blocks.push(Block { lines: start..end, entry, is_board: false, has_key: key.is_some() });
            level.solutions.push(Solution {
                title: key.map_or(String::new(), title_of_key),
                notes: String::new(),
                moves: written,
            });
        }
    }
    Ok(blocks)
}

/// A board goes on through lines without walls, and through a row with a typing error, as long as
/// more rows follow that are not a level of their own.
fn board_end(lines: &[Line], start: usize) -> usize {
    let run_end =
        |from: usize| from + lines[from..].iter().take_while(|line| matches!(line.kind, Kind::Rows(_))).count();
    let has_player = |range: Range<usize>| {
        lines[range]
            .iter()
            .any(|line| matches!(&line.kind, Kind::Rows(rows) | Kind::Wallless(rows) if rows.contains(['@', '+'])))
    };
    let mut end = run_end(start);
    let (mut has_own_player, mut is_broken) = (has_player(start..end), false);
    loop {
        let resume = end
            + lines[end..]
                .iter()
                .take_while(|line| matches!(line.kind, Kind::Wallless(_)) || is_mistyped_row(line))
                .count();
        let next_end = run_end(resume);
        let both_have_players = has_own_player && has_player(resume..next_end);
        let meets_error = lines[end..resume].iter().any(is_mistyped_row);
        if next_end == resume || both_have_players || meets_error && !is_broken && is_complete(&lines[start..end]) {
            return end;
        }
        is_broken |= meets_error;
        has_own_player |= has_player(end..next_end);
        end = next_end;
    }
}

fn is_mistyped_row(line: &Line) -> bool {
    line.kind == Kind::Text && line.text.trim().starts_with('#') && line.text.ends_with('#')
}

fn is_complete(lines: &[Line]) -> bool {
    lines.len() <= gezi_rules::sokoban::MAX_SIDE && assembly::level(&rows_of(lines)).is_ok()
}

fn rows_of(lines: &[Line]) -> Vec<Row> {
    let rows = |line: &Line| match &line.kind {
        Kind::Rows(rows) | Kind::Wallless(rows) => rows.split('\n').map(|row| (line.number, row.to_owned())).collect(),
        _ => vec![(line.number, line.text.replace(['-', '_'], " "))],
    };
    // More rows than a board may have are enough to refuse it.
    lines.iter().flat_map(rows).take(2 * gezi_rules::sokoban::MAX_SIDE).collect()
}

/// Stray walls and rules of stars are decoration.
fn is_meant_as_level(rows: &[Row]) -> bool {
    let has = |symbols: &[char]| rows.iter().any(|row| row.1.contains(symbols));
    let too_large = rows.iter().any(|row| row.1.len() > gezi_rules::sokoban::MAX_SIDE);
    has(&['#']) && (has(&['@', '+']) || too_large || (rows.len() >= 3 && has(&['$', '.', '*'])))
}

/// The moves that start on a line, joined; the `Solution:` key that they follow, if any; and the line after them.
fn move_list<'a>(lines: &[Line<'a>], start: usize) -> (Option<&'a str>, String, usize) {
    // A list with jumps or changes of player is taken whole, so that all of it stays a note.
    let could_be_moves = |text: &str| {
        let has_letter = text.contains(char::is_alphabetic);
        text.bytes().all(|byte| b"lurdLURD0123456789()* ".contains(&byte) || has_letter && b"[]{}".contains(&byte))
    };
    let is_part = |line: &&Line| line.kind == Kind::Text && could_be_moves(line.text.trim());
    let first = &lines[start];
    let value = key_of(first.text).filter(|(key, value)| {
        first.kind == Kind::Text && key.starts_with("solution") && key != "solution title" && could_be_moves(value)
    });
    let value = value.map(|(_, value)| value).filter(|value| value.is_empty() || value.contains(char::is_alphabetic));
    let from = start + usize::from(value.is_some());
    let mut parts: Vec<&str> = lines[from..].iter().take_while(is_part).map(|line| line.text.trim()).collect();
    // A bare number is a title.
    let is_number = |part: &&str| part.bytes().all(|byte| byte.is_ascii_digit());
    if value.is_none() && parts.first().is_some_and(is_number) {
        return (None, String::new(), start + parts.iter().take_while(|part| is_number(part)).count());
    }
    parts.truncate(
        parts.iter().rposition(|part| part.contains(|c: char| !c.is_ascii_digit())).map_or(0, |last| last + 1),
    );
    let key = value.and_then(|_| first.text.split([':', '：']).next());
    (key, value.into_iter().chain(parts.iter().copied()).collect(), from + parts.len())
}

/// A bare `Solution:` is no title.
fn title_of_key(key: &str) -> String {
    let key = key.trim_start_matches([';', ' ']).trim();
    if key.eq_ignore_ascii_case("solution") { String::new() } else { key.into() }
}
