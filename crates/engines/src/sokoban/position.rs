//! The position that a search is looking at, with the regions into which its boxes part the floor.

use super::map::{Map, Spot, WALL, members, toggle};

/// In [`Position::region`], for a wall or a box.
pub(super) const BLOCKED: u16 = u16::MAX;
const UNSEEN: u16 = u16::MAX - 1;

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
    frontier: Vec<Spot>,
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
            frontier: vec![WALL; map.len() + 4],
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
        self.region.fill(UNSEEN);
        self.boxes.iter().chain([&WALL]).for_each(|&spot| self.region[spot as usize] = BLOCKED);
        self.regions.clear();
        self.flood(map, self.player);
        self.regions[0].first
    }

    /// After [`find_own_region`](Self::find_own_region).
    pub fn find_other_regions(&mut self, map: &Map) {
        let mut left =
            map.len() - 1 - self.boxes.len() - self.regions.iter().map(|region| region.size as usize).sum::<usize>();
        let mut spot = 1;
        while left > 0 {
            if self.region[spot as usize] == UNSEEN {
                left -= self.flood(map, spot);
            }
            spot += 1;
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

    /// Has no branch for each neighbour, since wrongly predicted ones would take most of the time.
    fn flood(&mut self, map: &Map, start: Spot) -> usize {
        let (label, mut first, mut done, mut found) = (self.regions.len() as u16, start, 0, 1);
        (self.region[start as usize], self.frontier[0]) = (label, start);
        while done < found {
            let spot = self.frontier[done];
            (first, done) = (first.min(spot), done + 1);
            for next in map.around(spot) {
                let region = &mut self.region[next as usize];
                let is_new = *region == UNSEEN;
                *region = if is_new { label } else { *region };
                self.frontier[found] = next;
                found += usize::from(is_new);
            }
        }
        self.regions.push(Region { first, size: found as u16 });
        found
    }
}
