//! The weights while they are learnt: TD(λ) on boards that have just slid, with temporal coherence setting each one's rate.

use crate::twenty48::bitboard::Bitboard;
use crate::twenty48::tuples::{PerWeight, TERMS, for_each_term, per_weight, place_up_to_8192, survival};

const LAMBDA: f32 = 0.5;
/// Errors are measured against the danger, but no danger counts as less than this.
const LEAST_SPREAD: f32 = 0.005;

/// The places of a board's weights.
pub type Terms = [u32; TERMS];

#[inline(always)]
pub fn terms(board: Bitboard) -> Terms {
    let mut terms = [0; TERMS];
    for_each_term(board, |term, place| terms[term] = place as u32);
    terms
}

/// A board of a game that is learnt from.
pub struct Seen {
    pub terms: Terms,
    /// The chance of losing here that play does not show.
    pub danger: f32,
}

pub struct Network {
    pub weights: PerWeight<f32>,
    /// For each weight, the sum of its errors and the sum of their sizes.
    pub errors: PerWeight<[f32; 2]>,
}

impl Network {
    pub fn new() -> Self {
        Network { weights: per_weight(), errors: per_weight() }
    }

    #[inline(always)]
    pub fn sum(&self, terms: &Terms) -> f32 {
        // Several sums, so that no addition waits for the one before.
        let mut sums = [0.0; 8];
        for eight in terms.as_chunks::<8>().0 {
            (0..8).for_each(|lane| sums[lane] += self.weights[eight[lane] as usize]);
        }
        ((sums[0] + sums[4]) + (sums[1] + sums[5])) + ((sums[2] + sums[6]) + (sums[3] + sums[7]))
    }

    /// Learns from a stretch of a game. A rating looks about `horizon` moves ahead.
    pub fn learn(&mut self, boards: &[Seen], is_lost: bool, horizon: f32, rate: f32) {
        let a_move_earlier = |chance: f32| chance + (1.0 - chance) / horizon;
        let (mut target, boards) = match boards.split_last() {
            Some((last, earlier)) if !is_lost => (a_move_earlier(survival(self.sum(&last.terms))), earlier),
            _ => (0.0, boards),
        };
        for Seen { terms, danger } in boards.iter().rev() {
            target *= 1.0 - danger;
            let mut sum = self.sum(terms);
            let chance = survival(sum);
            let error = (target - chance) / (chance * (1.0 - chance) + LEAST_SPREAD);
            let step = error * rate / TERMS as f32;
            for &place in terms {
                let [errors, sizes] = &mut self.errors[place as usize];
                let change = (errors.abs() + 1e-12) / (*sizes + 1e-12) * step;
                (*errors, *sizes) = (*errors + error, *sizes + error.abs());
                self.weights[place as usize] += change;
                sum += change;
            }
            target = a_move_earlier(LAMBDA * target + (1.0 - LAMBDA) * survival(sum));
        }
    }

    /// Starts each weight that has not been used, since it needs a tile above 8192, from the one that stood for it.
    pub fn tell_top_tiles_apart(&mut self) {
        for place in (0..self.weights.len()).rev() {
            let model = place_up_to_8192(place);
            self.weights[place] = self.weights[model];
            self.errors[place] = [0.0, (self.errors[model][1] / 64.0).min(if model == place { f32::MAX } else { 1.0 })];
        }
    }

    /// Old errors fade, so that a weight can follow play as it improves.
    pub fn fade(&mut self, kept: f32) {
        for errors in self.errors.iter_mut().filter(|errors| errors[1] > 1e-6) {
            *errors = errors.map(|sum| sum * kept);
        }
    }
}
