//! Large tiles that are out of order lose a game thousands of moves later, which is further than training looks. So it
//! counts them as a small danger of their own.

use crate::twenty48::bitboard::Bitboard;

const CORNERS: u16 = 0b1001_0000_0000_1001;
/// From 1024 up.
const LARGE: u64 = 10;
const LARGEST_COUNTED: usize = 3;

/// Whether the largest tile is in a corner, and the next two values each lie beside the one before.
pub fn is_in_order(board: Bitboard) -> bool {
    let mut cells_of_rank = [0_u16; 16];
    (0..16).for_each(|cell| cells_of_rank[(board.0 >> (4 * cell) & 15) as usize] |= 1 << cell);
    let mut allowed = CORNERS;
    cells_of_rank[LARGE as usize..].iter().rev().filter(|&&cells| cells != 0).take(LARGEST_COUNTED).all(|&cells| {
        let beside = cells << 4 | cells >> 4 | (cells & 0x7777) << 1 | (cells & 0xEEEE) >> 1;
        cells & std::mem::replace(&mut allowed, beside) != 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_tiles_form_a_chain_from_a_corner() {
        let boards = [0x0000_0090_0000_0000, 0x0000_0000_A974_BCDE, 0x0000_0000_00C0_00DE];
        assert_eq!(boards.map(|board| is_in_order(Bitboard(board))), [true; 3]);
        let boards = [0x0000_0000_A974_BCED, 0x0000_0000_000D_E000, 0x0000_0000_0000_CBDE];
        assert_eq!(boards.map(|board| is_in_order(Bitboard(board))), [false; 3]);
    }
}
