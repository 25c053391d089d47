//! Moves that have nothing to do with each other can be made in countless combinations. So the more often a move has been
//! made in like circumstances, the longer it waits for those that have not. This is a form of novelty search.

use super::agenda::Entry;
use super::map::scramble;
use rustc_hash::FxHashMap;

pub(super) struct Wear<'a> {
    /// By a digest of the move and its circumstances. Two that share one only wait longer.
    uses: FxHashMap<u64, u32>,
    /// For each spot, the set of spots whose boxes count as circumstances of a move from there. Or empty, for none.
    nearby: &'a [u64],
}

impl<'a> Wear<'a> {
    pub fn new(nearby: &'a [u64]) -> Self {
        Wear { uses: FxHashMap::default(), nearby }
    }

    pub fn bytes(&self) -> usize {
        17 * self.uses.capacity()
    }

    /// It grows by one each time that the uses double.
    #[inline]
    pub fn of(&self, cell: u32, boxes: &[u64], entry: &Entry) -> u8 {
        self.uses.get(&self.digest(cell, boxes, entry)).map_or(0, |uses| (uses + 1).ilog2() as u8)
    }

    pub fn add_use(&mut self, cell: u32, boxes: &[u64], entry: &Entry) {
        *self.uses.entry(self.digest(cell, boxes, entry)).or_default() += 1;
    }

    #[inline]
    fn digest(&self, cell: u32, boxes: &[u64], entry: &Entry) -> u64 {
        let nearby = self.nearby.get(entry.from as usize * boxes.len()..).unwrap_or_default();
        let place = boxes.iter().zip(nearby).fold(scramble(entry.player.into()), |sum, (a, b)| scramble(sum ^ a & b));
        place ^ u64::from(cell) << 32 ^ u64::from(entry.from) << 16 ^ u64::from(entry.to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_new_again_in_another_cell_or_among_other_neighbours() {
        let entry = Entry { rank: 0, parent: 0, from: 1, to: 2, player: 1, wear: 0 };
        let mut wear = Wear::new(&[0, 0b1110]);
        let after_each_use = [(); 7].map(|()| {
            wear.add_use(5, &[0b00010], &entry);
            wear.of(5, &[0b00010], &entry)
        });
        assert_eq!(after_each_use, [1, 1, 2, 2, 2, 2, 3]);
        let [far_box, near_box] = [0b10010, 0b01010].map(|boxes| wear.of(5, &[boxes], &entry));
        assert_eq!((far_box, near_box, wear.of(6, &[0b00010], &entry)), (3, 0, 0));
    }
}
