//! Looks for a better solution with A* from both ends, until there can be none.

use super::best_first::BestFirst;
use super::deadlock::Deadlocks;
use super::member::{Progress, Side};
use super::moves::Motion;
use super::path::{Push, pushes_between, steps_of};
use super::portfolio::{joined, roots_of};
use super::tree::Tree;

pub(super) const STEPS_BETWEEN_CHECKS: usize = 64;

pub(super) struct Proof<'a> {
    pub sides: &'a [Side<'a>; 2],
    pub counts_walking: bool,
    pub memory: usize,
    /// The best so far.
    pub pushes: Vec<Push>,
}

impl Proof<'_> {
    /// Says whether it got to the end. `go_on` is told the work so far.
    pub fn run(&mut self, go_on: &mut dyn FnMut(u64) -> bool) -> bool {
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
        while go_on(searches.iter().map(|(search, deadlocks)| search.work + deadlocks.work()).sum()) {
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
                let find = |other: &Tree| other.find(tree.set(node), tree.player(node));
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
