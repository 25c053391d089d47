//! Lines that only part one level from the next. Most are plain to see, but `*****` and `#####` may also be rows.

use super::super::assembly::Budget;
use super::super::{Doubt, FileError};
use super::blocks::rows_of;
use super::lines::{Kind, Line};
use gezi_rules::sokoban::MAX_SIDE;
use std::collections::BTreeMap;
use std::ops::Range;

/// Such as `~`, `=====` or `; -=-=-=-`, but not a title such as `?` or `...`.
pub(super) fn is_rule(text: &str) -> bool {
    let marks = text.trim_start().trim_start_matches(';').trim();
    let is_stroke = |c: char| "~=%^—－＝～＊".contains(c) || ('─'..='╿').contains(&c);
    let is_mark = |c: char| is_stroke(c) || "-_*#+/\\<>.:· ".contains(c);
    let is_repeated =
        |c: char| marks.len() >= if c == '.' { 5 } else { 3 } && marks.chars().all(|own| own == c || own == ' ');
    marks.chars().all(is_mark) && (marks.contains(is_stroke) || marks.chars().next().is_some_and(is_repeated))
}

/// A row of nothing but walls, or of nothing but boxes on goals.
fn is_uniform(row: &str) -> bool {
    let row = row.trim();
    let is_stars = row.bytes().all(|byte| b"* ".contains(&byte));
    row.len() >= 3 && (is_stars || row.bytes().all(|byte| byte == b'#'))
}

/// Whether a written row needs floor after it, so that it is never read as a rule.
pub(super) fn could_pass_for_rule(rows: &[&str], index: usize) -> bool {
    let rest = match index {
        0 => &rows[1..],
        _ if index + 1 == rows.len() => &rows[..index],
        _ => return false,
    };
    let is_level =
        || super::super::assembly::level(&rest.iter().map(|&row| (1, row.into())).collect::<Vec<_>>()).is_ok();
    let row = rows[index];
    let (line, board) = (columns([row]), columns(rest.iter().copied()));
    is_uniform(row) && line.start <= board.start && (row.contains('*') || line != board) && is_level()
}

/// All the places where one such line stands, and a level does not need it.
#[derive(Default)]
struct Uses {
    lines: Vec<usize>,
    /// Away from any board, or right between two.
    apart: usize,
    /// On a board of another width.
    misfits: usize,
    /// On a board that is narrower.
    overhangs: usize,
}

/// Marks the rows that are rules. One that a level could do without is still its decoration, unless the same line
/// comes between most levels, whatever their width.
pub(super) fn mark(lines: &mut [Line], doubts: &mut Vec<Doubt>, budget: &mut Budget) -> Result<(), FileError> {
    let (mut uses, mut boards, mut sure) = (BTreeMap::<&str, Uses>::new(), Vec::new(), Vec::new());
    for run in runs(lines) {
        if run.clone().all(|at| is_uniform(lines[at].text)) && !adjoins_floor(lines, &run) {
            run.for_each(|at| sure.push(at));
        } else {
            part_at_rules(lines, run, &mut boards, &mut sure, budget)?;
        }
    }
    sure.iter().for_each(|&at| uses.entry(lines[at].text).or_default().apart += 1);
    boards.retain(|board| lines[board.clone()].iter().any(has_player));
    let edges =
        |board: &Range<usize>| [(board.start, board.start + 1..board.end), (board.end - 1, board.start..board.end - 1)];
    let mut counts = BTreeMap::<&str, usize>::new();
    let uniform_edges = || boards.iter().flat_map(edges).filter(|(at, _)| is_uniform(lines[*at].text));
    uniform_edges().for_each(|(at, _)| *counts.entry(lines[at].text).or_default() += 1);
    let is_usual = |count: usize| 3 * count >= 2 * (boards.len() - 1);
    for (at, rest) in uniform_edges() {
        let own = uses.entry(lines[at].text).or_default();
        if !is_usual(counts[lines[at].text] + own.apart) || rest.len() > MAX_SIDE {
            continue;
        }
        let rows = rows_of(&lines[rest]);
        // The same line may be at the other edge too.
        let board =
            columns(rows.iter().map(|row| row.1.as_str()).filter(|&row| row != lines[at].text || row.contains('#')));
        let line = columns([lines[at].text]);
        let is_thick_wall = line == board && lines[at].text.contains('#');
        if line.start <= board.start && !is_thick_wall && budget.is_level(&rows)? {
            own.lines.push(at);
            own.misfits += usize::from(line != board);
            own.overhangs += usize::from(line.end > board.end);
        }
    }
    for (text, own) in uses {
        let Some(&first) = own.lines.first() else { continue };
        let (count, is_stars) = (own.lines.len() + own.apart, text.contains('*'));
        let is_between = boards[0].end <= first + 1 && first <= boards[boards.len() - 1].start;
        let is_rule = match count {
            1 => is_between && own.overhangs > 0,
            _ => is_usual(count) && (own.apart > 0 || own.misfits > 0 || count + 1 == boards.len()),
        };
        if is_stars && if count == 1 { own.overhangs > 0 || is_between } else { is_usual(count) && !is_rule } {
            let line = lines[first].number;
            doubts.push(if is_rule { Doubt::TakenAsRule(line) } else { Doubt::TakenAsRow(line) });
        }
        sure.extend(own.lines.into_iter().filter(|_| is_rule));
    }
    sure.into_iter().for_each(|at| lines[at].kind = Kind::Rule);
    Ok(())
}

/// Adds the boards in a run of rows. It has several where a rule stands between two levels.
fn part_at_rules(
    lines: &[Line],
    run: Range<usize>,
    boards: &mut Vec<Range<usize>>,
    rules: &mut Vec<usize>,
    budget: &mut Budget,
) -> Result<(), FileError> {
    let players: Vec<_> = run.clone().filter(|&at| has_player(&lines[at])).collect();
    let mut start = run.start;
    for pair in players.windows(2) {
        for at in (pair[0] + 1..pair[1]).filter(|&at| is_uniform(lines[at].text)) {
            // The next level's own top wall is followed by a row with floor, and a rule by that wall.
            let is_before_wall = lines[at + 1].text.bytes().all(|byte| b"# -_".contains(&byte));
            let may_part = lines[at].text.contains('*') || is_before_wall && lines[at + 1].text.contains("###");
            if may_part && at - start <= MAX_SIDE && budget.is_level(&rows_of(&lines[start..at]))? {
                boards.push(start..at);
                rules.push(at);
                start = at + 1;
                break;
            }
        }
    }
    boards.push(start..run.end);
    Ok(())
}

fn runs(lines: &[Line]) -> Vec<Range<usize>> {
    let is_row = |line: &Line| matches!(line.kind, Kind::Rows(_));
    let mut end = 0;
    let chunks = lines.chunk_by(|a, b| is_row(a) == is_row(b)).map(|chunk| {
        end += chunk.len();
        end - chunk.len()..end
    });
    chunks.filter(|run| is_row(&lines[run.start])).collect()
}

/// Whether a board may go on from these rows, through an empty or a mistyped one.
fn adjoins_floor(lines: &[Line], run: &Range<usize>) -> bool {
    let neighbours = lines[..run.start].last().into_iter().chain(lines.get(run.end));
    let is_wall = lines[run.start].text.contains('#');
    neighbours.into_iter().any(|line| matches!(line.kind, Kind::Wallless(_)) || is_wall && line.is_mistyped_row())
}

fn has_player(line: &Line) -> bool {
    matches!(&line.kind, Kind::Rows(rows) if rows.contains(['@', '+']))
}

/// From the first column that is drawn in to past the last.
fn columns<'a>(rows: impl IntoIterator<Item = &'a str>) -> Range<usize> {
    let drawn = rows.into_iter().filter(|row| !row.trim().is_empty());
    let spans = drawn.map(|row| row.len() - row.trim_start().len()..row.trim_end().len());
    spans.reduce(|all, row| all.start.min(row.start)..all.end.max(row.end)).unwrap_or(0..0)
}
