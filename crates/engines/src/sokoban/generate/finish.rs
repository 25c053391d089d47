//! Turns a puzzle into a board: walks its solution, trims what that does not need, and draws the walls.

use super::Generated;
use super::cells::{COLS, Cells, ROWS, at, each, flood, shift, spread, surround};
use super::pulls::Puzzle;
use gezi_rules::Direction;

/// Less floor never allows fewer pushes, so the solution stays the best.
pub(super) fn finish(puzzle: &Puzzle, player: Cells) -> Generated {
    let (steps, used) = play(puzzle, player);
    let floor = trim(puzzle.room.floor, used);
    let board = draw(floor, puzzle.room.goals, puzzle.boxes, player).parse().expect("a walled room is a board");
    Generated { board, steps, pushes: puzzle.pushes.len() }
}

/// The solution's steps, and every cell that the player or a box stands on.
fn play(puzzle: &Puzzle, mut player: Cells) -> (Vec<Direction>, Cells) {
    let (mut steps, mut boxes, mut used) = (Vec::new(), puzzle.boxes, player | puzzle.room.goals);
    for &(from, way) in &puzzle.pushes {
        let free = puzzle.room.floor & !boxes;
        let (mut within, mut nearer) = (shift(from, way.opposite()), Vec::new());
        while within & player == 0 {
            nearer.push(within);
            within = spread(within) & free;
        }
        for cells in nearer.into_iter().rev() {
            // Ground that is trodden anyway is preferred, so that more can be trimmed.
            let onto = |cells: Cells| Direction::ALL.into_iter().find(|&step| shift(player, step) & cells != 0);
            let step = onto(cells & used).or(onto(cells)).expect("each ring touches the next");
            steps.push(step);
            player = shift(player, step);
            used |= player;
        }
        steps.push(way);
        (player, boxes, used) = (from, boxes ^ from ^ shift(from, way), used | from);
    }
    (steps, used)
}

/// Unused cells beside used ones stay, unless they are dead ends: without any, the walls would give the solution away.
fn trim(floor: Cells, used: Cells) -> Cells {
    let mut floor = flood(used, floor & spread(used));
    while let Some(dead_end) = each(floor & !used).find(|&cell| (spread(cell) & floor).count_ones() <= 2) {
        floor ^= dead_end;
    }
    floor
}

/// Only walls that touch the floor are drawn.
fn draw(floor: Cells, goals: Cells, boxes: Cells, player: Cells) -> String {
    let drawn = surround(floor);
    let left = each(drawn).map(|cell| cell.trailing_zeros() % COLS).min().unwrap_or(0);
    let symbol = |cell: Cells| match [drawn & !floor, goals, boxes, player].map(|cells| cells & cell != 0) {
        [true, ..] => '#',
        [_, true, true, _] => '*',
        [_, true, _, true] => '+',
        [_, true, ..] => '.',
        [_, _, true, _] => '$',
        [.., true] => '@',
        _ => ' ',
    };
    let rows: Vec<String> = (0..ROWS).map(|row| (left..COLS).map(|col| symbol(at(row, col))).collect()).collect();
    rows.iter().map(|row| row.trim_end()).filter(|row| !row.is_empty()).collect::<Vec<_>>().join("\n")
}
