//! A level that starts with every box home is won after at least one push, so each first push is a level of its own.

use super::replay::{played, replayed};
use super::{Aim, Options, Solution, Verdict, solve};
use gezi_rules::Direction;
use gezi_rules::sokoban::{Board, Sokoban};

/// How many turns each first push gets at first. Every round gives those that are undecided four times as many.
const FIRST_ALLOWANCE: u64 = 200;

pub(super) fn solve_from_home(board: &Board, options: &Options, go_on: &mut dyn FnMut(u64) -> bool) -> Verdict {
    let boxes = board.grid().cells().filter(|&cell| board.square(cell).has_box);
    let mut undecided: Vec<_> = boxes.flat_map(|cell| Direction::ALL.map(|push| (cell, push))).collect();
    let cost =
        |solution: &Solution| if options.aim == Aim::FewestMoves { solution.steps.len() } else { solution.pushes };
    let (mut best, mut all_proven, mut allowance) = (None::<Solution>, true, FIRST_ALLOWANCE);
    'rounds: while !undecided.is_empty() {
        for (cell, push) in std::mem::take(&mut undecided) {
            if !go_on(0) {
                all_proven = false;
                break 'rounds;
            }
            let walk = board.floor_beyond(cell, push.opposite()).and_then(|behind| board.walk_to(behind));
            let Some(first) = walk.map(|walk| [walk, vec![push]].concat()) else { continue };
            let Some(after) =
                played(board, &first).and_then(|(session, _)| Some(session.game_as::<Sokoban>()?.board().clone()))
            else {
                continue;
            };
            let mut turns = 0;
            let verdict = solve(&after, options, &mut |positions| {
                turns += 1;
                turns < allowance && go_on(positions)
            });
            match verdict {
                Verdict::Unsolvable | Verdict::Solved(Solution { optimal: true, .. }) => {}
                _ if turns >= allowance => undecided.push((cell, push)),
                _ => all_proven = false,
            }
            if let Verdict::Solved(rest) = verdict {
                let whole = Solution { steps: [first, rest.steps].concat(), pushes: rest.pushes + 1, optimal: false };
                if options.aim == Aim::Any {
                    return replayed(board, whole.steps, false);
                }
                best = best.into_iter().chain([whole]).min_by_key(cost);
            }
        }
        allowance = allowance.saturating_mul(4);
    }
    match best {
        Some(best) => replayed(board, best.steps, all_proven),
        None if all_proven => Verdict::Unsolvable,
        None => Verdict::GaveUp,
    }
}
