//! A 4×4 board in 64 bits: a cell is four bits, holding its tile's rank or 0.

/// The highest rank that fits in a cell.
pub const TOP_RANK: u8 = 15;

const LOW_BITS: u64 = 0x1111_1111_1111_1111;
const LOW_NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;
const LOW_BYTES: u64 = 0x00FF_00FF_00FF_00FF;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// A rank 1 in each empty cell, one cell at a time. Times a rank, each is a tile to add.
    pub fn gaps(self) -> impl ExactSizeIterator<Item = u64> {
        let pairs = self.0 | self.0 >> 2;
        let mut gaps = !(pairs | pairs >> 1) & LOW_BITS;
        (0..gaps.count_ones()).map(move |_| {
            let gap = gaps & gaps.wrapping_neg();
            gaps ^= gap;
            gap
        })
    }

    pub fn sum_of_tiles(self) -> u32 {
        (0..16).map(|cell| 1 << (self.0 >> (4 * cell) & 15) & !1).sum()
    }

    pub fn transposed(self) -> Self {
        let swap = |bits: u64, mask: u64, distance: u32| {
            let differing = (bits ^ bits >> distance) & mask;
            bits ^ differing ^ differing << distance
        };
        Bitboard(swap(swap(self.0, 0x0000_F0F0_0000_F0F0, 12), 0x0000_0000_FF00_FF00, 24))
    }

    /// The board in each of its eight rotations and reflections.
    pub fn symmetries(self) -> [u64; 8] {
        let four = |bits: u64| {
            let swapped = (bits & LOW_NIBBLES) << 4 | bits >> 4 & LOW_NIBBLES;
            let mirrored = (swapped & LOW_BYTES) << 8 | swapped >> 8 & LOW_BYTES;
            let flipped = ((bits & LOW_BYTES) << 8 | bits >> 8 & LOW_BYTES).swap_bytes();
            [bits, mirrored, flipped, swapped.swap_bytes()]
        };
        let ([a, b, c, d], [e, f, g, h]) = (four(self.0), four(self.transposed().0));
        [a, b, c, d, e, f, g, h]
    }
}

/// What each of the 65,536 rows becomes.
struct RowTable(Box<[u16; 1 << 16]>);

impl RowTable {
    fn new(change: impl Fn(&mut [u8; 4])) -> Self {
        let mut table = Box::new([0; 1 << 16]);
        for (row, entry) in table.iter_mut().enumerate() {
            let mut ranks = [0, 4, 8, 12].map(|shift| (row >> shift & 15) as u8);
            change(&mut ranks);
            *entry = ranks.iter().rev().fold(0, |row, &rank| row << 4 | u16::from(rank.min(TOP_RANK)));
        }
        RowTable(table)
    }

    fn apply(&self, board: Bitboard) -> Bitboard {
        let row = |shift: u32| u64::from(self.0[usize::from((board.0 >> shift) as u16)]) << shift;
        Bitboard(row(0) | row(16) | row(32) | row(48))
    }
}

/// Slides boards by looking up their rows.
pub struct Slider {
    left: RowTable,
    right: RowTable,
}

impl Slider {
    pub fn new() -> Self {
        let left = |ranks: &mut [u8; 4]| super::line::slide(ranks);
        let right = |ranks: &mut [u8; 4]| {
            ranks.reverse();
            left(ranks);
            ranks.reverse();
        };
        Slider { left: RowTable::new(left), right: RowTable::new(right) }
    }

    /// The board after each direction's slide, or `None` where that changes nothing.
    #[inline]
    pub fn slides(&self, board: Bitboard) -> [Option<Bitboard>; 4] {
        let columns = board.transposed();
        let (up, down) = (self.left.apply(columns).transposed(), self.right.apply(columns).transposed());
        [up, down, self.left.apply(board), self.right.apply(board)].map(|slid| (slid != board).then_some(slid))
    }
}
