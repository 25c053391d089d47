//! Which weights a 4×4 board calls up.
//!
//! Four shapes of six cells are laid on the board in all eight ways. Each is read twice: once with all tiles from 256 up
//! alike, and once with all below 16 alike and all from 16384 up. So what is learnt at one stage of a game holds at the
//! others, and the tables are far smaller than 16⁶.

use super::bitboard::Bitboard;

/// The lowest and the highest rank that a reading tells apart.
const SMALL: (u64, u64) = (0, 8);
const LARGE: (u64, u64) = (3, 14);
const SHAPES: usize = 4;

const fn table_length((low, high): (u64, u64)) -> usize {
    (high - low + 1).pow(6) as usize
}

pub const WEIGHT_COUNT: usize = SHAPES * (table_length(SMALL) + table_length(LARGE));
/// How many weights add up to a board's value.
pub const TERMS: usize = 2 * SHAPES * 8;

/// One of something for every weight.
pub type PerWeight<T> = Box<[T; WEIGHT_COUNT]>;

pub fn per_weight<T: Clone + Default>() -> PerWeight<T> {
    vec![T::default(); WEIGHT_COUNT].try_into().unwrap_or_else(|_| unreachable!("the length is WEIGHT_COUNT"))
}

const NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;

/// Calls `visit` with the number of each of a board's terms and the place of its weight.
#[inline(always)]
pub fn for_each_term(board: Bitboard, mut visit: impl FnMut(usize, usize)) {
    let mut read = |ranks: (u64, u64), first_term: usize, first_weight: usize| {
        for (way, digits) in digits(board, ranks).symmetries().into_iter().enumerate() {
            for (shape, entry) in shapes(digits, ranks.1 - ranks.0 + 1).into_iter().enumerate() {
                visit(first_term + shape * 8 + way, first_weight + shape * table_length(ranks) + entry as usize);
            }
        }
    };
    read(SMALL, 0, 0);
    read(LARGE, TERMS / 2, SHAPES * table_length(SMALL));
}

/// The board with 8192 in place of each larger tile.
pub fn up_to_8192(board: Bitboard) -> Bitboard {
    digits(board, (0, LARGE.1 - 1))
}

/// The weight that stands for this one on a board [up to 8192](up_to_8192).
pub fn place_up_to_8192(place: usize) -> usize {
    let Some(large) = place.checked_sub(SHAPES * table_length(SMALL)) else { return place };
    let base = (LARGE.1 - LARGE.0 + 1) as usize;
    let units = (0..6).map(|digit| base.pow(digit));
    place - units.filter(|unit| large / unit % base == base - 1).sum::<usize>()
}

/// Each cell's rank, held between the two and counted from the lower.
#[inline(always)]
fn digits(board: Bitboard, (low, high): (u64, u64)) -> Bitboard {
    const EACH: u64 = 0x0101_0101_0101_0101;
    // With a byte for each rank, its fifth bit shows whether a subtraction went below zero.
    let above = |ranks: u64, floor: u64| {
        let raised = ranks + EACH * (16 - floor);
        raised & ((raised >> 4 & EACH) * 15)
    };
    let between = |ranks: u64| above(ranks, low) - above(ranks, high);
    Bitboard(between(board.0 & NIBBLES) | between(board.0 >> 4 & NIBBLES) << 4)
}

/// The six digits under each shape, as a number: a row with two cells of the next, and a block of two rows by three,
/// each at the edge and one row in.
#[inline(always)]
fn shapes(digits: u64, base: u64) -> [u64; SHAPES] {
    const BYTES: u64 = 0x00FF_00FF_00FF_00FF;
    let pairs = (digits & NIBBLES) + (digits >> 4 & NIBBLES) * base;
    let twos = pairs & BYTES;
    let threes = twos + (digits >> 8 & 0x000F_000F_000F_000F) * base.pow(2);
    let fours = twos + (pairs >> 8 & BYTES) * base.pow(2);
    let row = |rows: u64, row: u32| rows >> (16 * row) & 0xFFFF;
    // The inner cells change most often, so they are the low digits and share a cache line.
    [
        row(fours, 0) * base.pow(2) + row(twos, 1),
        row(fours, 1) * base.pow(2) + row(twos, 2),
        row(threes, 0) * base.pow(3) + row(threes, 1),
        row(threes, 1) * base.pow(3) + row(threes, 2),
    ]
}

/// The chance of survival that a sum of weights stands for: a logistic curve, in arithmetic that is the same everywhere.
/// Dangers multiply, so on this scale they add up. Weights that were never trained leave the chance low.
#[inline(always)]
pub fn survival(sum: f32) -> f32 {
    let mut odds_against = 1.0 - (sum - 2.0).clamp(-16.0, 16.0) / 64.0;
    (0..6).for_each(|_| odds_against *= odds_against);
    1.0 / (1.0 + odds_against)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reading_holds_each_rank_within_its_range() {
        let every_rank = Bitboard(0xFEDC_BA98_7654_3210);
        assert_eq!(digits(every_rank, SMALL), Bitboard(0x8888_8888_7654_3210));
        assert_eq!(digits(every_rank, LARGE), Bitboard(0xBBA9_8765_4321_0000));
    }

    #[test]
    fn the_highest_board_calls_up_the_last_weight() {
        let mut last = 0;
        for_each_term(Bitboard(u64::MAX), |_, place| last = last.max(place));
        assert_eq!(last, WEIGHT_COUNT - 1);
    }
}
