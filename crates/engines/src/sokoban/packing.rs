//! What the boxes that stand on goals would do to the others, if they never moved again. It guides a search that has no
//! plan, and so may fill the goals in any order that leaves the rest within reach.

use super::course::Course;
use super::map::{Spot, has, members};
use super::moves::{Motion, Mover};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// How many spots' worth of outlooks are kept.
const MAX_CACHED: usize = 1 << 19;

pub(super) struct Outlook {
    /// Free goals that could not be filled in any order.
    pub unfillable: u32,
    /// For each spot, whether a box there is off the goals, and could get to no free one.
    pub is_cut_off: Vec<bool>,
    /// For each free goal, how many layers of others would be in its way if they were filled first.
    pub depth: Vec<u8>,
}

pub(super) struct Packing {
    mover: Mover,
    known: FxHashMap<Vec<u64>, Rc<Outlook>>,
    /// In spots looked at.
    pub work: u64,
}

impl Packing {
    pub fn new(course: &Course) -> Self {
        Packing { mover: Mover::new(course.map), known: FxHashMap::default(), work: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.known.values().next().map_or(0, |outlook| (200 + 3 * outlook.depth.len()) * self.known.len())
    }

    /// For a course that pushes.
    pub fn outlook(&mut self, course: &Course, boxes: &[u64]) -> Rc<Outlook> {
        let packed: Vec<u64> = boxes.iter().zip(&course.target_set).map(|(boxes, goals)| boxes & goals).collect();
        if let Some(outlook) = self.known.get(&packed) {
            return outlook.clone();
        }
        if self.known.len() * course.map.len() > MAX_CACHED {
            self.known.clear();
        }
        let outlook = Rc::new(self.work_out(course, &packed));
        self.known.insert(packed, outlook.clone());
        outlook
    }

    fn work_out(&mut self, course: &Course, packed: &[u64]) -> Outlook {
        let (map, mover) = (course.map, &mut self.mover);
        let mut free: Vec<Spot> = course.targets.iter().copied().filter(|&spot| !has(packed, spot)).collect();
        let blocked = map.blocked_by(members(packed.iter().copied()));
        mover.cuts.analyse_all(map, &blocked);
        mover.of_lone_box(map, &blocked, &free, Motion::Pull);
        let is_cut_off =
            (0..map.len() as Spot).map(|spot| !course.is_target(spot) && mover.sides_at(spot) == 0).collect();
        // With every goal filled, take away those that a box from the start could have come to last, layer by layer.
        let sources: Vec<Spot> = course.sources.iter().copied().filter(|&spot| !course.is_target(spot)).collect();
        let (mut blocked, mut depth) = (map.blocked_by(course.targets.iter().copied()), vec![0_u8; map.len()]);
        while !free.is_empty() {
            self.work += 5 * map.len() as u64;
            mover.cuts.analyse_all(map, &blocked);
            mover.of_lone_box(map, &blocked, &sources, Motion::Push);
            let can_come_from = |goal: Spot, side: usize| {
                let before = map.step(goal, side);
                (mover.sides_at(before) & mover.cuts.free_sides(before)) >> side & 1 == 1
            };
            let layer: Vec<Spot> = free.extract_if(.., |goal| (0..4).any(|side| can_come_from(*goal, side))).collect();
            if layer.is_empty() {
                break;
            }
            layer.iter().for_each(|&goal| blocked[goal as usize] = false);
            free.iter().for_each(|&goal| depth[goal as usize] = depth[goal as usize].saturating_add(1));
        }
        Outlook { unfillable: free.len() as u32, is_cut_off, depth }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::map::Map;

    #[test]
    fn a_box_at_the_mouth_of_an_alley_shuts_the_goals_behind_it() {
        let map = Map::new(&"#########\n#@$  ####\n# $  ...#\n# $  ####\n#    #\n######".parse().unwrap()).unwrap();
        let course = Course::new(&map, Motion::Push);
        let [mouth, middle, end] = map.goals[..] else { panic!() };
        let outlook = |packed: &[Spot]| Packing::new(&course).outlook(&course, &map.set_of(packed));
        assert_eq!([mouth, middle, end].map(|goal| outlook(&[]).depth[goal as usize]), [0, 1, 2]);
        assert_eq!([end, middle, mouth].map(|goal| outlook(&[goal]).unfillable), [0, 1, 2]);
        assert_eq!([end, mouth].map(|goal| outlook(&[goal]).is_cut_off[map.boxes[1] as usize]), [false, true]);
    }
}
