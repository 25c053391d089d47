//! Sokoban levels that are small enough for a plain search of every position.

use gezi_rules::sokoban::Board;
use gezi_rules::{Cell, Direction};
use proptest::prelude::*;
use std::collections::{HashSet, VecDeque};

/// Rooms of six by five. Most boxes start away from the outer walls, or few rooms could be solved.
pub fn rooms() -> impl Strategy<Value = String> {
    let inner = Just(
        (0..30_usize).filter(|cell| (1..5).contains(&(cell % 6)) && (1..4).contains(&(cell / 6))).collect::<Vec<_>>(),
    );
    let any = || Just((0..30_usize).collect::<Vec<_>>()).prop_shuffle();
    (inner.prop_shuffle(), any(), any(), 1..=4_usize, 0..=4_usize, 0..9_usize).prop_map(
        |(inner, goals, others, boxes, home, walls)| {
            let mut cells = [b' '; 30];
            inner
                .iter()
                .take(boxes)
                .enumerate()
                .for_each(|(index, &cell)| cells[cell] = if index + 1 < home { b'*' } else { b'$' });
            let needed = cells.iter().filter(|&&cell| cell == b'$').count();
            for (order, symbol, count) in [(&goals, b'.', needed), (&others, b'@', 1), (&others, b'#', walls)] {
                let free: Vec<_> = order.iter().filter(|&&cell| cells[cell] == b' ').take(count).collect();
                free.into_iter().for_each(|&cell| cells[cell] = symbol);
            }
            let rows: String = cells.chunks(6).map(|row| format!("#{}#\n", String::from_utf8_lossy(row))).collect();
            format!("########\n{rows}########")
        },
    )
}

/// The fewest moves if `walking_costs`, else the fewest pushes.
pub fn fewest(board: &Board, walking_costs: bool) -> Option<usize> {
    let set = |has: fn(&Board, Cell) -> bool| {
        board.grid().cells().filter(|&cell| has(board, cell)).fold(0_u64, |set, cell| set | 1 << cell.0)
    };
    let (goals, boxes) = (set(|board, cell| board.square(cell).goal), set(|board, cell| board.square(cell).has_box));
    let is_corner = |cell| {
        [[0, 2], [0, 3], [1, 2], [1, 3]]
            .iter()
            .any(|ways| ways.iter().all(|&way| board.floor_beyond(cell, Direction::ALL[way]).is_none()))
    };
    let (mut seen, mut frontier) = (HashSet::new(), VecDeque::from([(board.player(), boxes, false, 0)]));
    while let Some((player, boxes, has_pushed, cost)) = frontier.pop_front() {
        if has_pushed && boxes == goals {
            return Some(cost);
        }
        if !seen.insert((player, boxes)) {
            continue;
        }
        for (way, ahead) in Direction::ALL.into_iter().filter_map(|way| Some((way, board.floor_beyond(player, way)?))) {
            let is_free = |&cell: &Cell| boxes >> cell.0 & 1 == 0;
            match board
                .floor_beyond(ahead, way)
                .filter(is_free)
                .filter(|&cell| board.square(cell).goal || !is_corner(cell))
            {
                _ if is_free(&ahead) && walking_costs => frontier.push_back((ahead, boxes, has_pushed, cost + 1)),
                _ if is_free(&ahead) => frontier.push_front((ahead, boxes, has_pushed, cost)),
                Some(beyond) => frontier.push_back((ahead, boxes ^ 1 << ahead.0 ^ 1 << beyond.0, true, cost + 1)),
                None => {}
            }
        }
    }
    None
}
