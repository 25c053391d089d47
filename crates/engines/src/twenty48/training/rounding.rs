//! Fits the weights into a small file. The less a weight has had to do, the more it is rounded.

use super::network::Network;
use crate::twenty48::weights::{ONE, write_file};

/// A first hint waits for this download.
const MAX_FILE_BYTES: usize = 1_600_000;

pub fn file(network: &Network) -> Vec<u8> {
    let (mut too_fine, mut coarse_enough) = (1.0_f32, 1024.0_f32);
    for _ in 0..9 {
        let between = (too_fine * coarse_enough).sqrt();
        *(if rounded(network, between).len() > MAX_FILE_BYTES { &mut too_fine } else { &mut coarse_enough }) = between;
    }
    rounded(network, coarse_enough)
}

fn rounded(network: &Network, coarseness: f32) -> Vec<u8> {
    write_file(network.weights.iter().zip(network.errors.iter()).map(|(weight, [_, use_made])| {
        let step = ((coarseness / use_made.sqrt()).min(ONE) as u32).next_power_of_two() as f32;
        // Zeros pack best, so rounding leans towards them.
        ((weight * ONE / step + 0.4 * weight.signum()).trunc() * step) as i16
    }))
}
