//! The position that a search is looking at, with the regions into which its boxes part the floor.

use super::map::{Map, Spot, WALL, members, toggle};

/// In [`Position::region`], for a wall or a box.
pub(super) const BLOCKED: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub(super) struct Region {
    /// Its lowest spot. Wherever in a region the player stands, a position is known by this.
    pub first: Spot,
    pub size: u16,
}

pub(super) struct Position {
    pub set: Vec<u64>,
    pub boxes: Vec<Spot>,
    pub blocked: Vec<bool>,
    pub player: Spot,
    /// For each spot, an index into `regions`. The player's is 0.
    pub region: Vec<u16>,
    pub regions: Vec<Region>,
    /// The floor that is in no region yet, as the map's lanes.
    unseen: Vec<u64>,
    /// Lanes, with bits that the flood has come to.
    frontier: Vec<(usize, u64)>,
}

impl Position {
    pub fn new(map: &Map) -> Self {
        let (boxes, regions) = Default::default();
        Position {
            set: vec![0; map.words()],
            boxes,
            blocked: map.blocked_by([]),
            player: WALL,
            region: vec![BLOCKED; map.len()],
            regions,
            unseen: Vec::new(),
            frontier: Vec::new(),
        }
    }

    pub fn load(&mut self, set: &[u64], player: Spot) {
        self.boxes.drain(..).for_each(|spot| self.blocked[spot as usize] = false);
        self.set.copy_from_slice(set);
        self.boxes.extend(members(set.iter().copied()));
        self.boxes.iter().for_each(|&spot| self.blocked[spot as usize] = true);
        self.player = player;
    }

    /// The regions are out of date afterwards.
    pub fn shift(&mut self, from: Spot, to: Spot, player: Spot) {
        toggle(&mut self.set, from);
        toggle(&mut self.set, to);
        (self.blocked[from as usize], self.blocked[to as usize], self.player) = (false, true, player);
        self.boxes.iter_mut().filter(|spot| **spot == from).for_each(|spot| *spot = to);
    }

    /// Finds the player's region alone, and gives its first spot.
    pub fn find_own_region(&mut self, map: &Map) -> Spot {
        self.region.fill(BLOCKED);
        self.unseen.clone_from(&map.lanes);
        self.boxes
            .iter()
            .map(|&spot| map.bit_of[spot as usize])
            .for_each(|bit| self.unseen[bit as usize / 64] ^= 1 << (bit % 64));
        self.regions.clear();
        let bit = map.bit_of[self.player as usize];
        self.flood(map, bit as usize / 64, 1 << (bit % 64));
        self.regions[0].first
    }

    /// After [`find_own_region`](Self::find_own_region).
    pub fn find_other_regions(&mut self, map: &Map) {
        for lane in 0..self.unseen.len() {
            while self.unseen[lane] != 0 {
                self.flood(map, lane, 1 << self.unseen[lane].trailing_zeros());
            }
        }
    }

    pub fn find_regions(&mut self, map: &Map) -> Spot {
        let first = self.find_own_region(map);
        self.find_other_regions(map);
        first
    }

    #[inline]
    pub fn reaches(&self, spot: Spot) -> bool {
        self.region[spot as usize] == 0
    }

    /// Takes a whole run of floor at a time. This is the solver's hottest loop.
    fn flood(&mut self, map: &Map, lane: usize, start: u64) {
        let (label, mut region) = (self.regions.len() as u16, Region { first: Spot::MAX, size: 0 });
        self.frontier.push((lane, start));
        while let Some((lane, seeds)) = self.frontier.pop() {
            let (free, mut seeds) = (self.unseen[lane], seeds & self.unseen[lane]);
            while seeds != 0 {
                let bit = seeds.trailing_zeros();
                let low = bit + 1 - (free << (63 - bit)).leading_ones();
                let length = (free >> low).trailing_ones();
                let run = u64::MAX >> (64 - length) << low;
                (self.unseen[lane], seeds) = (self.unseen[lane] ^ run, seeds & !run);
                // The spots of a run are numbered in a row.
                let first = map.spot_of[lane * 64 + low as usize];
                self.region[first as usize..][..length as usize].fill(label);
                region = Region { first: region.first.min(first), size: region.size + length as u16 };
            }
            let filled = free ^ self.unseen[lane];
            for (next, bits) in [
                (lane - map.lanes_a_row, filled),
                (lane + map.lanes_a_row, filled),
                (lane - 1, filled << 63),
                (lane + 1, filled >> 63),
            ] {
                if self.unseen[next] & bits != 0 {
                    self.frontier.push((next, bits));
                }
            }
        }
        self.regions.push(region);
    }
}
