//! A whole walk or push is one action of the player's, and so one step to undo.

use std::ops::Range;

/// Each move stores them again, so only the latest are kept over a reload.
const MAX_STORED: usize = 200;

/// The runs of more than one step, in order.
#[derive(Default)]
pub struct Runs(Vec<Range<usize>>);

impl Runs {
    /// Reads what [`write`](Self::write) gave, as far as it is in order.
    pub fn read(text: &str) -> Runs {
        let (mut runs, mut numbers) = (Runs::default(), text.split(' '));
        let mut next = || numbers.next()?.parse::<u64>().ok();
        while let Some((start, end)) = next().zip(next()) {
            runs.add(start as usize..end as usize);
        }
        runs
    }

    /// Each run's start and end.
    pub fn write(&self) -> String {
        let mut text = String::new();
        for run in &self.0[self.0.len().saturating_sub(MAX_STORED)..] {
            text.extend([&(run.start as u64).to_string(), " ", &(run.end as u64).to_string(), " "]);
        }
        text
    }

    /// Notes steps that were just played. They replace whatever could be redone.
    pub fn add(&mut self, steps: Range<usize>) {
        self.0.truncate(self.first_after(steps.start));
        self.0.extend(Some(steps).filter(|run| run.len() > 1));
    }

    /// The run that holds a step, or the step alone.
    pub fn around(&self, step: usize) -> Range<usize> {
        self.0.get(self.first_after(step)).filter(|run| run.contains(&step)).cloned().unwrap_or(step..step + 1)
    }

    fn first_after(&self, cursor: usize) -> usize {
        self.0.partition_point(|run| run.end <= cursor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_runs_are_read_back_and_a_damaged_text_gives_single_steps() {
        let mut runs = Runs::default();
        (0..=MAX_STORED).for_each(|run| runs.add(4 * run..4 * run + 3));
        let read = Runs::read(&runs.write());
        assert_eq!([1, 5, 7, 802].map(|step| read.around(step)), [1..2, 4..7, 7..8, 800..803]);
        assert_eq!(["9 2", "0 x", "0"].map(|text| Runs::read(text).around(1)), [1..2, 1..2, 1..2]);
    }
}
