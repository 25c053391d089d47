//! What a level's floor says about a box on it, whatever the solution.

use crate::sokoban::map::{Map, Spot, WALL};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const DEAD: i32 = i32::MAX;

pub(super) struct Terrain<'a> {
    pub map: &'a Map,
    /// A push lowers a box by at most 1. So the boxes' height above that of the goals is a lower bound on the pushes left.
    heights: Vec<i32>,
    is_goal: Vec<bool>,
}

impl<'a> Terrain<'a> {
    pub fn new(map: &'a Map) -> Self {
        let is_goal = map.blocked_by(map.goals.iter().copied());
        let astray = map.boxes.iter().filter(|&&spot| !is_goal[spot as usize]).map(|&spot| (0, spot));
        let from_boxes = distances(map, astray, |spot, way| map.step(spot, way ^ 1));
        // Goals far from every box lie deeper, so that pushing on into a room of goals counts as progress.
        let depth = |goal: Spot| Some(from_boxes[goal as usize]).filter(|&pushes| pushes != DEAD).unwrap_or(0);
        let goals = map.goals.iter().map(|&goal| (-depth(goal), goal));
        let heights = distances(map, goals, |spot, way| map.step(map.step(spot, way), way));
        Terrain { map, heights, is_goal }
    }

    /// How far a push raises its box. `None` if no goal can be reached from there.
    #[inline]
    pub fn rise(&self, from: Spot, to: Spot) -> Option<i32> {
        let [from, to] = [from, to].map(|spot| self.heights[spot as usize]);
        (from != DEAD && to != DEAD).then(|| to - from)
    }

    /// Whether the box just pushed to `spot` completes a square of four boxes and walls, with a box off the goals.
    #[inline]
    pub fn is_jammed(&self, blocked: &[bool], spot: Spot, way: usize) -> bool {
        let ahead = self.map.step(spot, way);
        blocked[ahead as usize]
            && [way ^ 2, way ^ 3].into_iter().any(|across| {
                let beside = self.map.step(spot, across);
                // Where both are walls the spot is a corner, and what lies beyond makes no difference.
                let diagonal = if ahead == WALL { self.map.step(beside, way) } else { self.map.step(ahead, across) };
                blocked[beside as usize]
                    && blocked[diagonal as usize]
                    && [spot, ahead, beside, diagonal].iter().any(|&spot| !self.is_goal[spot as usize])
            })
    }
}

/// The steps of a lone box from the nearest of the sources, each with a head start. A step needs floor at `room`.
fn distances(map: &Map, sources: impl Iterator<Item = (i32, Spot)>, room: impl Fn(Spot, usize) -> Spot) -> Vec<i32> {
    let mut distances = vec![DEAD; map.len()];
    let mut waiting: BinaryHeap<_> = sources.map(Reverse).collect();
    while let Some(Reverse((distance, spot))) = waiting.pop() {
        if distances[spot as usize] == DEAD {
            distances[spot as usize] = distance;
            let onward = (0..4).filter(|&way| room(spot, way) != WALL).map(|way| map.step(spot, way));
            let new = onward.filter(|&next| next != WALL && distances[next as usize] == DEAD);
            waiting.extend(new.map(|next| Reverse((distance + 1, next))));
        }
    }
    distances
}
