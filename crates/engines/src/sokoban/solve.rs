//! The solver from the outside: find a solution, make it shorter, and have the rules replay it.

use super::bridges::{Bridges, Crossing};
use super::course::Course;
use super::from_home::solve_from_home;
use super::map::Map;
use super::member::Side;
use super::moves::Motion;
use super::path::{Push, pushes_between, steps_of};
use super::portfolio::{Portfolio, TURN, Turn};
use super::proof::{Proof, STEPS_BETWEEN_CHECKS};
use super::replay::replayed;
use super::shorten::shorten;
use gezi_rules::Direction;
use gezi_rules::sokoban::Board;

/// The work, in spots looked at, that may go into shortening: so much a push and an eighth of what
/// finding took, up to a limit. Of what is left, a little goes into an attempt at a proof.
const POLISH_PER_PUSH: u64 = 20_000;
const MAX_POLISH: u64 = 100_000_000;
const MAX_UNASKED_PROOF: u64 = 2_000_000;

/// Which solution is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// Any, found fast and then shortened a little.
    #[default]
    Any,
    /// One that is proven to have the fewest pushes.
    FewestPushes,
    /// One that is proven to have the fewest moves.
    FewestMoves,
}

/// How to solve.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Which solution is wanted.
    pub aim: Aim,
    /// The most bytes to take.
    pub memory: usize,
    /// Threads that solve one level side by side each take another number, and so search differently.
    pub variant: u64,
}

impl Default for Options {
    fn default() -> Self {
        Options { aim: Aim::Any, memory: 200 << 20, variant: 0 }
    }
}

/// Steps that the rules have replayed to a win.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Every step of the player's, pushes included.
    pub steps: Vec<Direction>,
    /// How many of them push.
    pub pushes: usize,
    /// It is proven the best: in moves for [`Aim::FewestMoves`], else in pushes.
    pub optimal: bool,
}

/// What became of a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// With an aim of fewest pushes or moves, this is [`optimal`](Solution::optimal) unless the search was stopped first.
    Solved(Solution),
    /// Proven: every position that could lead to a solution was tried.
    Unsolvable,
    /// It was stopped, or had no memory left.
    GaveUp,
}

/// Solves a position. `go_on` is asked every fraction of a millisecond, and is told how many
/// positions have been looked at. The same answers from it give the same verdict on every platform.
pub fn solve(board: &Board, options: &Options, go_on: &mut dyn FnMut(u64) -> bool) -> Verdict {
    if board.boxes_home() == board.box_count() {
        return solve_from_home(board, options, go_on);
    }
    let Some(map) = Map::new(board) else { return Verdict::Unsolvable };
    let sides = [Motion::Push, Motion::Pull].map(|motion| Side::new(Course::new(&map, motion)));
    // A table that grows has its old and its new size for a moment.
    let memory = options.memory / 5 * 2;
    // The level's end is a position for each region that the player may be left in.
    if sides[1].course.first_players().len() * map.words() * 8 * 4 > memory {
        return Verdict::GaveUp;
    }
    let mut portfolio = Portfolio::new(&sides, options.variant, memory);
    let mut bridges = Bridges::new(&map, options.variant, memory / 8);
    let states = loop {
        if bridges.is_due(&portfolio) {
            match bridges.attempt(&portfolio, &mut |positions| go_on(portfolio.positions + positions)) {
                Crossing::Made(states) => break states,
                Crossing::Stopped => return Verdict::GaveUp,
                Crossing::Failed => {}
            }
        }
        match portfolio.take_turn() {
            Turn::Solved(states) => break states,
            Turn::Unsolvable => return Verdict::Unsolvable,
            Turn::Undecided if go_on(portfolio.positions + bridges.positions) => {}
            _ => return Verdict::GaveUp,
        }
    };
    let (mut positions, spent) = (portfolio.positions + bridges.positions, portfolio.work());
    drop(portfolio);
    let Some(pushes) = pushes_between(&map, &states) else { return Verdict::GaveUp };
    let mut polish = (POLISH_PER_PUSH * pushes.len() as u64 + spent / 8).min(MAX_POLISH);
    let pushes = polished(&sides[0].course, pushes, &mut polish, memory, &mut || go_on(positions));
    let mut proof = Proof { sides: &sides, counts_walking: options.aim == Aim::FewestMoves, memory, pushes };
    let optimal = proof.run(&mut |work| {
        positions += STEPS_BETWEEN_CHECKS as u64;
        (options.aim != Aim::Any || work < polish.min(MAX_UNASKED_PROOF)) && go_on(positions)
    });
    replayed(board, steps_of(&map, &proof.pushes).0, optimal)
}

/// Shortens a solution again and again, while that helps and `work` lasts.
fn polished(
    course: &Course,
    mut pushes: Vec<Push>,
    work: &mut u64,
    memory: usize,
    go_on: &mut dyn FnMut() -> bool,
) -> Vec<Push> {
    let mut within_limits = |done: u64, bytes: usize| {
        let before = std::mem::replace(work, work.saturating_sub(done));
        *work > 0 && bytes <= memory && (before / TURN == *work / TURN || go_on())
    };
    while let Some(shorter) = shorten(course, &pushes, &mut within_limits) {
        pushes = shorter;
    }
    pushes
}
