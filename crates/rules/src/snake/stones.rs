//! Where a stone falls. It needs a ring of free cells, and that ring is a way round it, so no stone cuts a way off or
//! makes a dead end.

use super::{Content, Snake, pick_free};

/// How many cells straight ahead of the head stay clear.
const CLEAR_AHEAD: usize = 5;

impl Snake {
    pub(super) fn drop_stone(&mut self) {
        let mut sites = self.ringed_cells();
        let mut ahead = self.body[0].0;
        for _ in 0..CLEAR_AHEAD {
            ahead = self.setup.step(ahead, self.heading).unwrap_or(ahead);
            sites[ahead.index()] = Content::Obstacle;
        }
        if let Some(cell) = pick_free(&mut self.chance, &sites) {
            self.contents[cell.index()] = Content::Stone;
            self.stones.push(cell);
        }
    }

    /// The board, on which a cell stays free only if the eight around it are.
    fn ringed_cells(&self) -> Vec<Content> {
        let (cols, area) = (self.setup.grid.cols(), self.setup.grid.area());
        self.narrowed(&self.narrowed(&self.contents, 1, cols), cols, area)
    }

    /// Leaves a cell free only if those `stride` before and after it are, within its block of `span` cells.
    fn narrowed(&self, cells: &[Content], stride: usize, span: usize) -> Vec<Content> {
        let mut narrowed = cells.to_vec();
        for (block, narrowed) in cells.chunks(span).zip(narrowed.chunks_mut(span)) {
            let is_free = |at: usize| {
                let is_inside = (span..2 * span).contains(&at);
                if is_inside {
                    block[at - span] == Content::Free
                } else {
                    self.setup.wrap && block[at % span] == Content::Free
                }
            };
            for (at, cell) in (span..).zip(narrowed) {
                if !(is_free(at - stride) && is_free(at + stride)) {
                    *cell = Content::Obstacle;
                }
            }
        }
        narrowed
    }
}
