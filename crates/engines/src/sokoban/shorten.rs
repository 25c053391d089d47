//! Shortens a solution by looking for short cuts among the positions near it.

use super::course::Course;
use super::map::{Spot, toggle};
use super::moves::Mover;
use super::path::{Push, pushes_between};
use super::position::Position;
use super::tree::{NO_NODE, Tree};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A shorter solution, if there is one among these positions: those of the solution, and those that
/// differ from one of them in one box. `go_on` is told each piece of work, and the bytes in use.
pub(super) fn shorten(
    course: &Course,
    pushes: &[Push],
    go_on: &mut dyn FnMut(u64, usize) -> bool,
) -> Option<Vec<Push>> {
    let map = course.map;
    let (mut position, mut mover) = (Position::new(map), Mover::new(map));
    // Each set of the solution with one box left out. A position is near if it has one of these.
    let mut near = Tree::new(map.words());
    let mut set = map.set_of(&map.boxes);
    for &(from, way) in pushes {
        toggle(&mut set, from);
        let _ = near.insert(&set, 0, NO_NODE);
        go_on(map.words() as u64, near.bytes()).then_some(())?;
        toggle(&mut set, map.step(from, way));
    }
    let mut tree = Tree::new(map.words());
    let start = map.set_of(&map.boxes);
    position.load(&start, map.player);
    let bound = |spot: Spot, side: usize| u32::from(course.nearest(spot, side));
    let first = position.find_own_region(map);
    // (cost and bound, the cost's complement, parent, from, to, player)
    let mut waiting = BinaryHeap::from([Reverse((0, u32::MAX, NO_NODE, 0, 0, first))]);
    while let Some(Reverse((_, cost, parent, from, to, player))) = waiting.pop() {
        set.copy_from_slice(if parent == NO_NODE { &start } else { tree.set(parent) });
        toggle(&mut set, from);
        toggle(&mut set, to);
        let Ok(node) = tree.insert(&set, player, parent) else { continue };
        if set == course.target_set && parent != NO_NODE {
            let states: Vec<_> = tree.ancestry(node).into_iter().rev().collect();
            return pushes_between(map, &states);
        }
        position.load(&set, player);
        position.find_regions(map);
        let whole: u32 = position.boxes.iter().map(|&spot| bound(spot, course.side_of(spot, player))).sum();
        for index in 0..position.boxes.len() {
            let from = position.boxes[index];
            mover.of_box(map, &mut position, from, course.motion, &course.useful);
            go_on((map.len() + 20 * mover.stops.len()) as u64, near.bytes() + tree.bytes() + 20 * waiting.capacity())
                .then_some(())?;
            toggle(&mut set, from);
            let rest = whole - bound(from, course.side_of(from, player));
            for stop in mover.stops.iter().skip(1) {
                let cost = !cost + u32::from(stop.steps);
                let total = cost + rest + bound(stop.spot, stop.side.into());
                toggle(&mut set, stop.spot);
                if (total as usize) < pushes.len()
                    && (set == course.target_set || is_near(&near, &mut set, &position.boxes, from))
                {
                    let player = mover.cuts.region_with(map, stop.spot, mover.player_at(map, stop)).first;
                    waiting.push(Reverse((total, !cost, node, from, stop.spot, player)));
                }
                toggle(&mut set, stop.spot);
            }
            toggle(&mut set, from);
        }
    }
    None
}

/// The box that has just moved must be where the solution has one, so only another may be astray.
fn is_near(near: &Tree, set: &mut [u64], boxes: &[Spot], moved: Spot) -> bool {
    boxes.iter().filter(|&&spot| spot != moved).any(|&spot| {
        toggle(set, spot);
        let found = near.find(set, 0).is_some();
        toggle(set, spot);
        found
    })
}
