//! The drafts that undo and redo bring back.

use super::Draft;

const UNDO_DEPTH: usize = 200;

pub struct History {
    earlier: Vec<Draft>,
    undone: Vec<Draft>,
}

impl History {
    /// The draft before the current one outlasts the page.
    pub fn new(before: Option<Draft>) -> History {
        History { earlier: before.into_iter().collect(), undone: Vec::new() }
    }

    /// What undo would bring back.
    pub fn before(&self) -> Option<&Draft> {
        self.earlier.last()
    }

    /// Keeps a draft that a change has replaced.
    pub fn push(&mut self, replaced: Draft) {
        if self.earlier.len() == UNDO_DEPTH {
            self.earlier.remove(0);
        }
        self.earlier.push(replaced);
        self.undone.clear();
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Says whether there was anything to undo.
    pub fn undo(&mut self, current: &mut Draft) -> bool {
        shift(&mut self.earlier, current, &mut self.undone)
    }

    /// Says whether there was anything to redo.
    pub fn redo(&mut self, current: &mut Draft) -> bool {
        shift(&mut self.undone, current, &mut self.earlier)
    }
}

fn shift(from: &mut Vec<Draft>, current: &mut Draft, to: &mut Vec<Draft>) -> bool {
    let Some(draft) = from.pop() else { return false };
    to.push(std::mem::replace(current, draft));
    true
}
