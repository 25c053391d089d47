//! Sets of the cells of a 12 × 9 board, a bit each. The border is never floor, so a shift cannot wrap around.

use gezi_rules::Direction;

pub(super) type Cells = u128;

pub(super) const COLS: u32 = 12;
pub(super) const ROWS: u32 = 9;

pub(super) fn at(row: u32, col: u32) -> Cells {
    1 << (row * COLS + col)
}

#[inline]
pub(super) fn shift(cells: Cells, way: Direction) -> Cells {
    match way {
        Direction::Up => cells >> COLS,
        Direction::Down => cells << COLS,
        Direction::Left => cells >> 1,
        Direction::Right => cells << 1,
    }
}

/// The cells and those that share a side with one.
#[inline]
pub(super) fn spread(cells: Cells) -> Cells {
    cells | cells << 1 | cells >> 1 | cells << COLS | cells >> COLS
}

/// The cells and those that share a side or a corner with one.
pub(super) fn surround(cells: Cells) -> Cells {
    let wide = cells | cells << 1 | cells >> 1;
    wide | wide << COLS | wide >> COLS
}

/// All of `free` that can be walked to from `reached`.
#[inline]
pub(super) fn flood(mut reached: Cells, free: Cells) -> Cells {
    loop {
        let wider = spread(spread(reached) & free) & free;
        if wider == reached {
            return reached;
        }
        reached = wider;
    }
}

#[inline]
pub(super) fn lowest(cells: Cells) -> Cells {
    cells & cells.wrapping_neg()
}

/// Each cell as a set of its own.
#[inline]
pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let cell = lowest(cells);
        cells ^= cell;
        (cell != 0).then_some(cell)
    })
}

/// One number for a position, wherever in `region` the player stands.
#[inline]
pub(super) fn key(boxes: Cells, region: Cells) -> u128 {
    boxes | u128::from(region.trailing_zeros()) << (COLS * ROWS)
}
