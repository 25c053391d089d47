//! The rules of one motion on [`Bits`], with the deadlocks that can be seen for all boxes at once.

use super::bits::{Bits, Layout};
use crate::sokoban::course::Course;
use crate::sokoban::moves::Motion;

pub struct Floor<const WORDS: usize> {
    pub motion: Motion,
    pub cells: Bits<WORDS>,
    pub targets: Bits<WORDS>,
    /// For each way, the cells from which a lone box can be moved that way and still reach a target.
    useful: [Bits<WORDS>; 4],
}

impl<const WORDS: usize> Floor<WORDS> {
    pub fn new(course: &Course, layout: &Layout) -> Self {
        let (map, walls) = (course.map, course.map.blocked_by([]));
        let useful = [0, 1, 2, 3].map(|way| {
            let side = course.motion.side(way);
            layout.bits_of(map.spots().filter(|&spot| {
                let step =
                    course.motion.step(map, &walls, spot, side).filter(|_| !walls[map.step(spot, side) as usize]);
                step.is_some_and(|(to, _)| course.useful[to as usize] >> side & 1 == 1)
            }))
        });
        let (cells, targets) = (layout.bits_of(map.spots()), layout.bits_of(course.targets.iter().copied()));
        Floor { motion: course.motion, cells, targets, useful }
    }

    /// The boxes that can go one way, if the player can be anywhere in `reach` and the cells in `free` are.
    #[inline(always)]
    pub fn movable(&self, layout: &Layout, way: usize, reach: Bits<WORDS>, free: Bits<WORDS>) -> Bits<WORDS> {
        self.useful[way]
            & match self.motion {
                Motion::Push => layout.moved(reach, way) & layout.moved(free, way ^ 1),
                Motion::Pull => layout.moved(reach & layout.moved(free, way ^ 1), way ^ 1),
            }
    }

    /// Whether a box that is off the targets can never move. It starts with every box held, and lets go of each that only
    /// loose boxes keep from moving.
    #[inline(always)]
    pub fn is_frozen(&self, layout: &Layout, mut held: Bits<WORDS>) -> bool {
        loop {
            let free = self.cells & !held;
            let loose = (0..4).fold(Bits::NONE, |loose, way| loose | self.movable(layout, way, free, free)) & held;
            held = held ^ loose;
            if !(held & !self.targets).any() {
                return false;
            }
            if !loose.any() {
                return true;
            }
        }
    }

    /// The boxes that are worth moving next: all, or the fence of a PI-corral (see [`Fences`](crate::sokoban::corral::Fences)).
    #[inline(always)]
    pub fn boxes_to_move(&self, layout: &Layout, boxes: Bits<WORDS>, reach: Bits<WORDS>) -> Bits<WORDS> {
        let shut = self.cells & !boxes & !reach;
        let (mut unseen, mut best) = (if self.motion == Motion::Push { shut } else { Bits::NONE }, boxes);
        while unseen.any() {
            let corral = layout.flood(Bits::only(unseen.first()), shut);
            unseen = unseen & !corral;
            let fence = self.inward_fence(layout, boxes, reach, corral);
            best = fence.filter(|fence| fence.count() < best.count()).unwrap_or(best);
        }
        best
    }

    /// Takes in neighbouring corrals and boxes until the fence can only be pushed inward, by pushes that can be made now.
    fn inward_fence(
        &self,
        layout: &Layout,
        boxes: Bits<WORDS>,
        reach: Bits<WORDS>,
        mut corral: Bits<WORDS>,
    ) -> Option<Bits<WORDS>> {
        let (shut, mut fence) = (self.cells & !boxes & !reach, Bits::NONE);
        loop {
            fence = fence | boxes & layout.beside(corral);
            let obstacles = (0..4).fold(Bits::NONE, |obstacles, way| {
                let one_day = fence & self.movable(layout, way, self.cells & !fence & !corral, self.cells & !fence);
                let now = one_day & layout.moved(reach, way);
                obstacles | layout.moved(now, way) & !corral | layout.moved(one_day ^ now, way ^ 1)
            });
            if !obstacles.any() {
                return (fence & !self.targets | corral & self.targets).any().then_some(fence);
            }
            if (obstacles & reach).any() {
                return None;
            }
            (fence, corral) = (fence | obstacles & boxes, layout.flood(corral | obstacles & shut, shut));
        }
    }
}
