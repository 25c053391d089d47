//! A small level as one bit for each cell, row after row, so that all boxes or all floor can be moved at once.

use crate::sokoban::map::{Map, Spot, ones};
use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

#[derive(Clone, Copy, PartialEq)]
pub struct Bits<const WORDS: usize>(pub [u64; WORDS]);

macro_rules! word_by_word {
    ($($kind:ident $name:ident),*) => {$(
        impl<const WORDS: usize> $kind for Bits<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                Bits(from_fn(|word| self.0[word].$name(other.0[word])))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Bits(self.0.map(Not::not))
    }
}

impl<const WORDS: usize> Bits<WORDS> {
    pub const NONE: Self = Bits([0; WORDS]);

    #[inline(always)]
    pub fn only(bit: usize) -> Self {
        Bits(from_fn(|word| u64::from(word == bit / 64) << (bit % 64)))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn first(self) -> usize {
        let at = |word: usize| word * 64 + self.0[word].trailing_zeros() as usize;
        (0..WORDS).rev().fold(0, |first, word| if self.0[word] != 0 { at(word) } else { first })
    }

    pub fn each(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| ones(self.0[word]).map(move |bit| word * 64 + bit))
    }

    #[inline(always)]
    fn raised(self, by: u32) -> Self {
        Bits(from_fn(|word| self.0[word] << by | if word > 0 { self.0[word - 1] >> (64 - by) } else { 0 }))
    }

    #[inline(always)]
    fn lowered(self, by: u32) -> Self {
        Bits(from_fn(|word| self.0[word] >> by | self.0.get(word + 1).map_or(0, |next| next << (64 - by))))
    }
}

/// Where each spot of a map is among the bits. A column of wall parts the rows.
pub struct Layout {
    stride: u32,
    bit_of: Vec<usize>,
}

impl Layout {
    /// `None` for a level that is too wide.
    pub fn new(map: &Map) -> Option<Self> {
        let places = || map.bit_of[1..].iter().map(|&bit| (bit as usize / 64, bit as usize % 64));
        let (top, left) = (places().next()?.0, places().map(|place| place.1).min()?);
        let stride = places().map(|place| place.1).max()? - left + 2;
        let bits = places().map(|(row, col)| (row - top) * stride + col - left);
        (map.lanes_a_row == 1 && stride < 64).then(|| Layout { stride: stride as u32, bit_of: bits.collect() })
    }

    pub fn words(&self) -> usize {
        self.bit_of.last().map_or(0, |last| last / 64 + 1)
    }

    pub fn bits_of<const WORDS: usize>(&self, spots: impl IntoIterator<Item = Spot>) -> Bits<WORDS> {
        spots.into_iter().fold(Bits::NONE, |bits, spot| bits | Bits::only(self.bit_of[spot as usize - 1]))
    }

    pub fn spot_of(&self, bit: usize) -> Spot {
        self.bit_of.partition_point(|&earlier| earlier <= bit) as Spot
    }

    /// Every cell one step this way.
    #[inline(always)]
    pub fn moved<const WORDS: usize>(&self, bits: Bits<WORDS>, way: usize) -> Bits<WORDS> {
        match way {
            0 => bits.lowered(self.stride),
            1 => bits.raised(self.stride),
            2 => bits.lowered(1),
            _ => bits.raised(1),
        }
    }

    #[inline(always)]
    pub fn beside<const WORDS: usize>(&self, bits: Bits<WORDS>) -> Bits<WORDS> {
        self.moved(bits, 0) | self.moved(bits, 1) | self.moved(bits, 2) | self.moved(bits, 3)
    }

    /// The part of `free` that can be walked to from `start`.
    #[inline(always)]
    pub fn flood<const WORDS: usize>(&self, mut start: Bits<WORDS>, free: Bits<WORDS>) -> Bits<WORDS> {
        loop {
            let wider = (start | self.beside(start)) & free;
            // The carry of an addition runs to the end of a stretch of floor.
            let wider = wider | Bits(from_fn(|word| free.0[word].wrapping_add(wider.0[word]) ^ free.0[word])) & free;
            if wider == start {
                return start;
            }
            start = wider;
        }
    }
}
