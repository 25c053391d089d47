//! Searches one move deeper at a time, while the budget lasts.

use super::coach::Advice;
use super::search::{Model, Search, Table};
use gezi_rules::Direction;

const MAX_DEPTH: u8 = 16;
/// A move that leads at this depth by more than the margin is clear, and the rest of the budget is saved.
const CLEAR_DEPTH: u8 = 2;
/// Less work than this does not pay for starting a thread.
const NODES_WORTH_A_THREAD: u64 = 10_000;

/// A board that can follow one of the moves being compared.
struct Branch<B> {
    direction: usize,
    board: B,
    weight: f32,
    depth: u8,
}

pub struct Deepening<'a, M> {
    pub model: &'a M,
    /// One for each thread.
    pub tables: &'a mut [Table],
    pub budget: u64,
    pub go_on: &'a (dyn Fn() -> bool + Sync),
}

impl<M: Model> Deepening<'_, M> {
    pub fn advise(mut self, board: &M::Board) -> Option<Advice> {
        self.tables.iter_mut().for_each(Table::forget);
        let slides = self.model.slides(board);
        let mut values = slides.map(|slid| slid.map(|slid| self.model.rate(&slid)));
        let (mut best, mut top) = leader(&values)?;
        let mut open = slides;
        let (mut nodes, mut forecast, mut last_cost) = (slides.iter().flatten().count() as u64, 0, 8);
        for depth in 1..=MAX_DEPTH {
            let (deeper, cost) = self.compare(&open, depth, self.budget.saturating_sub(nodes), forecast);
            nodes += cost;
            let Some((deeper, (new_best, new_top))) = deeper.and_then(|deeper| Some((deeper, leader(&deeper)?))) else {
                break;
            };
            // A move that was dropped stays as far behind as it was.
            for (value, deeper) in values.iter_mut().zip(deeper) {
                *value = deeper.or(value.map(|value| value / top.max(f32::MIN_POSITIVE) * new_top));
            }
            (best, top) = (new_best, new_top);
            let compared = open.iter().flatten().count() as u64;
            for (slid, value) in open.iter_mut().zip(values) {
                slid.take_if(|_| value < Some(top - M::margin(top)));
            }
            let left = open.iter().flatten().count() as u64;
            forecast = cost * left / compared * (cost / last_cost).clamp(2, 6);
            last_cost = cost.max(1);
            if (left == 1 && depth >= CLEAR_DEPTH) || (nodes + forecast) as f32 > self.budget as f32 * M::effort(top) {
                break;
            }
        }
        let outlook = values.map(|value| value.map(|value| M::outlook(value / top.max(1.0))));
        Some(Advice { best: Direction::ALL[best], outlook, nodes })
    }

    /// The value of each slid board at a depth, unless the search was stopped, and the nodes that it took.
    fn compare(
        &mut self,
        slides: &[Option<M::Board>; 4],
        depth: u8,
        limit: u64,
        forecast: u64,
    ) -> (Option<[Option<f32>; 4]>, u64) {
        let (mut branches, mut weights) = (Vec::new(), [0.0; 4]);
        for (direction, slid) in slides.iter().enumerate() {
            let Some(slid) = slid else { continue };
            self.model.spawns(slid, depth, |board, weight, depth| {
                branches.push(Branch { direction, board, weight, depth });
                weights[direction] += weight;
            });
        }
        let threads = self.tables.len().min(1 + (forecast / NODES_WORTH_A_THREAD) as usize);
        // Each thread has a fixed share, so that the same budget gives the same advice.
        let (model, go_on, branches) = (self.model, self.go_on, &branches);
        let share = move |thread: usize, table: &mut Table| {
            let (mut search, mut sums) = (Search::new(model, table, limit / threads as u64, go_on), [0.0; 4]);
            for branch in branches.iter().skip(thread).step_by(threads) {
                sums[branch.direction] += branch.weight * search.best_move(&branch.board, branch.depth);
            }
            (sums, search.nodes, search.stopped)
        };
        let (mine, others) = self.tables[..threads].split_at_mut(1);
        let shares = if others.is_empty() {
            vec![share(0, &mut mine[0])]
        } else {
            std::thread::scope(|scope| {
                let start = |(thread, table)| scope.spawn(move || share(thread, table));
                let others: Vec<_> = (1..).zip(others).map(start).collect();
                let mine = share(0, &mut mine[0]);
                let finished = others.into_iter().map(|other| other.join().unwrap_or(([0.0; 4], 0, true)));
                finished.chain([mine]).collect()
            })
        };
        let value = |direction: usize| shares.iter().map(|share| share.0[direction]).sum::<f32>() / weights[direction];
        let values = std::array::from_fn(|direction| slides[direction].map(|_| value(direction)));
        (shares.iter().all(|share| !share.2).then_some(values), shares.iter().map(|share| share.1).sum())
    }
}

fn leader(values: &[Option<f32>; 4]) -> Option<(usize, f32)> {
    (0..4).filter_map(|direction| Some((direction, values[direction]?))).max_by(|a, b| a.1.total_cmp(&b.1))
}
