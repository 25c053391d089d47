//! Turns a time for each move into budgets of nodes.

use std::time::Duration;

/// A move may spend this share of the time that earlier ones saved, and at most so many moves' time is saved up.
const SHARE: f64 = 0.01;
const MOST_SAVED: f64 = 2000.0;
/// How much of the measured speed is kept at each move.
const MEMORY: f64 = 0.98;

/// Keeps the mean time of a move at a target, or under it. Time that calm stretches of a game leave over goes to
/// its dangerous ones.
#[derive(Clone, Debug)]
pub struct Pace {
    target: f64,
    saved: f64,
    recent_nodes: f64,
    recent_seconds: f64,
}

impl Pace {
    /// A pace of `target` a move.
    pub fn new(target: Duration) -> Self {
        // A slow guess at the speed, which the first moves correct.
        Pace { target: target.as_secs_f64(), saved: 0.0, recent_nodes: 10.0, recent_seconds: 1e-5 }
    }

    /// The budget for the next move.
    pub fn nodes(&self) -> u64 {
        ((self.target + self.saved * SHARE) * self.recent_nodes / self.recent_seconds) as u64
    }

    /// Takes note of what a move cost.
    pub fn spent(&mut self, nodes: u64, time: Duration) {
        self.saved = (self.saved + self.target - time.as_secs_f64()).min(self.target * MOST_SAVED);
        self.recent_nodes = self.recent_nodes * MEMORY + nodes as f64;
        self.recent_seconds = self.recent_seconds * MEMORY + time.as_secs_f64();
    }
}
