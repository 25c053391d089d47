//! The one source of chance. Its draws are part of the record format.

use crate::Cell;
use rand_core::RngCore;
use rand_pcg::Pcg32;

const STREAM: u64 = 54;

#[derive(Clone, Debug)]
pub(crate) struct Chance(Pcg32);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Chance(Pcg32::new(seed, STREAM))
    }

    /// A number below `bound`, from exactly one draw.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// One of the cells that hold `wanted`. With none, nothing is drawn.
    pub fn pick<T: PartialEq>(&mut self, cells: &[T], wanted: T) -> Option<Cell> {
        let count = cells.iter().map(|cell| u32::from(*cell == wanted)).sum();
        let drawn = (count > 0).then(|| self.below(count))?;
        let mut seen = 0;
        let index = cells.iter().position(|cell| {
            seen += u32::from(*cell == wanted);
            seen > drawn
        });
        index.map(|index| Cell(index as u16))
    }

    /// Takes back the last `draws` draws.
    pub fn rewind(&mut self, draws: u64) {
        self.0.advance(draws.wrapping_neg());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_published_pcg32_sequence_and_rewinds() {
        let mut chance = Chance::new(42);
        assert_eq!([(); 3].map(|()| chance.0.next_u32()), [0xa15c02b7, 0x7b47f409, 0xba1d3330]);
        chance.rewind(2);
        assert_eq!(chance.0.next_u32(), 0x7b47f409);
    }
}
