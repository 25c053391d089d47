//! Finds the runs of lines that are boards and move lists.

use super::super::assembly::{self, Budget, Row};
use super::super::{FileError, Level, Reading, Solution};
use super::keys::key;
use super::lines::{Kind, Line};
use crate::move_label::{self, Labelled, announces_moves, could_be_moves};
use crate::read_moves;
use gezi_rules::Direction;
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
        let (label, moves, end) = move_list(lines, start);
        at = end.max(start + 1);
        let (entry, Some(Ok(level))) = (reading.entries.len().saturating_sub(1), reading.entries.last_mut()) else {
            continue;
        };
        let Some(steps) = read_moves(&moves).ok().filter(|steps| !steps.is_empty()) else { continue };
        let is_announced = match &label {
            Some(label) => label.is_announced,
            None => lines[..start].last().is_some_and(|line| announces_moves(line.text)),
        };
        let like_words = label.is_some() || end - start == 1 && (moves.len() <= LONGEST_WORD || moves.contains(' '));
        let title = label.as_ref().map_or(String::new(), title_of);
        let position = assembly::marked_position(&moves);
        let solution = MoveList { line: lines[start].number, title, steps, position }.into_solution(level, budget)?;
        let is_saved_game = || !moves.contains(' ') && level.can_resume(&solution);
        if is_announced || !like_words || level.check(&solution.moves).is_ok() || is_saved_game() {
            blocks.push(Block { lines: start..end, entry, is_board: false, has_key: label.is_some() });
            level.solutions.push(solution);
        } else if label.is_some() {
            at = start + 1;
        }
    }
    Ok(blocks)
}

pub(super) struct MoveList {
    pub line: usize,
    title: String,
    steps: Vec<Direction>,
    position: Option<usize>,
}

impl MoveList {
    pub fn into_solution(self, level: &Level, budget: &mut Budget) -> Result<Solution, FileError> {
        Ok(Solution {
            moves: budget.write_moves(level, &self.steps, self.line)?,
            title: self.title,
            notes: String::new(),
            position: self.position,
        })
    }
}

/// Takes out the labelled lists of a file that has them above their boards: above its first, and not below its last.
pub(super) fn take_leading_moves(lines: &mut Vec<Line>, budget: &mut Budget) -> Result<Vec<MoveList>, FileError> {
    let is_row = |line: &Line| matches!(line.kind, Kind::Rows(_));
    let has_list = |line: &Line| labelled(line).is_some_and(|label| label.is_announced);
    if !lines.iter().take_while(|line| !is_row(line)).any(has_list)
        || lines.iter().rev().take_while(|line| !is_row(line)).any(has_list)
    {
        return Ok(Vec::new());
    }
    let (mut lists, mut is_taken) = (Vec::new(), vec![false; lines.len()]);
    for start in (0..lines.len()).filter(|&at| has_list(&lines[at])) {
        let (label, moves, end) = move_list(lines, start);
        if let Some((label, steps)) = label.zip(read_moves(&moves).ok().filter(|steps| !steps.is_empty())) {
            budget.expand(steps.len(), lines[start].number)?;
            let position = assembly::marked_position(&moves);
            lists.push(MoveList { line: lines[start].number, title: title_of(&label), steps, position });
            is_taken[start..end].fill(true);
        }
    }
    let mut is_taken = is_taken.into_iter();
    lines.retain(|_| is_taken.next() == Some(false));
    Ok(lists)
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
                .take_while(|line| matches!(line.kind, Kind::Wallless(_)) || line.is_mistyped_row())
                .count();
        let next_end = run_end(resume);
        let both_have_players = has_own_player && has_player(resume..next_end);
        let meets_error = lines[end..resume].iter().any(Line::is_mistyped_row);
        if next_end == resume || both_have_players || meets_error && !is_broken && is_complete(&lines[start..end]) {
            return end;
        }
        is_broken |= meets_error;
        has_own_player |= has_player(end..next_end);
        end = next_end;
    }
}

fn is_complete(lines: &[Line]) -> bool {
    lines.len() <= gezi_rules::sokoban::MAX_SIDE && assembly::level(&rows_of(lines)).is_ok()
}

pub(super) fn rows_of(lines: &[Line]) -> Vec<Row> {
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

/// A title or an author may end like moves, and is none.
fn labelled<'a>(line: &Line<'a>) -> Option<Labelled<'a>> {
    let label = (line.kind == Kind::Text).then(|| move_label::split(line.text))??;
    key(line).is_none_or(|key| key.0 == "solution").then_some(label)
}

/// The label of the moves that start on a line, if they have one; the moves, joined; and the line after them.
fn move_list<'a>(lines: &[Line<'a>], start: usize) -> (Option<Labelled<'a>>, String, usize) {
    let is_part = |line: &&Line| line.kind == Kind::Text && could_be_moves(line.text.trim());
    let label = labelled(&lines[start]);
    let value = label.as_ref().map(|label| label.moves);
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
    (label, value.into_iter().chain(parts.iter().copied()).collect(), from + parts.len())
}

/// A bare `Solution:` is no title.
fn title_of(labelled: &Labelled) -> String {
    if labelled.label.eq_ignore_ascii_case("solution") { String::new() } else { assembly::one_line(labelled.label) }
}
