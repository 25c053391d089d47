//! The solver against a plain search of every position.

use gezi_engines::sokoban::{Aim, Options, Verdict, solve};
use gezi_rules::sokoban::Board;
use gezi_rules::{Cell, Direction};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::{HashSet, VecDeque};

/// Rooms of six by five. Most boxes start away from the outer walls, or few rooms could be solved.
fn rooms() -> impl Strategy<Value = String> {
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
fn fewest(board: &Board, walking_costs: bool) -> Option<usize> {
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

fn verdict(board: &Board, aim: Aim, variant: u64) -> Verdict {
    let mut options = Options::default();
    (options.aim, options.variant) = (aim, variant);
    solve(board, &options, &mut |_| true)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn verdicts_and_optimal_counts_match_brute_force(rows in rooms(), variant in 0..4_u64) {
        let board: Board = rows.parse().unwrap();
        let pushes = fewest(&board, false);
        let moves = pushes.and_then(|_| fewest(&board, true));
        for aim in [Aim::Any, Aim::FewestPushes, Aim::FewestMoves] {
            match verdict(&board, aim, variant) {
                Verdict::Solved(found) if aim == Aim::FewestMoves => prop_assert_eq!((Some(found.steps.len()), found.optimal), (moves, true)),
                Verdict::Solved(found) if aim == Aim::FewestPushes || found.optimal => prop_assert_eq!((Some(found.pushes), found.optimal), (pushes, true)),
                Verdict::Solved(found) => prop_assert!(pushes.is_some_and(|fewest| fewest <= found.pushes)),
                other => prop_assert_eq!((other, pushes), (Verdict::Unsolvable, None), "{:?}", aim),
            }
        }
    }
}

#[test]
fn a_search_that_is_stopped_or_out_of_memory_gives_up_and_claims_nothing() {
    let hardest: Board = gezi_levels::campaign().last().unwrap().board.parse().unwrap();
    assert_eq!(solve(&hardest, &Options::default(), &mut |_| false), Verdict::GaveUp);
    let mut options = Options::default();
    options.memory = 1;
    assert_eq!(solve(&hardest, &options, &mut |_| true), Verdict::GaveUp);
}

#[test]
fn boxes_out_of_reach_must_be_home_already() {
    let with_cell = |cell: &str| verdict(&format!("#####\n#@$.#\n#####\n{cell}").parse().unwrap(), Aim::Any, 0);
    assert!(matches!(with_cell("#*#"), Verdict::Solved(_)));
    assert_eq!(with_cell("$#."), Verdict::Unsolvable);
}

#[test]
fn more_boxes_than_can_be_matched_are_solved() {
    let rows = format!("######\n#@   #\n{}######", "# $ .#\n".repeat(80));
    assert!(
        matches!(verdict(&rows.parse().unwrap(), Aim::Any, 0), Verdict::Solved(solution) if solution.pushes == 160)
    );
}

#[test]
fn no_showpiece_can_be_solved_in_fewer_pushes_than_its_par() {
    for level in gezi_levels::showpieces() {
        let Verdict::Solved(found) = verdict(&level.board.parse().unwrap(), Aim::FewestPushes, 0) else {
            panic!("{} was not solved", level.title_en)
        };
        assert_eq!((found.pushes, found.optimal), (level.par as usize, true), "{}", level.title_en);
    }
}
