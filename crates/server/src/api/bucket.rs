//! An allowance that comes back with time.

use std::time::{Duration, Instant};

use super::problem::{Answer, Problem};

pub struct Rate {
    pub at_once: u32,
    pub then_every: Duration,
    pub what: &'static str,
}

/// When all that was spent will have come back. Unlike the buckets in `limits`, it can be asked without spending.
#[derive(Clone, Copy)]
pub struct Bucket(pub Instant);

impl Bucket {
    pub fn after_spending(self, rate: &Rate, units: u32, now: Instant) -> Answer<Bucket> {
        let full_at = self.0.max(now) + rate.then_every * units;
        match (full_at - now).saturating_sub(rate.then_every * rate.at_once) {
            Duration::ZERO => Ok(Bucket(full_at)),
            wait => Err(Problem::too_many(rate.what, wait)),
        }
    }

    pub fn spend(&mut self, rate: &Rate, units: u32) -> Answer<()> {
        self.after_spending(rate, units, Instant::now()).map(|after| *self = after)
    }
}

impl Default for Bucket {
    fn default() -> Self {
        Bucket(Instant::now())
    }
}
