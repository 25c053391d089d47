//! The one source of chance. Its draws are part of the record format.

use crate::Cell;
use rand_core::RngCore;
use rand_pcg::Pcg32;

const STREAM: u64 = 54;

#[derive(Clone, Debug)]
pub(crate) struct Chance {
    generator: Pcg32,
    drawn: u64,
}

impl Chance {
    pub fn new(seed: u64) -> Self {
        Chance { generator: Pcg32::new(seed, STREAM), drawn: 0 }
    }

    /// A number below `bound`, from exactly one draw.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.drawn += 1;
        ((u64::from(self.generator.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// One of the cells whose `code` is 0. With none, nothing is drawn.
    /// Cells are looked at eight at a time, since this is much of a large board's replay.
    pub fn pick<T: Copy>(&mut self, cells: &[T], code: impl Fn(T) -> u8) -> Option<Cell> {
        // Plain loops, since the page's build for size leaves iterator adapters and `array::map` as calls.
        let (whole, rest) = cells.as_chunks::<8>();
        let free_in = |&[a, b, c, d, e, f, g, h]: &[T; 8]| {
            zero_bytes(u64::from_le_bytes([code(a), code(b), code(c), code(d), code(e), code(f), code(g), code(h)]))
        };
        let last = zero_bytes(rest.iter().rev().fold(u64::MAX, |word, &cell| word << 8 | u64::from(code(cell))));
        let mut count = last.count_ones();
        for eight in whole {
            count += free_in(eight).count_ones();
        }
        let (mut left, mut group) = ((count > 0).then(|| self.below(count))?, 0);
        loop {
            let candidates = if group < whole.len() { free_in(&whole[group]) } else { last };
            if left < candidates.count_ones() {
                let from_drawn = (0..left).fold(candidates, |later, _| later & (later - 1));
                return Some(Cell(group as u16 * 8 + from_drawn.trailing_zeros() as u16 / 8));
            }
            (left, group) = (left - candidates.count_ones(), group + 1);
        }
    }

    /// Takes back the last `draws` draws.
    pub fn rewind(&mut self, draws: u64) {
        self.go_to(self.drawn.wrapping_sub(draws));
    }

    pub fn drawn(&self) -> u64 {
        self.drawn
    }

    /// Goes to where it stands after so many draws in all.
    pub fn go_to(&mut self, drawn: u64) {
        self.generator.advance(drawn.wrapping_sub(self.drawn));
        self.drawn = drawn;
    }
}

/// One bit for each byte that is 0.
#[inline(always)]
fn zero_bytes(word: u64) -> u64 {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    !(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_published_pcg32_sequence_and_rewinds() {
        let mut chance = Chance::new(42);
        assert_eq!([(); 3].map(|()| chance.generator.next_u32()), [0xa15c02b7, 0x7b47f409, 0xba1d3330]);
        chance.rewind(2);
        assert_eq!(chance.generator.next_u32(), 0x7b47f409);
    }
}
