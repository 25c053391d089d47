//! Sets a player's moves against the coach's advice.

use super::coach::Advice;
use gezi_rules::Direction;

/// What the coach makes of one move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The coach's move, which is the player's if that is as good.
    pub best: Direction,
    /// How the game stood before the move: from 0, lost, to 1, safe.
    pub outlook: f32,
    /// How much of that outlook the move gave away.
    pub loss: f32,
}

/// The verdicts on a game's moves.
#[derive(Clone, Debug, Default)]
pub struct Review {
    moves: Vec<Verdict>,
    /// What the worst move would have given away, summed over the game.
    at_stake: f64,
}

impl Review {
    /// A review of no moves yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Judges the next move, by the advice for the position before it.
    pub fn push(&mut self, advice: &Advice, played: Direction) {
        let after = |direction: Direction| advice.outlook[direction as usize].unwrap_or(0.0);
        let (outlook, loss) = (after(advice.best), (after(advice.best) - after(played)).max(0.0));
        let worst = advice.outlook.into_iter().flatten().fold(after(played), f32::min);
        self.at_stake += f64::from(outlook - worst);
        self.moves.push(Verdict { best: if loss > 0.0 { advice.best } else { played }, outlook, loss });
    }

    /// Adds a move that the player did not choose. It has no loss, and counts for nothing.
    pub fn pass(&mut self, advice: &Advice, played: Direction) {
        let outlook = advice.outlook[advice.best as usize].unwrap_or(0.0);
        self.moves.push(Verdict { best: played, outlook, loss: 0.0 });
    }

    /// The place in [`moves`](Self::moves) at which a sound position first went wrong, if a mistake was the cause.
    pub fn turning_point(&self) -> Option<usize> {
        super::turning::turning_point(&self.moves)
    }

    /// The verdicts, in order.
    pub fn moves(&self) -> &[Verdict] {
        &self.moves
    }

    /// The share of what was at stake that the player kept: 1 for always the best move, 0 for always the worst.
    /// `None` if no move made a difference.
    pub fn accuracy(&self) -> Option<f32> {
        let lost: f64 = self.moves.iter().map(|verdict| f64::from(verdict.loss)).sum();
        (self.at_stake > 0.0).then(|| (1.0 - lost / self.at_stake).clamp(0.0, 1.0) as f32)
    }

    /// The places in [`moves`](Self::moves) of up to `count` that gave the most away, the worst first.
    pub fn costliest(&self, count: usize) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.moves.len()).filter(|&place| self.moves[place].loss > 0.0).collect();
        places.sort_by(|&a, &b| self.moves[b].loss.total_cmp(&self.moves[a].loss));
        places.truncate(count);
        places
    }
}
