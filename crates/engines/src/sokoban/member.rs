//! One search of the portfolio, from its planning to its restarts.

use super::best_first::BestFirst;
use super::course::Course;
use super::deadlock::Deadlocks;
use super::features::{Judge, Terrain};
use super::fess::Fess;
use super::moves::Motion;
use super::plan::{Plan, Planner};
use super::style::Style;
use super::tight::{self, Sweep};
use super::tree::{NodeId, State, Tree};
use std::cell::OnceCell;

/// Work is counted in spots looked at. This much takes about an eighth of a second.
const SHORTEST_RUN: u64 = 20_000_000;

/// What one step of a search came to.
pub(super) enum Progress {
    Nothing,
    Reached(NodeId),
    /// Every position that could lead to a solution has been tried.
    Exhausted,
}

/// A course with what is worked out for it on first use.
pub(super) struct Side<'a> {
    pub course: Course<'a>,
    terrain: OnceCell<Terrain>,
}

impl<'a> Side<'a> {
    pub fn new(course: Course<'a>) -> Self {
        Side { course, terrain: OnceCell::new() }
    }

    fn search(&self, plan: Option<Plan>, style: Style) -> Search<'_> {
        let judge = Judge::new(&self.course, self.terrain.get_or_init(|| Terrain::new(&self.course)), plan, style);
        Search::Features(Box::new(Fess::new(&self.course, judge, style)))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    /// In a feature space, filling the targets in a planned order.
    Planned,
    /// In a feature space, filling them in any order.
    Unplanned,
    /// A* over single pushes.
    Shortest,
    /// Every position in turn, from both ends.
    Sweep,
}

/// Whether a search starts afresh in another style now and then.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Restarts {
    Never,
    InAnyStyle,
    /// Its first run is in any style, and the later ones [gather](Style::gathering).
    ToGather,
}

#[derive(Clone, Copy)]
pub(super) struct Role {
    pub motion: Motion,
    pub method: Method,
    pub restarts: Restarts,
    /// Its work counts this many times, so a higher number gets fewer turns.
    pub handicap: u64,
}

enum Search<'a> {
    NotStarted,
    Planning(Box<Planner<'a>>),
    Features(Box<Fess<'a>>),
    Shortest(Box<BestFirst<'a>>),
    Sweep(Box<dyn Sweep + 'a>),
    Retired,
}

pub(super) struct Member<'a> {
    pub role: Role,
    /// Over all its runs.
    pub work: u64,
    own: &'a Side<'a>,
    opposite: &'a Side<'a>,
    search: Search<'a>,
    /// The number of its first style, how many runs it has finished, and its work before this one.
    first_style: u64,
    runs: u64,
    run_start: u64,
}

impl<'a> Member<'a> {
    pub fn new(role: Role, sides: &'a [Side<'a>; 2], first_style: u64) -> Self {
        let (own, opposite) = (&sides[role.motion as usize], &sides[role.motion.reversed() as usize]);
        Member { role, work: 0, own, opposite, search: Search::NotStarted, first_style, runs: 0, run_start: 0 }
    }

    fn style(&self) -> Style {
        let gathers = self.role.restarts == Restarts::ToGather && self.runs > 0;
        (if gathers { Style::gathering } else { Style::numbered })(self.first_style + self.runs)
    }

    pub fn is_retired(&self) -> bool {
        matches!(self.search, Search::Retired)
    }

    pub fn tree(&self) -> Option<&Tree> {
        match &self.search {
            Search::Features(fess) => Some(&fess.tree),
            Search::Shortest(best) => Some(&best.tree),
            _ => None,
        }
    }

    /// The positions from the start to the end, if it has found them on its own.
    pub fn solution(&self) -> Option<Vec<State>> {
        if let Search::Sweep(sweep) = &self.search { sweep.solution() } else { None }
    }

    pub fn feature_search(&self) -> Option<&Fess<'a>> {
        if let Search::Features(fess) = &self.search { Some(fess) } else { None }
    }

    pub fn bytes(&self) -> usize {
        match &self.search {
            Search::Planning(planner) => planner.bytes(),
            Search::Features(fess) => fess.bytes(),
            Search::Shortest(best) => best.bytes(),
            Search::Sweep(sweep) => sweep.bytes(),
            Search::NotStarted | Search::Retired => 0,
        }
    }

    /// Gives up its memory. One that restarts goes on in another style, if its run was long enough to be of use.
    pub fn make_room(&mut self) {
        let was_useful = self.role.restarts != Restarts::Never && self.work - self.run_start >= SHORTEST_RUN / 4;
        self.restart();
        if !was_useful {
            self.search = Search::Retired;
        }
    }

    pub fn step(&mut self, deadlocks: &mut Deadlocks) -> Progress {
        let (course, run) = (&self.own.course, self.work - self.run_start);
        // A large level needs more work even where nothing goes wrong.
        let unit = SHORTEST_RUN + 100 * (course.targets.len() as u64).pow(2) * course.map.len() as u64;
        if self.role.restarts != Restarts::Never && !self.is_retired() && run > unit * luby(self.runs + 1) {
            self.restart();
            return Progress::Nothing;
        }
        let checks_before = deadlocks.work();
        let (progress, work) = match &mut self.search {
            Search::Features(fess) => (fess.step(deadlocks), std::mem::take(&mut fess.work)),
            Search::Shortest(best) => (best.step(deadlocks, u32::MAX), std::mem::take(&mut best.work)),
            Search::Planning(planner) => {
                let goes_on = run < unit / 2 && planner.step();
                let work = std::mem::take(&mut planner.work);
                if !goes_on {
                    let plan = planner.plan(course);
                    self.search = self.own.search(Some(plan), self.style());
                }
                (Progress::Nothing, work)
            }
            Search::Sweep(sweep) => sweep.step(),
            Search::Retired => (Progress::Nothing, SHORTEST_RUN),
            Search::NotStarted => {
                self.search = match self.role.method {
                    Method::Shortest => Search::Shortest(Box::new(BestFirst::new(course, false))),
                    Method::Sweep => {
                        tight::sweep([course, &self.opposite.course]).map_or(Search::Retired, Search::Sweep)
                    }
                    _ if !Fess::suits(course.map) => Search::Retired,
                    Method::Planned if Planner::suits(course) => {
                        Search::Planning(Box::new(Planner::new(&self.opposite.course, self.style())))
                    }
                    _ => self.own.search(None, self.style()),
                };
                (Progress::Nothing, course.map.len() as u64)
            }
        };
        self.work += 1 + work + deadlocks.work() - checks_before;
        progress
    }

    fn restart(&mut self) {
        (self.search, self.runs, self.run_start) = (Search::NotStarted, self.runs + 1, self.work);
    }
}

/// Luby's lengths for restarts, from index 1: 1 1 2 1 1 2 4 1 …
pub(super) fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

#[cfg(test)]
mod tests {
    #[test]
    fn restarts_follow_lubys_sequence() {
        assert_eq!((1..=15).map(super::luby).collect::<Vec<_>>(), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
