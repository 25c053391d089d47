//! The trained weights that rate a 4×4 board, and their file.
//!
//! The file is a zlib stream. In it stands each weight in turn, zigzag-coded, seven bits a byte, low bits first.

use super::bitboard::Bitboard;
use super::tuples::{PerWeight, WEIGHT_COUNT, for_each_term, per_weight, survival};
use std::sync::Arc;

/// The file of weights that comes with Gezi, for [`Weights::from_bytes`].
pub static WEIGHTS_FILE: &[u8] = include_bytes!("../../weights/twenty48.bin");

/// The sum of weights that stands for 1 on the scale of [`survival`].
pub(super) const ONE: f32 = 512.0;
const MAX_BYTES_A_WEIGHT: usize = 3;

/// What the coach has learnt about 4×4 boards. Clones share their 27 MiB of memory.
#[derive(Clone)]
pub struct Weights(Arc<PerWeight<i16>>);

/// The bytes are not a whole file of weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the coach's weights are damaged or cut short")]
#[non_exhaustive]
pub struct WeightsError;

impl Weights {
    /// Reads a file of weights.
    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(file, WEIGHT_COUNT * MAX_BYTES_A_WEIGHT);
        let mut bytes = bytes.map_err(|_| WeightsError)?.into_iter();
        let mut weights = per_weight();
        for weight in weights.iter_mut() {
            *weight = read_weight(&mut bytes).ok_or(WeightsError)?;
        }
        if bytes.next().is_some() { Err(WeightsError) } else { Ok(Weights(Arc::new(weights))) }
    }

    /// About the share of the next 640 moves that a quick player survives, from a board that has just slid.
    #[inline]
    pub(super) fn rate(&self, board: Bitboard) -> f32 {
        let (weights, mut sum) = (&**self.0, 0);
        for_each_term(board, |_, place| sum += i32::from(weights[place]));
        survival(sum as f32 / ONE)
    }
}

fn read_weight(bytes: &mut impl Iterator<Item = u8>) -> Option<i16> {
    let mut zigzag = 0;
    for index in 0..MAX_BYTES_A_WEIGHT {
        let byte = bytes.next()?;
        zigzag |= i32::from(byte & 127) << (7 * index);
        if byte < 128 {
            return (zigzag >> 1 ^ -(zigzag & 1)).try_into().ok();
        }
    }
    None
}

pub(super) fn write_file(weights: impl Iterator<Item = i16>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for weight in weights {
        let mut zigzag = (weight << 1 ^ weight >> 15) as u16;
        while zigzag >= 128 {
            bytes.push(zigzag as u8 | 128);
            zigzag >>= 7;
        }
        bytes.push(zigzag as u8);
    }
    miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 6)
}
