//! The drafts that undo and redo bring back. The current one and the one before it outlast the page.

use super::super::library::stored as storage;
use super::Draft;
use gezi_client::{Key, Table, rows::Write};
use gezi_json::{Json, quote};

const UNDO_DEPTH: usize = 200;

pub struct History {
    earlier: Vec<Draft>,
    undone: Vec<Draft>,
}

impl History {
    /// With the current draft, which at first is an empty room.
    pub async fn load() -> (Draft, History) {
        let earlier = stored("before").await.into_iter().collect();
        (stored("draft").await.unwrap_or_else(Draft::room), History { earlier, undone: Vec::new() })
    }

    pub fn store(&self, current: &Draft) {
        store(current, self.earlier.last());
    }

    /// Keeps a draft that a change has replaced.
    pub fn push(&mut self, replaced: Draft) {
        if self.earlier.len() == UNDO_DEPTH {
            self.earlier.remove(0);
        }
        self.earlier.push(replaced);
        self.undone.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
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

/// Changes the draft while the editor is closed.
pub async fn replace_stored(draft: &Draft) {
    store(draft, stored("draft").await.as_ref());
}

fn shift(from: &mut Vec<Draft>, current: &mut Draft, to: &mut Vec<Draft>) -> bool {
    let Some(draft) = from.pop() else { return false };
    to.push(std::mem::replace(current, draft));
    true
}

fn key() -> Key {
    Table::Document.key("draft")
}

async fn stored(name: &str) -> Option<Draft> {
    let document = storage::read_one(&key()).await?;
    let line = document.split('\n').find_map(|line| line.strip_prefix(name))?;
    Some(Draft::from_rows(&Json::parse(line).ok()?.as_string()?, 0))
}

fn store(draft: &Draft, before: Option<&Draft>) {
    let line = |name, draft: Option<&Draft>| Write::line(&key(), name, draft.map(|draft| quote(&draft.to_rows())));
    storage::commit(vec![line("draft", Some(draft)), line("before", before)]);
}
