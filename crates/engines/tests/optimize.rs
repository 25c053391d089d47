//! The optimiser against a plain search of every position, and on solutions that are too large for one.

mod small_rooms;

use gezi_engines::sokoban::{Metric, OptimizeOptions, Options, Solution, Verdict, optimize, solve};
use gezi_rules::Direction::{self, Down, Left, Right, Up};
use gezi_rules::sokoban::{Board, KIND, Sokoban, setup};
use gezi_rules::{Action, Record, Session, Status};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use small_rooms::{fewest, rooms};

fn session(board: &Board, steps: &[Direction]) -> Session {
    Session::replay(&Record::new(&KIND, &setup(&board.rows()), 0).unwrap().with_actions(Direction::letters(steps)))
        .unwrap()
}

/// The counts of steps that must win.
fn rank(board: &Board, steps: &[Direction], metric: Metric) -> (usize, usize) {
    let session = session(board, steps);
    assert_eq!(session.game().status(), Status::Won);
    metric.rank(steps.len(), session.game_as::<Sokoban>().unwrap().pushes() as usize)
}

/// A solution that begins with as many of the blunders as leave the level solvable.
fn roundabout(board: &Board, blunders: &[usize]) -> Option<Vec<Direction>> {
    (0..=blunders.len()).rev().step_by(5).find_map(|count| {
        let mut session = session(board, &[]);
        let tries = blunders[..count].iter().map(|&way| Direction::ALL[way]);
        let steps: Vec<_> = tries.filter(|&step| session.play(Action::Go(step)).is_ok()).collect();
        if session.game().status() == Status::Won {
            return Some(steps);
        }
        match solve(session.game_as::<Sokoban>()?.board(), &Options::default(), &mut |_| true) {
            Verdict::Solved(rest) => Some([steps, rest.steps].concat()),
            _ => None,
        }
    })
}

fn options(metric: Metric, threads: usize, memory: usize) -> OptimizeOptions {
    let mut options = OptimizeOptions::default();
    (options.metric, options.threads, options.memory) = (metric, threads, memory);
    options
}

/// Stops it after so many turns, and checks each solution that it shows on the way.
fn stopped(board: &Board, steps: &[Direction], options: &OptimizeOptions, mut turns: usize) -> Solution {
    let (mut last, mut last_rank) = (steps.to_vec(), rank(board, steps, options.metric));
    let mut check = |best: &Solution| {
        if best.steps != last {
            let rank = rank(board, &best.steps, options.metric);
            assert!(rank < last_rank, "{rank:?} follows {last_rank:?}");
            (last, last_rank) = (best.steps.clone(), rank);
        }
        assert_eq!(options.metric.rank(best.steps.len(), best.pushes), last_rank);
    };
    let best = optimize(board, steps, options, &mut |best| {
        check(best);
        turns = turns.checked_sub(1).expect("it goes on after it was stopped");
        turns > 0
    });
    best.inspect(check).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn small_levels_come_back_with_the_fewest(rows in rooms(), blunders in prop::collection::vec(0..4_usize, 40)) {
        let board: Board = rows.parse().unwrap();
        let Some(steps) = roundabout(&board, &blunders) else { return Ok(()) };
        for metric in [Metric::Moves, Metric::Pushes] {
            let best = stopped(&board, &steps, &options(metric, 1, 200 << 20), usize::MAX);
            prop_assert!(best.optimal);
            prop_assert_eq!(Some(rank(&board, &best.steps, metric).0), fewest(&board, metric == Metric::Moves));
        }
    }
}

#[test]
fn whatever_the_limits_the_result_wins_and_is_no_worse() {
    let levels: Vec<_> = gezi_levels::campaign().collect();
    let mut improved = 0;
    for (index, level) in levels.iter().rev().step_by(3).take(12).enumerate() {
        let board: Board = level.board.parse().unwrap();
        let blunders: Vec<_> = (0..20).map(|nth| (nth * nth + index) / 3 % 4).collect();
        let steps = roundabout(&board, &blunders).unwrap();
        let metric = [Metric::Moves, Metric::Pushes][index % 2];
        for (threads, memory, turns) in [(1, 0, 50), (1, 100_000, 50), (1, 50 << 20, 2 + index), (3, 50 << 20, 200)] {
            improved += usize::from(stopped(&board, &steps, &options(metric, threads, memory), turns).steps != steps);
        }
    }
    assert!(improved >= 24, "only {improved} of 48 runs gained anything");
}

#[test]
fn a_level_that_starts_solved_still_takes_a_push() {
    let board: Board = "#######\n#     #\n#@*   #\n#     #\n#######".parse().unwrap();
    let steps = [Right, Right, Up, Right, Right, Down, Left, Left];
    let best = stopped(&board, &steps, &OptimizeOptions::default(), usize::MAX);
    assert_eq!((best.steps.len(), best.pushes), (6, 2));
}

#[test]
fn steps_that_are_no_solution_are_refused() {
    let board: Board = "######\n#@$ .#\n######".parse().unwrap();
    for steps in [&[][..], &[Right], &[Up], &[Right, Right, Left]] {
        assert_eq!(optimize(&board, steps, &OptimizeOptions::default(), &mut |_| true), None);
    }
}

#[test]
fn the_largest_floor_with_hundreds_of_boxes_loses_its_detours_even_in_little_memory() {
    let row = |start: &str| format!("#{start:253}#\n");
    let wall = "#".repeat(255);
    let board: Board = format!("{wall}\n{}{}{wall}", row("@"), row(" $ .").repeat(252)).parse().unwrap();
    let each = [Down, Right, Left, Right, Right, Left, Left];
    let steps = &each.repeat(252)[..252 * each.len() - 2];
    for memory in [0, 200 << 20] {
        let best = stopped(&board, steps, &options(Metric::Moves, 1, memory), 100);
        assert!(best.steps.len() < 252 * 5, "{} moves", best.steps.len());
    }
}
