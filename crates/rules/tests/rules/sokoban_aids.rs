//! Walking, a box's reach and deadlocks, against a plain search of every position.

use gezi_rules::sokoban::{Board, Deadlocks, KIND, Sokoban, setup};
use gezi_rules::{Action, Cell, Direction, Effect, Record, Session};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::{BTreeMap, VecDeque};

type Position = (Cell, Vec<Cell>);

/// A room of five by four, with up to three boxes.
fn rooms() -> impl Strategy<Value = String> {
    (1..=3_usize, 0..6_usize).prop_flat_map(|(boxes, walls)| {
        let pieces = format!("{:20}", format!("@{}{}", "$.".repeat(boxes), "#".repeat(walls)));
        Just(pieces.into_bytes()).prop_shuffle().prop_map(|cells| {
            let rows: String = cells.chunks(5).map(|row| format!("#{}#\n", String::from_utf8_lossy(row))).collect();
            format!("#######\n{rows}#######")
        })
    })
}

/// The fewest pushes to each position, where only the first `movable` boxes may move.
fn positions(board: &Board, boxes: Vec<Cell>, movable: usize) -> BTreeMap<Position, usize> {
    let (mut seen, mut frontier) = (BTreeMap::new(), VecDeque::from([((board.player(), boxes), 0)]));
    while let Some(((player, boxes), pushes)) = frontier.pop_front() {
        if seen.contains_key(&(player, boxes.clone())) {
            continue;
        }
        for direction in Direction::ALL {
            let Some(ahead) = board.floor_beyond(player, direction) else { continue };
            match (boxes.iter().position(|&cell| cell == ahead), board.floor_beyond(ahead, direction)) {
                (None, _) => frontier.push_front(((ahead, boxes.clone()), pushes)),
                (Some(index), Some(beyond)) if index < movable && !boxes.contains(&beyond) => {
                    let mut moved = boxes.clone();
                    moved[index] = beyond;
                    frontier.push_back(((ahead, moved), pushes + 1));
                }
                _ => {}
            }
        }
        seen.insert((player, boxes), pushes);
    }
    seen
}

fn boxes(board: &Board) -> Vec<Cell> {
    board.grid().cells().filter(|&cell| board.square(cell).has_box).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_box_reaches_exactly_what_it_can_by_the_fewest_pushes(rows in rooms()) {
        let board: Board = rows.parse().unwrap();
        let (all, start) = (positions(&board, boxes(&board), 1), boxes(&board)[0]);
        let reach = board.reach_of(start).unwrap();
        for cell in board.grid().cells().filter(|&cell| cell != start) {
            let fewest = all.iter().filter(|((_, boxes), _)| boxes[0] == cell).map(|(_, &pushes)| pushes).min();
            prop_assert_eq!(reach.cells().any(|reached| reached == cell), fewest.is_some());
            let Some(steps) = reach.steps_to(cell) else { continue };
            // A spare box keeps the level from being won on the way.
            let mut session = Session::replay(&Record::new(&KIND, &setup(&format!("{rows}\n$.")), 0).unwrap()).unwrap();
            let pushes = steps.into_iter().filter(|&step| session.play(Action::Go(step)).unwrap() == Effect::Pushed).count();
            prop_assert_eq!(Some(pushes), fewest);
            prop_assert!(session.game_as::<Sokoban>().unwrap().board().square(cell).has_box);
        }
    }

    #[test]
    fn the_player_walks_to_exactly_the_cells_within_reach(rows in rooms()) {
        let board: Board = rows.parse().unwrap();
        let all = positions(&board, boxes(&board), 0);
        for cell in board.grid().cells() {
            let end = board.walk_to(cell).map(|steps| steps.into_iter().fold(board.player(), |at, step| board.floor_beyond(at, step).unwrap()));
            prop_assert_eq!(end, all.contains_key(&(cell, boxes(&board))).then_some(cell));
        }
    }

    #[test]
    fn a_stuck_box_means_that_no_solution_exists(rows in rooms()) {
        let board: Board = rows.parse().unwrap();
        if Deadlocks::new(&board).stuck_box(&board).is_some() {
            let solved = positions(&board, boxes(&board), 3).into_keys().any(|(_, boxes)| boxes.iter().all(|&cell| board.square(cell).goal));
            prop_assert!(!solved);
        }
    }
}

#[test]
fn dead_squares_and_frozen_boxes_are_found_and_a_frozen_box_at_home_is_fine() {
    for (rows, stuck) in [
        ("#####\n# $ #\n#@ .#\n#####", true),
        ("########\n#. $$ .#\n#  @   #\n########", true),
        ("########\n#      #\n# $$ ..#\n# $$ ..#\n#@     #\n########", true),
        ("########\n#.$ $ .#\n#  @   #\n########", false),
        ("#######\n#**   #\n#@ $ .#\n#######", false),
    ] {
        let board: Board = rows.parse().unwrap();
        assert_eq!(Deadlocks::new(&board).stuck_box(&board).is_some(), stuck, "{rows}");
    }
}
