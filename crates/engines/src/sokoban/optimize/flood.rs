//! Walking distances, at a cost that depends on the spots reached and not on the level's size.

use crate::sokoban::map::{Map, Spot, WALL};

const UNREACHED: u16 = u16::MAX;

pub(super) struct Flood {
    distances: Vec<u16>,
    /// Nearest first.
    reached: Vec<Spot>,
}

impl Flood {
    pub fn new(map: &Map) -> Flood {
        Flood { distances: vec![UNREACHED; map.len()], reached: Vec::new() }
    }

    #[inline]
    pub fn distance(&self, spot: Spot) -> Option<u16> {
        Some(self.distances[spot as usize]).filter(|&distance| distance != UNREACHED)
    }

    pub fn reached(&self) -> &[Spot] {
        &self.reached
    }

    /// Spreads over the floor where `may_enter` allows, until `go_on` refuses a spot. Both are told the spot's distance.
    #[inline]
    pub fn spread(
        &mut self,
        map: &Map,
        start: Spot,
        mut may_enter: impl FnMut(Spot, u16) -> bool,
        mut go_on: impl FnMut(Spot, u16) -> bool,
    ) {
        self.reached.drain(..).for_each(|spot| self.distances[spot as usize] = UNREACHED);
        self.distances[start as usize] = 0;
        self.reached.push(start);
        let mut done = 0;
        while let Some(&spot) = self.reached.get(done) {
            let distance = self.distances[spot as usize];
            if !go_on(spot, distance) {
                break;
            }
            for next in map.around(spot) {
                if next != WALL && self.distances[next as usize] == UNREACHED && may_enter(next, distance + 1) {
                    self.distances[next as usize] = distance + 1;
                    self.reached.push(next);
                }
            }
            done += 1;
        }
    }
}
