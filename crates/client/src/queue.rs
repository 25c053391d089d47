//! The batches that storage has yet to take, and which of them goes next.

use crate::rows::Batch;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Ready,
    Writing,
    Failed,
}

/// Oldest first. A batch waits only for earlier ones that touch the same rows, so one that fails holds up no other.
#[derive(Default)]
pub struct Queue(Vec<(Rc<Batch>, State)>);

impl Queue {
    pub fn push(&mut self, batch: Batch) {
        match self.0.iter_mut().rfind(|(earlier, _)| earlier.overlaps(&batch)) {
            Some((earlier, state)) if *state != State::Writing && earlier.leads_to(&batch) => {
                Rc::make_mut(earlier).absorb(&batch);
            }
            _ => self.push_apart(batch),
        }
    }

    /// Adds a batch without joining it to an earlier one.
    pub fn push_apart(&mut self, batch: Batch) {
        self.0.push((Rc::new(batch), State::Ready));
    }

    pub fn batches(&self) -> Vec<Rc<Batch>> {
        self.0.iter().map(|(batch, _)| batch.clone()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn retry_failed(&mut self) {
        self.0.iter_mut().filter(|(_, state)| *state == State::Failed).for_each(|(_, state)| *state = State::Ready);
    }

    /// The next batch to write. [`fail`](Self::fail) or [`finish`](Self::finish) must follow.
    pub fn begin(&mut self) -> Option<Rc<Batch>> {
        let is_free = |at: usize| self.0[..at].iter().all(|(earlier, _)| !earlier.overlaps(&self.0[at].0));
        let at = (0..self.0.len()).find(|&at| self.0[at].1 == State::Ready && is_free(at))?;
        self.0[at].1 = State::Writing;
        Some(self.0[at].0.clone())
    }

    pub fn fail(&mut self) {
        self.0.iter_mut().filter(|(_, state)| *state == State::Writing).for_each(|(_, state)| *state = State::Failed);
    }

    pub fn finish(&mut self) {
        self.0.retain(|(_, state)| *state != State::Writing);
    }

    /// Takes out the batches that build on one whose guard failed, and gives them all as one.
    pub fn take_chain(&mut self, mut refused: Batch) -> Batch {
        self.0.retain(|(later, _)| {
            let follows = refused.leads_to(later);
            if follows {
                refused.absorb(later);
            }
            !follows
        });
        refused
    }
}
