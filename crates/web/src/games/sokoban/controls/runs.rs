//! A whole walk or push is one action of the player's, and so one step to undo.

use std::ops::Range;

/// The runs of more than one step, in order.
#[derive(Default)]
pub struct Runs(Vec<Range<usize>>);

impl Runs {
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
