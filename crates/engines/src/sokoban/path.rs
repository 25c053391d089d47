//! From a line of positions to single pushes, and from those to the player's steps.

use super::map::{Map, Spot, WALL, members};
use super::moves::{Motion, Mover};
use super::position::Position;
use super::tree::State;
use gezi_rules::Direction;

/// A box's spot, and the way that it goes.
pub(super) type Push = (Spot, usize);

/// Each state differs from the one before by one box, which takes the fewest pushes.
pub(super) fn pushes_between(map: &Map, states: &[State]) -> Option<Vec<Push>> {
    let (mut position, mut mover, mut pushes) = (Position::new(map), Mover::new(map), Vec::new());
    let anywhere = vec![0b1111; map.len()];
    for pair in states.windows(2) {
        let ((before, player), (after, next_player)) = (&pair[0], &pair[1]);
        position.load(before, *player);
        position.find_regions(map);
        let [from, to] =
            [(before, after), (after, before)].map(|(a, b)| members(a.iter().zip(b).map(|(a, b)| a & !b)).next());
        // A box that ends where it began has only let the player through.
        let candidates = from.map_or(position.boxes.clone(), |from| vec![from]);
        let mut index = candidates.into_iter().find_map(|from| {
            mover.of_box(map, &mut position, from, Motion::Push, &anywhere);
            let to = to.unwrap_or(from);
            let region = |player| mover.cuts.region_with(map, to, player).first;
            let within = position.region[*next_player as usize];
            let touches =
                *next_player == from || map.around(from).iter().any(|&next| position.region[next as usize] == within);
            mover.stops.iter().position(|stop| {
                touches
                    && stop.spot == to
                    && stop.steps > 0
                    && region(mover.player_at(map, stop)) == region(*next_player)
            })
        })?;
        let start = pushes.len();
        while mover.stops[index].steps > 0 {
            let stop = mover.stops[index];
            index = stop.after as usize;
            pushes.push((mover.stops[index].spot, usize::from(stop.side) ^ 1));
        }
        pushes[start..].reverse();
    }
    Some(pushes)
}

/// With the shortest walk before each push. A solution ends as soon as every box is home.
pub(super) fn steps_of(map: &Map, pushes: &[Push]) -> (Vec<Direction>, usize) {
    let (mut position, mut steps, mut walks) = (Position::new(map), Vec::new(), Vec::new());
    let home = map.set_of(&map.goals);
    position.load(&map.set_of(&map.boxes), map.player);
    for (count, &(from, way)) in (1..).zip(pushes) {
        let (mut at, stand) = (position.player, map.step(from, way ^ 1));
        if at != stand {
            walking_distances(map, &position.blocked, stand, &mut walks);
        }
        while let Some(way) = (0..4).find(|&way| at != stand && walks[map.step(at, way) as usize] < walks[at as usize])
        {
            steps.push(Direction::ALL[way]);
            at = map.step(at, way);
        }
        steps.push(Direction::ALL[way]);
        position.shift(from, map.step(from, way), from);
        if position.set == home {
            return (steps, count);
        }
    }
    (steps, pushes.len())
}

/// `u16::MAX` where there is no way.
pub(super) fn walking_distances(map: &Map, blocked: &[bool], from: Spot, walks: &mut Vec<u16>) {
    walks.clear();
    walks.resize(map.len(), u16::MAX);
    walks[from as usize] = 0;
    let mut frontier = std::collections::VecDeque::from([from]);
    while let Some(spot) = frontier.pop_front() {
        for next in map.around(spot).into_iter().filter(|&next| next != WALL && !blocked[next as usize]) {
            if walks[next as usize] == u16::MAX {
                walks[next as usize] = walks[spot as usize] + 1;
                frontier.push_back(next);
            }
        }
    }
}
