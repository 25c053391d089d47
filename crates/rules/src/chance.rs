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

    /// One of the candidates. With none, nothing is drawn.
    pub fn pick(&mut self, mut candidates: impl Iterator<Item = Cell> + Clone) -> Option<Cell> {
        match candidates.clone().count() {
            0 => None,
            count => candidates.nth(self.below(count as u32) as usize),
        }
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
