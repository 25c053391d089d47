//! The solver against a plain search of every position.

mod small_rooms;

use gezi_engines::sokoban::{Aim, Options, Verdict, solve, tidy};
use gezi_rules::sokoban::Board;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use small_rooms::{fewest, rooms};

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

    /// Variant 1 only sweeps a small level. A long blind alley above the room moves its cells across the sweep's words.
    #[test]
    fn a_sweep_proves_only_what_is_true_wherever_the_room_lies(rows in rooms(), alley in 0..40_usize) {
        let is_solvable = fewest(&rows.parse().unwrap(), false).is_some();
        let lower = rows.split_once('\n').unwrap().1;
        let shifted = format!("###\n{}#  #####\n## #####\n{lower}", "# ##\n".repeat(alley));
        let [plain, shifted] = [&rows, &shifted].map(|rows| rows.parse().unwrap());
        prop_assert_eq!(matches!(verdict(&plain, Aim::Any, 1), Verdict::Solved(_)), is_solvable);
        let [swept, searched] = [1, 2].map(|variant| std::mem::discriminant(&verdict(&shifted, Aim::Any, variant)));
        prop_assert_eq!(swept, searched);
    }
}

#[test]
fn tidying_saves_moves_and_keeps_a_proven_count_of_pushes() {
    let (mut before, mut after) = (0, 0);
    for level in gezi_levels::campaign().skip(20).step_by(8) {
        let board = level.board.parse().unwrap();
        let Verdict::Solved(found) = verdict(&board, Aim::Any, 0) else { panic!("{}", level.title_en) };
        let mut turns = 0..200;
        let tidied = tidy(&board, found.clone(), 1 << 26, &mut || turns.next().is_some());
        assert_eq!(tidied.optimal, found.optimal);
        assert!(tidied.steps.len() <= found.steps.len() && (!found.optimal || tidied.pushes == found.pushes));
        (before, after) = (before + found.steps.len(), after + tidied.steps.len());
    }
    assert!(after < before);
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
