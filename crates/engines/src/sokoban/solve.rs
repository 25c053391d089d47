//! The solver from the outside: find a solution, make it shorter, and have the rules replay it.

use super::best_first::BestFirst;
use super::course::Course;
use super::deadlock::Deadlocks;
use super::map::Map;
use super::moves::Motion;
use super::path::{Push, pushes_between, steps_of};
use super::portfolio::{Portfolio, Progress, Side, Turn, joined, roots_of};
use super::shorten::shorten;
use gezi_rules::sokoban::{Board, KIND, Sokoban, setup};
use gezi_rules::{Action, Direction, Effect, Record, Session, Status};

/// The least work, in spots looked at, that goes into shortening, for each push of the solution.
const POLISH_PER_PUSH: u64 = 20_000;
const STEPS_BETWEEN_CHECKS: usize = 64;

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
    let mut portfolio = Portfolio::new(&sides, options.variant, memory);
    let states = loop {
        match portfolio.take_turn() {
            Turn::Solved(states) => break states,
            Turn::Unsolvable => return Verdict::Unsolvable,
            Turn::Undecided if go_on(portfolio.positions) => {}
            _ => return Verdict::GaveUp,
        }
    };
    let (mut positions, spent) = (portfolio.positions, portfolio.work);
    drop(portfolio);
    let Some(mut pushes) = pushes_between(&map, &states) else { panic!("no path") };
    let mut polish = (POLISH_PER_PUSH << super::tune(8)) * pushes.len() as u64 + spent / 8;
    while let Some(shorter) = go_on(positions).then(|| shorten(&sides[0].course, &pushes, &mut polish)).flatten() {
        pushes = shorter;
    }
    let mut proof = Proof { sides: &sides, counts_walking: options.aim == Aim::FewestMoves, memory, pushes };
    let optimal = proof.run(&mut |work| {
        positions += STEPS_BETWEEN_CHECKS as u64;
        (options.aim != Aim::Any || work < polish.min(2_000_000)) && go_on(positions)
    });
    replayed(board, steps_of(&map, &proof.pushes).0, optimal)
}

/// Searches for a better solution until there can be none.
struct Proof<'a> {
    sides: &'a [Side<'a>; 2],
    counts_walking: bool,
    memory: usize,
    /// The best so far.
    pushes: Vec<Push>,
}

impl Proof<'_> {
    /// Says whether it got to the end. `go_on` is told the work so far.
    fn run(&mut self, go_on: &mut dyn FnMut(u64) -> bool) -> bool {
        let (map, courses) = (self.sides[0].course.map, &self.sides[..if self.counts_walking { 1 } else { 2 }]);
        let cost_of = |pushes: &[Push]| {
            Some(steps_of(map, pushes))
                .map_or(0, |(steps, pushes)| if self.counts_walking { steps.len() } else { pushes }) as u32
        };
        let mut limit = cost_of(&self.pushes);
        let mut searches: Vec<_> = courses
            .iter()
            .map(|side| (BestFirst::new(&side.course, self.counts_walking), Deadlocks::new(&side.course)))
            .collect();
        let start = roots_of(&self.sides[0].course);
        while go_on(searches.iter().map(|(search, deadlocks)| search.work + deadlocks.work).sum()) {
            if searches.iter().map(|(search, deadlocks)| search.bytes() + deadlocks.bytes()).sum::<usize>()
                > self.memory
            {
                return false;
            }
            // The one that is nearer to the limit is likelier to get there first, so it has more turns.
            let highest = searches.iter().map(|(search, _)| search.lower_bound()).max();
            let debt = |search: &BestFirst| search.work * if Some(search.lower_bound()) == highest { 1 } else { 4 };
            let own = (0..searches.len()).min_by_key(|&index| debt(&searches[index].0)).unwrap_or(0);
            for _ in 0..STEPS_BETWEEN_CHECKS {
                let (search, deadlocks) = &mut searches[own];
                let node = match search.step(deadlocks, limit) {
                    Progress::Exhausted => return true,
                    Progress::Nothing => continue,
                    Progress::Reached(node) => node,
                };
                let (search, other) = (&searches[own].0, searches.get(own ^ 1).map(|other| &other.0));
                let (tree, motion, cost) = (&search.tree, search.course.motion, search.costs[node as usize]);
                let find = |other: &super::tree::Tree| other.find(tree.set(node), tree.player(node));
                let states = if tree.set(node) == search.course.target_set
                    && (motion == Motion::Push || find(&start).is_some())
                {
                    let states = tree.ancestry(node).into_iter();
                    if motion == Motion::Push { states.rev().collect() } else { states.collect() }
                } else if let Some((other, met)) = other
                    .and_then(|other| Some((other, find(&other.tree)?)))
                    .filter(|(other, met)| cost + other.costs[*met as usize] < limit)
                {
                    joined(motion, (tree, node), (&other.tree, met))
                } else {
                    continue;
                };
                let Some(pushes) = pushes_between(map, &states) else { return false };
                (limit, self.pushes) = (cost_of(&pushes), pushes);
            }
        }
        false
    }
}

/// A level that starts with every box home is won after at least one push, so each first push is a level of its own.
fn solve_from_home(board: &Board, options: &Options, go_on: &mut dyn FnMut(u64) -> bool) -> Verdict {
    let boxes = board.grid().cells().filter(|&cell| board.square(cell).has_box);
    let mut open: Vec<_> = boxes.flat_map(|cell| Direction::ALL.map(|push| (cell, push))).collect();
    let cost =
        |solution: &Solution| if options.aim == Aim::FewestMoves { solution.steps.len() } else { solution.pushes };
    let (mut best, mut all_proven, mut allowance) = (None::<Solution>, true, 200);
    while let Some(round) = Some(std::mem::take(&mut open)).filter(|round| !round.is_empty()) {
        for (cell, push) in round {
            let mut stopped = !go_on(0);
            let first = board
                .floor_beyond(cell, push.opposite())
                .and_then(|behind| board.walk_to(behind))
                .map(|walk| [walk, vec![push]].concat());
            let Some((first, session)) =
                first.filter(|_| !stopped).and_then(|first| Some((first.clone(), played(board, &first)?.0)))
            else {
                if stopped {
                    return best.map_or(Verdict::GaveUp, |best| Verdict::Solved(Solution { optimal: false, ..best }));
                }
                continue;
            };
            let (mut asked, Some(game)) = (0_u64, session.game_as::<Sokoban>()) else { continue };
            let verdict = solve(game.board(), options, &mut |positions| {
                (asked, stopped) = (asked + 1, !go_on(positions));
                asked < allowance && !stopped
            });
            let undecided = !matches!(&verdict, Verdict::Unsolvable | Verdict::Solved(Solution { optimal: true, .. }));
            if undecided && (asked >= allowance || stopped) {
                open.push((cell, push))
            } else {
                all_proven &= !undecided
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
    best.map_or(if all_proven { Verdict::Unsolvable } else { Verdict::GaveUp }, |best| {
        replayed(board, best.steps, all_proven)
    })
}

/// The session after the steps, and how many of them pushed.
fn played(board: &Board, steps: &[Direction]) -> Option<(Session, usize)> {
    let mut session =
        Session::replay(&Record::new(&KIND, &setup(board.to_string().trim_end_matches('\n')), 0).ok()?).ok()?;
    let effects = steps
        .iter()
        .map(|&step| session.play(Action::Go(step)).ok().map(|effect| usize::from(effect == Effect::Pushed)));
    effects.sum::<Option<usize>>().map(|pushes| (session, pushes))
}

/// Nothing is called a solution that the rules do not accept, for instance for its length.
fn replayed(board: &Board, steps: Vec<Direction>, optimal: bool) -> Verdict {
    match played(board, &steps) {
        Some((session, pushes)) if session.game().status() == Status::Won => {
            Verdict::Solved(Solution { steps, pushes, optimal })
        }
        _ => Verdict::GaveUp,
    }
}
