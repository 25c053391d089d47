//! A solution as its pushes.

use super::Metric;
use super::flood::Flood;
use crate::sokoban::map::{Map, Spot, scramble};
use gezi_rules::Direction;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cost {
    pub moves: u32,
    pub pushes: u32,
}

impl Cost {
    #[inline]
    pub fn rank(self, metric: Metric) -> (u32, u32) {
        metric.rank(self.moves, self.pushes)
    }

    #[inline]
    pub fn after(self, push: Push) -> Cost {
        Cost { moves: self.moves + push.walk + 1, pushes: self.pushes + 1 }
    }
}

/// A push, which leaves the player on `from`, and the number of steps that lead up to it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Push {
    pub from: Spot,
    pub way: u8,
    pub walk: u32,
}

impl Push {
    #[inline]
    pub fn to(self, map: &Map) -> Spot {
        map.step(self.from, self.way.into())
    }

    /// Where the player stands before it.
    pub fn stand(self, map: &Map) -> Spot {
        map.step(self.from, usize::from(self.way ^ 1))
    }

    /// What it changes in the hash of the boxes.
    #[inline]
    pub fn hash(self, map: &Map) -> u64 {
        scramble(self.from.into()) ^ scramble(self.to(map).into())
    }
}

/// The hash of a position, from that of its boxes. The level's start has the boxes' hash 0.
#[inline]
pub(super) fn with_player(boxes: u64, player: Spot) -> u64 {
    boxes ^ scramble(u64::from(player) + (1 << Spot::BITS))
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub pushes: Vec<Push>,
}

impl Line {
    /// The steps must be legal.
    pub fn of_steps(map: &Map, steps: &[Direction]) -> Line {
        let mut blocked = map.blocked_by(map.boxes.iter().copied());
        let (mut player, mut walk, mut pushes) = (map.player, 0, Vec::new());
        for &step in steps {
            player = map.step(player, step as usize);
            if blocked[player as usize] {
                let push = Push { from: player, way: step as u8, walk: std::mem::take(&mut walk) };
                blocked.swap(player.into(), push.to(map).into());
                pushes.push(push);
            } else {
                walk += 1;
            }
        }
        Line { pushes }
    }

    pub fn len(&self) -> usize {
        self.pushes.len()
    }

    pub fn cost(&self) -> Cost {
        cost_of(&self.pushes)
    }

    /// With the shortest walk before each push. `None` if there is none.
    pub fn steps(&self, map: &Map) -> Option<Vec<Direction>> {
        let mut blocked = map.blocked_by(map.boxes.iter().copied());
        let (mut flood, mut player, mut steps) = (Flood::new(map), map.player, Vec::new());
        for push in &self.pushes {
            flood.spread(map, push.stand(map), |spot, _| !blocked[spot as usize], |spot, _| spot != player);
            for left in (0..flood.distance(player)?).rev() {
                let way = (0..4).find(|&way| flood.distance(map.step(player, way)) == Some(left))?;
                steps.push(Direction::ALL[way]);
                player = map.step(player, way);
            }
            steps.push(Direction::ALL[usize::from(push.way)]);
            blocked.swap(push.from.into(), push.to(map).into());
            player = push.from;
        }
        Some(steps)
    }

    /// The hash of the boxes after each push.
    pub fn hashes(&self, map: &Map) -> impl Iterator<Item = u64> {
        self.pushes.iter().scan(0, |hash, push| {
            *hash ^= push.hash(map);
            Some(*hash)
        })
    }

    /// Between the positions that both lines pass, takes whichever is shorter. So it is no worse than either.
    pub fn crossed_with(&self, other: &Line, map: &Map, metric: Metric) -> Line {
        let positions = |line: &Line| -> Vec<u64> {
            line.hashes(map).zip(&line.pushes).map(|(hash, push)| with_player(hash, push.from)).collect()
        };
        let in_other: FxHashMap<u64, usize> = positions(other).into_iter().zip(1..).collect();
        let shared = (1..).zip(positions(self)).filter_map(|(own, position)| Some((own, *in_other.get(&position)?)));
        let (mut pushes, mut last) = (Vec::new(), (0, 0));
        for (own, theirs) in shared.chain([(self.len(), other.len())]) {
            if own > last.0 && theirs > last.1 {
                let stretches = [&self.pushes[last.0..own], &other.pushes[last.1..theirs]];
                let [first, second] = stretches.map(|stretch| cost_of(stretch).rank(metric));
                pushes.extend_from_slice(stretches[usize::from(second < first)]);
                last = (own, theirs);
            }
        }
        Line { pushes }
    }
}

pub(super) fn cost_of(pushes: &[Push]) -> Cost {
    pushes.iter().fold(Cost::default(), |cost, &push| cost.after(push))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crossing_takes_the_better_half_of_each_line() {
        let map = Map::new(&"########\n#@ $  .#\n########".parse().unwrap()).unwrap();
        let line = |letters: &str| {
            let step = |letter| if letter == 'L' { Direction::Left } else { Direction::Right };
            Line::of_steps(&map, &letters.chars().map(step).collect::<Vec<_>>())
        };
        let crossed = line("RLRRRR").crossed_with(&line("RRRLRR"), &map, Metric::Moves);
        assert_eq!(crossed.cost(), Cost { moves: 4, pushes: 3 });
    }
}
