//! The optimiser from the outside: sweep along a solution again and again, ever wider, and keep the best.

mod flood;
mod line;
mod style;
mod sweep;
mod terrain;
mod window;

use super::map::Map;
use super::replay::replayed;
use super::{Solution, Verdict};
use gezi_rules::Direction;
use gezi_rules::sokoban::Board;
use line::Line;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use style::{Schedule, Style};
use sweep::{Ending, Swept, sweep};
use terrain::Terrain;

/// What a solution should have fewer of. The other count breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Metric {
    /// Steps, whether they push or not.
    #[default]
    Moves,
    /// Steps that push.
    Pushes,
}

impl Metric {
    /// The counts in the order in which they matter, so that less is better.
    pub fn rank<T>(self, moves: T, pushes: T) -> (T, T) {
        match self {
            Metric::Moves => (moves, pushes),
            Metric::Pushes => (pushes, moves),
        }
    }
}

/// How to shorten.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OptimizeOptions {
    /// What to save.
    pub metric: Metric,
    /// The most bytes for the searches of all threads together.
    pub memory: usize,
    /// With 1 it starts no thread, and the same answers from `go_on` give the same result on every platform.
    pub threads: usize,
}

impl Default for OptimizeOptions {
    fn default() -> Self {
        OptimizeOptions { metric: Metric::Moves, memory: 200 << 20, threads: 1 }
    }
}

/// Shortens a solution, or returns `None` if the steps are not one. The result is never worse, and the rules have
/// replayed it.
///
/// `go_on` is asked every fraction of a millisecond, and is shown the best solution so far. Unless it says no, the work
/// ends when the result is [`optimal`](Solution::optimal) by the metric, or when the widest searches that fit into the
/// memory find nothing more.
///
/// ```
/// use gezi_engines::sokoban::{OptimizeOptions, optimize};
/// use gezi_rules::Direction::{Left, Right};
///
/// let board = "######\n#@$ .#\n######".parse()?;
/// let best = optimize(&board, &[Right, Left, Right, Right], &OptimizeOptions::default(), &mut |_best| true);
/// assert_eq!(best.unwrap().steps, [Right, Right]);
/// # Ok::<(), gezi_rules::sokoban::BoardError>(())
/// ```
pub fn optimize(
    board: &Board,
    steps: &[Direction],
    options: &OptimizeOptions,
    go_on: &mut dyn FnMut(&Solution) -> bool,
) -> Option<Solution> {
    let mut best = checked(board, steps.to_vec())?;
    let map = Map::new(board)?;
    let (terrain, threads) = (Terrain::new(&map), options.threads.max(1));
    let mut line = Line::of_steps(&map, steps);
    let mut schedule = Schedule::new(options.metric, options.memory / threads);
    let rank = |solution: &Solution| options.metric.rank(solution.steps.len(), solution.pushes);
    let mut start = 0;
    while go_on(&best) {
        let styles: Vec<_> = (0..threads).map(|_| schedule.next_style(line.len())).collect();
        let swept = side_by_side(&terrain, &line, start, &styles, &mut || go_on(&best));
        let before = rank(&best);
        if swept.line.cost().rank(options.metric) < line.cost().rank(options.metric) {
            match swept.line.steps(&map).and_then(|steps| checked(board, steps)) {
                Some(found) if rank(&found) <= before => best = found,
                // Only two positions with one hash could lead here.
                _ => break,
            }
            line = Line::of_steps(&map, &best.steps);
        } else {
            line = swept.line;
        }
        start = match swept.ending {
            Ending::Stopped => break,
            Ending::Exhaustive => return Some(Solution { optimal: true, ..best }),
            Ending::OutOfMemory { reached } if start < reached && reached < line.len() => reached,
            _ if schedule.goes_on(before.0, rank(&best).0, line.len()) => 0,
            _ => break,
        };
    }
    Some(best)
}

/// When to stop [tidying](tidy) a solution that the solver found after `search`, with `limit` for both. All three count from the
/// start of the search.
///
/// ```
/// use gezi_engines::sokoban::time_to_tidy;
/// use std::time::Duration;
///
/// let deadline = |ms| time_to_tidy(Duration::from_millis(ms), Duration::from_secs(10)).as_millis();
/// assert_eq!([20, 2000, 9500].map(deadline), [70, 2200, 10_000]);
/// ```
pub fn time_to_tidy(search: Duration, limit: Duration) -> Duration {
    search.saturating_add((search / 10).max(Duration::from_millis(50))).min(limit)
}

/// Takes the wandering out of a solution that the solver found for [`Aim::Any`](super::Aim::Any). One that is proven to have
/// the fewest pushes keeps them.
pub fn tidy(board: &Board, found: Solution, memory: usize, go_on: &mut dyn FnMut() -> bool) -> Solution {
    let metric = if found.optimal { Metric::Pushes } else { Metric::Moves };
    match optimize(board, &found.steps, &OptimizeOptions { metric, memory, threads: 1 }, &mut |_| go_on()) {
        Some(shorter) => Solution { optimal: found.optimal, ..shorter },
        None => found,
    }
}

fn checked(board: &Board, steps: Vec<Direction>) -> Option<Solution> {
    if let Verdict::Solved(solution) = replayed(board, steps, false) { Some(solution) } else { None }
}

/// One sweep for each style, with their gains combined. The first runs on this thread, and its end stops the others.
fn side_by_side(
    terrain: &Terrain,
    line: &Line,
    start: usize,
    styles: &[Style],
    go_on: &mut dyn FnMut() -> bool,
) -> Swept {
    /// Narrower sweeps are over before a thread has started.
    const WORTH_A_THREAD: usize = 5_000;
    let (own, others) = (&styles[0], &styles[1..]);
    if others.is_empty() || own.width.saturating_mul(line.len()) < WORTH_A_THREAD {
        return sweep(terrain, line, start, own, go_on);
    }
    let is_over = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let is_over = &is_over;
        let spawn = |style| {
            let work = move || sweep(terrain, line, start, style, &mut || !is_over.load(Ordering::Relaxed));
            // Where the system has no more threads to give, fewer do.
            std::thread::Builder::new().spawn_scoped(scope, work).ok()
        };
        let threads: Vec<_> = others.iter().filter_map(spawn).collect();
        let mut swept = sweep(terrain, line, start, own, go_on);
        is_over.store(true, Ordering::Relaxed);
        for other in threads.into_iter().filter_map(|thread| thread.join().ok()) {
            swept.line = swept.line.crossed_with(&other.line, terrain.map, own.metric);
        }
        swept
    })
}
