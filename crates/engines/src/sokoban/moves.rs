//! Macro moves: one box, pushed or pulled as far as it can go while the others stay.

use super::cuts::Cuts;
use super::map::{Map, Spot, WALL, ones};
use super::position::{BLOCKED, Position};

/// A search pushes from the start, or pulls from the end.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Motion {
    Push,
    Pull,
}

impl Motion {
    pub fn reversed(self) -> Motion {
        if self == Motion::Push { Motion::Pull } else { Motion::Push }
    }

    /// The side of the box that the player is on, before and after it moves this way.
    #[inline]
    pub fn side(self, way: usize) -> usize {
        way ^ usize::from(self == Motion::Push)
    }

    /// Where a box goes in one step with the player on this side, and where the player ends, if both are free.
    #[inline]
    pub fn step(self, map: &Map, blocked: &[bool], spot: Spot, side: usize) -> Option<(Spot, Spot)> {
        let to = map.step(spot, self.side(side));
        let player = map.step(to, side);
        (!blocked[to as usize] && (self == Motion::Push || !blocked[player as usize])).then_some((to, player))
    }
}

/// A box in a spot, with the sides that the player can walk to.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub spot: Spot,
    pub sides: u8,
    /// The side that the player arrived on.
    pub side: u8,
    pub steps: u16,
    /// The index of the stop before.
    pub after: u32,
}

pub(super) struct Mover {
    pub cuts: Cuts,
    /// In order of steps, the starts first.
    pub stops: Vec<Stop>,
    seen: Vec<u8>,
}

impl Mover {
    pub fn new(map: &Map) -> Self {
        Mover { cuts: Cuts::new(map), stops: Vec::new(), seen: vec![0; map.len()] }
    }

    /// Finds the stops of one box of a position whose regions are known, leaving out those where
    /// `useful` has no bit for the player's side. Gives how many regions the box does not touch.
    pub fn of_box(&mut self, map: &Map, position: &mut Position, spot: Spot, motion: Motion, useful: &[u8]) -> u32 {
        self.clear();
        let around = map.around(spot).map(|next| position.region[next as usize]);
        let can_move = |side: usize| {
            around[side] == 0
                && motion
                    .step(map, &position.blocked, spot, side)
                    .is_some_and(|(to, _)| useful[to as usize] >> side & 1 == 1)
        };
        if !(0..4).any(can_move) {
            return 0;
        }
        let touched = (0..4).filter(|&side| around[side] != BLOCKED && !around[..side].contains(&around[side]));
        let (count, root) = touched.fold((0, spot), |(count, root), side| {
            (count + 1, root.min(position.regions[around[side] as usize].first))
        });
        position.blocked[spot as usize] = false;
        self.cuts.analyse(map, &position.blocked, root);
        self.start(spot, self.cuts.sides_with(map, spot, position.player));
        self.spread(map, &position.blocked, motion, useful);
        position.blocked[spot as usize] = true;
        position.regions.len() as u32 - count
    }

    /// Finds the stops of a lone box that starts in any of these spots, with the player on any side.
    /// [`Cuts::analyse_all`] must have seen the same `blocked`.
    pub fn of_lone_box(&mut self, map: &Map, blocked: &[bool], starts: &[Spot], motion: Motion) {
        self.clear();
        starts.iter().for_each(|&spot| self.start(spot, 0b1111));
        self.spread(map, blocked, motion, &[]);
    }

    /// The sides on which the player can be, with the box in a spot.
    #[inline]
    pub fn sides_at(&self, spot: Spot) -> u8 {
        self.seen[spot as usize]
    }

    #[inline]
    pub fn player_at(&self, map: &Map, stop: &Stop) -> Spot {
        map.step(stop.spot, stop.side.into())
    }

    fn clear(&mut self) {
        self.stops.drain(..).for_each(|stop| self.seen[stop.spot as usize] = 0);
    }

    fn start(&mut self, spot: Spot, sides: u8) {
        self.seen[spot as usize] = sides;
        self.stops.push(Stop { spot, sides, side: sides.trailing_zeros() as u8, steps: 0, after: 0 });
    }

    fn spread(&mut self, map: &Map, blocked: &[bool], motion: Motion, useful: &[u8]) {
        let mut index = 0;
        while let Some(&stop) = self.stops.get(index) {
            for side in ones((stop.sides & self.cuts.free_sides(stop.spot)).into()) {
                let (to, player) = motion.step(map, blocked, stop.spot, side).unwrap_or((WALL, WALL));
                if to != WALL && (self.seen[to as usize] | !useful.get(to as usize).unwrap_or(&0xff)) >> side & 1 == 0 {
                    let sides = self.cuts.sides_with(map, to, player);
                    self.seen[to as usize] |= sides;
                    self.stops.push(Stop {
                        spot: to,
                        sides,
                        side: side as u8,
                        steps: stop.steps.saturating_add(1),
                        after: index as u32,
                    });
                }
            }
            index += 1;
        }
    }
}
