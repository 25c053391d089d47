//! What holds for a whole search in one direction: its ends, and how far a lone box is from them.

use super::cuts::Cuts;
use super::map::{Map, Spot, has, ones};
use super::moves::{Motion, Mover};
use super::position::Position;

pub(super) const FAR: u16 = u16::MAX;
/// With more targets, or a larger table, distances are only to the nearest target.
const MAX_MATCHED: usize = 64;
const MAX_TABLE: usize = 1 << 19;

pub(super) struct Course<'a> {
    pub map: &'a Map,
    pub motion: Motion,
    pub sources: &'a [Spot],
    pub targets: &'a [Spot],
    pub target_set: Vec<u64>,
    /// For each spot, the sides from which a player can bring a lone box there to some target.
    pub useful: Vec<u8>,
    /// By spot and side.
    nearest: Vec<[u16; 4]>,
    /// By spot, side and target. Empty where that would be too large.
    distances: Vec<u16>,
    bare: Cuts,
}

impl<'a> Course<'a> {
    pub fn new(map: &'a Map, motion: Motion) -> Self {
        let (sources, targets) =
            if motion == Motion::Push { (&map.boxes, &map.goals) } else { (&map.goals, &map.boxes) };
        let (blocked, mut mover, count) = (map.blocked_by([]), Mover::new(map), targets.len());
        mover.cuts.analyse_all(map, &blocked);
        mover.of_lone_box(map, &blocked, targets, motion.reversed());
        let useful = (0..map.len()).map(|spot| mover.sides_at(spot as Spot)).collect();
        let mut nearest = vec![[FAR; 4]; map.len()];
        mover
            .stops
            .iter()
            .for_each(|stop| ones(stop.sides.into()).for_each(|side| nearest[stop.spot as usize][side] = stop.steps));
        let mut distances = Vec::new();
        if count <= MAX_MATCHED && count * map.len() <= MAX_TABLE {
            distances.resize(map.len() * 4 * count, FAR);
            for (index, &target) in targets.iter().enumerate() {
                mover.of_lone_box(map, &blocked, &[target], motion.reversed());
                for stop in &mover.stops {
                    ones(stop.sides.into())
                        .for_each(|side| distances[(stop.spot as usize * 4 + side) * count + index] = stop.steps);
                }
            }
        }
        Course {
            map,
            motion,
            sources,
            targets,
            target_set: map.set_of(targets),
            useful,
            nearest,
            distances,
            bare: mover.cuts,
        }
    }

    #[inline]
    pub fn is_target(&self, spot: Spot) -> bool {
        has(&self.target_set, spot)
    }

    pub fn can_match(&self) -> bool {
        !self.distances.is_empty()
    }

    /// A side of a box that the player could walk to if there were no other.
    #[inline]
    pub fn side_of(&self, spot: Spot, player: Spot) -> usize {
        self.bare.sides_with(self.map, spot, player).trailing_zeros() as usize & 3
    }

    #[inline]
    pub fn nearest(&self, spot: Spot, side: usize) -> u16 {
        self.nearest[spot as usize][side & 3]
    }

    /// To each target, where the course [can match](Self::can_match).
    #[inline]
    pub fn distances(&self, spot: Spot, side: usize) -> &[u16] {
        &self.distances[(spot as usize * 4 + side) * self.targets.len()..][..self.targets.len()]
    }

    /// Where the player may be at the start: a level ends with the player anywhere beside a box.
    pub fn first_players(&self) -> Vec<Spot> {
        let mut position = Position::new(self.map);
        let set = self.map.set_of(self.sources);
        let free = self.map.spots().find(|&spot| !has(&set, spot)).unwrap_or(self.map.player);
        let known = if self.motion == Motion::Push { Some(self.map.player) } else { self.map.last_player };
        position.load(&set, known.unwrap_or(free));
        position.find_regions(self.map);
        position.regions.iter().take(if known.is_some() { 1 } else { usize::MAX }).map(|region| region.first).collect()
    }
}
