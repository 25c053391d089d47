//! Expectimax to a given depth, over any kind of board.

/// The rules and the rating of one kind of board.
pub trait Model: Sync {
    type Board: Copy + Send + Sync;

    /// The board after each direction's slide, or `None` where that changes nothing.
    fn slides(&self, board: &Self::Board) -> [Option<Self::Board>; 4];
    /// Visits what can follow a slide, or a sample of it, with a weight and the depth left to search it.
    fn spawns(&self, slid: &Self::Board, depth: u8, visit: impl FnMut(Self::Board, f32, u8));
    /// How good a board is that has just slid: above 0, and about 1 at best.
    fn rate(&self, slid: &Self::Board) -> f32;
    /// A move that rates this far below the best is not worth a deeper look.
    fn margin(best: f32) -> f32;
    /// The share of the budget that a position deserves whose best move rates so.
    fn effort(_best: f32) -> f32 {
        1.0
    }
    /// What a player is shown for a move of this value.
    fn outlook(value: f32) -> f32 {
        value
    }
    fn key(board: &Self::Board) -> u64;
}

const TABLE_BITS: u32 = 16;
const NODES_BETWEEN_CHECKS: u64 = 512;

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    value: f32,
    /// The search that wrote it, above the depth.
    stamp: u32,
}

/// The transposition table: the values of slid boards. An entry serves only its own depth in its own search, so advice
/// never depends on what was asked before.
pub struct Table {
    entries: Box<[Entry]>,
    search: u32,
}

impl Table {
    pub fn new() -> Self {
        Table { entries: vec![Entry::default(); 1 << TABLE_BITS].into(), search: 0 }
    }

    pub fn forget(&mut self) {
        self.search = self.search.wrapping_add(1 << u8::BITS);
        if self.search == 0 {
            self.entries.fill(Entry::default());
        }
    }
}

pub struct Search<'a, M> {
    model: &'a M,
    table: &'a mut Table,
    go_on: &'a (dyn Fn() -> bool + Sync),
    limit: u64,
    next_check: u64,
    /// How many slid boards were looked at.
    pub nodes: u64,
    /// The budget ran out, and values since then mean nothing.
    pub stopped: bool,
}

impl<'a, M: Model> Search<'a, M> {
    pub fn new(model: &'a M, table: &'a mut Table, limit: u64, go_on: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Search { model, table, go_on, limit, next_check: limit.min(NODES_BETWEEN_CHECKS), nodes: 0, stopped: false }
    }

    /// The value of the best move, looking `depth` moves past it; 0 if the game is lost.
    pub fn best_move(&mut self, board: &M::Board, depth: u8) -> f32 {
        let slides = self.model.slides(board);
        let (mut ratings, mut top) = ([0.0; 4], 0.0);
        for (slid, rating) in slides.iter().zip(&mut ratings) {
            if let Some(slid) = slid {
                *rating = self.remembered(slid, 0, |search| search.model.rate(slid));
                top = if *rating > top { *rating } else { top };
            }
        }
        if depth == 0 {
            return top;
        }
        let (floor, mut best) = (top - M::margin(top), 0.0f32);
        for (slid, rating) in slides.iter().zip(ratings) {
            if let Some(slid) = slid.as_ref().filter(|_| rating >= floor) {
                best = best.max(self.remembered(slid, depth, |search| search.expected(slid, depth)));
            }
        }
        best
    }

    fn expected(&mut self, slid: &M::Board, depth: u8) -> f32 {
        if self.nodes >= self.next_check {
            self.stopped |= self.nodes >= self.limit || !(self.go_on)();
            self.next_check = self.limit.min(self.nodes + NODES_BETWEEN_CHECKS);
        }
        if self.stopped {
            return 0.0;
        }
        let (model, mut sum, mut weights) = (self.model, 0.0, 0.0);
        model.spawns(slid, depth, |board, weight, depth| {
            sum += weight * self.best_move(&board, depth);
            weights += weight;
        });
        sum / weights
    }

    #[inline(always)]
    fn remembered(&mut self, slid: &M::Board, depth: u8, work_out: impl FnOnce(&mut Self) -> f32) -> f32 {
        self.nodes += 1;
        let (key, stamp) = (M::key(slid), self.table.search | u32::from(depth));
        let hash = (key ^ key >> 29).wrapping_add(depth.into()).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let place = (hash >> (u64::BITS - TABLE_BITS)) as usize;
        let entry = self.table.entries[place];
        if (entry.key, entry.stamp) == (key, stamp) {
            return entry.value;
        }
        let value = work_out(self);
        self.table.entries[place] = Entry { key, value, stamp };
        value
    }
}
