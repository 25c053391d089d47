//! How well the rooms are joined. Each separate stretch of wall can be walked around, until boxes join it to another.

use super::map::{Map, Spot, WALL};

/// What lies around each spot, corners included.
pub(super) struct Surroundings {
    spots: Vec<[Spot; 8]>,
    /// A bit for each stretch of wall. Past 64 of them, some share a bit.
    walls: Vec<u64>,
}

impl Surroundings {
    pub fn new(map: &Map) -> Self {
        let row = 64 * map.lanes_a_row as isize;
        let around =
            |bit: usize| [-row - 1, -row, 1 - row, -1, 1, row - 1, row, row + 1].map(|by| bit.wrapping_add_signed(by));
        let mut stretch = vec![0_u64; map.spot_of.len()];
        let mut count = 0;
        for first in 0..stretch.len() {
            let mut frontier = vec![first];
            count += u32::from(map.spot_of[first] == WALL && stretch[first] == 0);
            while let Some(bit) = frontier.pop() {
                if map.spot_of.get(bit) == Some(&WALL) && stretch[bit] == 0 {
                    stretch[bit] = 1_u64.rotate_left(count);
                    frontier.extend(around(bit));
                }
            }
        }
        let bits = || map.bit_of.iter().map(|&bit| around(bit as usize));
        Surroundings {
            spots: bits().map(|bits| bits.map(|bit| map.spot_of.get(bit).copied().unwrap_or(WALL))).collect(),
            walls: bits()
                .map(|bits| bits.iter().filter_map(|&bit| stretch.get(bit)).fold(0, |all, one| all | one))
                .collect(),
        }
    }
}

/// The clusters of boxes that touch, with the walls that each joins.
#[derive(Default)]
pub(super) struct Clusters {
    /// For each spot, its box's cluster, from 1.
    of_spot: Vec<u16>,
    walls: Vec<u64>,
    frontier: Vec<Spot>,
    /// How many ways around a wall the boxes bar.
    pub barred: u32,
}

const UNSORTED: u16 = u16::MAX;

impl Clusters {
    pub fn find(&mut self, around: &Surroundings, boxes: impl Iterator<Item = Spot> + Clone) {
        self.of_spot.clear();
        self.of_spot.resize(around.spots.len(), 0);
        boxes.clone().for_each(|spot| self.of_spot[spot as usize] = UNSORTED);
        self.walls.clear();
        self.walls.push(0);
        self.barred = 0;
        for first in boxes {
            if self.of_spot[first as usize] != UNSORTED {
                continue;
            }
            let (cluster, mut walls) = (self.walls.len() as u16, 0);
            self.of_spot[first as usize] = cluster;
            self.frontier.push(first);
            while let Some(spot) = self.frontier.pop() {
                walls |= around.walls[spot as usize];
                for next in around.spots[spot as usize] {
                    if self.of_spot[next as usize] == UNSORTED {
                        self.of_spot[next as usize] = cluster;
                        self.frontier.push(next);
                    }
                }
            }
            self.walls.push(walls);
            self.barred += barred_by(walls);
        }
    }

    /// [`barred`](Self::barred), with one more box.
    #[inline]
    pub fn barred_with(&self, around: &Surroundings, spot: Spot) -> u32 {
        let clusters = around.spots[spot as usize].map(|next| self.of_spot[next as usize]);
        let (mut walls, mut barred) = (around.walls[spot as usize], self.barred);
        for (index, &cluster) in clusters.iter().enumerate() {
            if cluster != 0 && !clusters[..index].contains(&cluster) {
                walls |= self.walls[cluster as usize];
                barred -= barred_by(self.walls[cluster as usize]);
            }
        }
        barred + barred_by(walls)
    }
}

#[inline]
fn barred_by(walls: u64) -> u32 {
    walls.count_ones().saturating_sub(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_bar_a_way_only_where_they_join_two_walls() {
        let board = "#######\n#@ $ .#\n#  #  #\n#     #\n# $  .#\n#######".parse().unwrap();
        let map = Map::new(&board).unwrap();
        let (around, mut clusters) = (Surroundings::new(&map), Clusters::default());
        let [in_the_gap, by_the_wall] = map.boxes[..] else { panic!() };
        let above_it = map.step(by_the_wall, 0);
        clusters.find(&around, [].into_iter());
        assert_eq!([in_the_gap, by_the_wall, above_it].map(|spot| clusters.barred_with(&around, spot)), [1, 0, 0]);
        clusters.find(&around, map.boxes.iter().copied());
        assert_eq!((clusters.barred, clusters.barred_with(&around, above_it)), (1, 2));
    }
}
