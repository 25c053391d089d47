//! Two searches from opposite ends seldom meet by chance. So take a good position from each, and solve the level that
//! begins with one and ends with the other. Pushing opens up a tight start, and pulling empties a tight goal room, so that
//! level is often far easier than the whole. If it is not, its own searches give the next two positions.

use super::course::Course;
use super::fess::Fess;
use super::map::{Map, scramble};
use super::member::{Side, luby};
use super::moves::Motion;
use super::portfolio::{Portfolio, Turn};
use super::tree::State;

/// Most levels are solved with less work than this, and never need a bridge. Past it, bridges get half of the work.
const HEAD_START: u64 = 20_000_000;
/// The least work for one bridge. A large level gets more, and so does a late attempt now and then.
const SHORTEST_RUN: u64 = 10_000_000;
/// How many bridges an attempt tries in any case. Each time that its two positions move on, either may become one that
/// is lost, so it goes further only while the two keep coming closer.
const MIN_SPANS: usize = 2;

/// Which of a search's positions to go on from. Of equals, it is the one that was reached first.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Furthest,
    /// The furthest of those with the fewest regions.
    Open,
    /// Any with the fewest regions, and then the fewest boxes in doorways.
    FirstOpen,
}

impl Choice {
    /// Less is better.
    pub fn rank(self, unpacked: u32, regions: u32, in_doorways: u32) -> [u32; 3] {
        match self {
            Choice::Furthest => [unpacked, regions, in_doorways],
            Choice::Open => [regions, unpacked, in_doorways],
            Choice::FirstOpen => [regions, in_doorways, 0],
        }
    }
}

pub(super) struct Bridges<'a> {
    map: &'a Map,
    memory: usize,
    dice: u64,
    attempts: u64,
    work: u64,
    pub positions: u64,
}

pub(super) enum Crossing {
    /// Positions from the start to the end.
    Made(Vec<State>),
    Failed,
    Stopped,
}

impl<'a> Bridges<'a> {
    pub fn new(map: &'a Map, variant: u64, memory: usize) -> Self {
        Bridges { map, memory, dice: variant << 40, attempts: 0, work: 0, positions: 0 }
    }

    pub fn is_due(&self, portfolio: &Portfolio) -> bool {
        Fess::suits(self.map) && HEAD_START + self.work < portfolio.work()
    }

    pub fn attempt(&mut self, portfolio: &Portfolio, go_on: &mut dyn FnMut(u64) -> bool) -> Crossing {
        self.attempts += 1;
        let (boxes, cells) = (self.map.boxes.len() as u64, self.map.len() as u64);
        let allowed = (SHORTEST_RUN + 30 * boxes.pow(2) * cells) * luby(self.attempts);
        // From the start forward, and from the end back.
        let mut lines = [Vec::new(), Vec::new()];
        // The long searches offer much the same positions each time, so some attempts begin afresh.
        if self.roll(3) > 0 {
            self.extend(&mut lines, portfolio);
        }
        let mut last_gap = usize::MAX;
        for span in 0.. {
            self.work += 20 * cells.pow(2);
            let map = self.map.between(lines[0].last(), lines[1].last());
            let gap = map.boxes.iter().filter(|spot| map.goals.binary_search(spot).is_err()).count();
            if gap == 0 || span >= MIN_SPANS && gap + gap / 8 >= last_gap {
                break;
            }
            last_gap = gap;
            let sides = [Motion::Push, Motion::Pull].map(|motion| Side::new(Course::new(&map, motion)));
            let mut inner = Portfolio::for_bridge(&sides, self.roll(1 << 20), self.memory);
            let ending = loop {
                match inner.take_turn() {
                    Turn::Undecided if !go_on(self.positions + inner.positions) => return Crossing::Stopped,
                    Turn::Undecided if inner.work() < allowed => {}
                    ending => break ending,
                }
            };
            self.work += inner.work();
            self.positions += inner.positions;
            match ending {
                Turn::Solved(middle) => {
                    lines.iter_mut().for_each(|line| _ = line.pop());
                    let [before, after] = lines;
                    return Crossing::Made(before.into_iter().chain(middle).chain(after.into_iter().rev()).collect());
                }
                Turn::Undecided => self.extend(&mut lines, &inner),
                Turn::Unsolvable | Turn::Spent => break,
            }
        }
        // An attempt that comes to nothing at once must not be due again at once.
        self.work += SHORTEST_RUN / 16;
        Crossing::Failed
    }

    /// Adds to each line a way that one of the searches has found from its end.
    fn extend(&mut self, lines: &mut [Vec<State>; 2], portfolio: &Portfolio) {
        for (line, motion) in lines.iter_mut().zip([Motion::Push, Motion::Pull]) {
            let searches: Vec<_> = portfolio.feature_searches(motion).collect();
            let Some(search) = searches.get(self.roll(searches.len().max(1) as u64) as usize) else { continue };
            let mut way = search.way_to(self.pick([Choice::Furthest, Choice::Open, Choice::FirstOpen, Choice::Open]));
            // The last moves of a greedy search are the likeliest to be wrong.
            let quarters_kept = self.pick([4, 4, 4, 3, 2, 0]);
            way.truncate((way.len() * quarters_kept).div_ceil(4));
            if way.len() > 1 {
                line.pop();
                line.append(&mut way);
            }
        }
    }

    fn pick<T: Copy, const COUNT: usize>(&mut self, among: [T; COUNT]) -> T {
        among[self.roll(COUNT as u64) as usize]
    }

    fn roll(&mut self, sides: u64) -> u64 {
        self.dice += 1;
        scramble(self.dice) % sides
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::path::{pushes_between, steps_of};
    use crate::sokoban::{Verdict, replay::replayed};

    #[test]
    fn the_three_parts_of_a_crossing_join_into_a_solution() {
        for (variant, level) in (2..).zip(gezi_levels::campaign().skip(20).step_by(5)) {
            let board = level.board.parse().unwrap();
            let map = Map::new(&board).unwrap();
            let sides = [Motion::Push, Motion::Pull].map(|motion| Side::new(Course::new(&map, motion)));
            let (mut portfolio, mut bridges) =
                (Portfolio::new(&sides, variant, 1 << 26), Bridges::new(&map, variant, 1 << 26));
            while portfolio.work() < 300_000 && matches!(portfolio.take_turn(), Turn::Undecided) {}
            let mut crossings = (0..40).filter_map(|_| match bridges.attempt(&portfolio, &mut |_| true) {
                Crossing::Made(states) => Some(states),
                _ => None,
            });
            for _ in 0..2 {
                let pushes = pushes_between(&map, &crossings.next().unwrap()).unwrap();
                assert!(
                    matches!(replayed(&board, steps_of(&map, &pushes).0, false), Verdict::Solved(_)),
                    "{}",
                    level.title_en
                );
            }
        }
    }
}
