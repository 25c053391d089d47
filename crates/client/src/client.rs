//! The handle that the page holds.

use crate::event::{Event, Health};
use crate::key::{Key, Table};
use crate::platform::Platform;
use crate::rank::Ranker;
use crate::rows::{Batch, Write};
use crate::storage::Storage;
use gezi_rules::Record;
use std::cell::{Cell, OnceCell};
use std::rc::{Rc, Weak};

/// What the next game that is opened should be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Wish {
    /// Whatever the slot holds.
    #[default]
    AsItIs,
    /// Whoever picks a setup wants to play it, not to see how its last game ended.
    Playable,
    NewGame,
}

/// One tab's view of the player's games. It is cheap to clone.
#[derive(Clone)]
pub struct Client(Rc<Inner>);

struct Inner {
    storage: Storage,
    ranker: OnceCell<Rc<dyn Ranker>>,
    /// An address cannot carry this, or a reload would repeat it.
    wish: Cell<Wish>,
}

impl Client {
    /// Call [`start`](Self::start) next.
    pub fn new(platform: Platform, on_event: Box<dyn Fn(Event)>) -> Client {
        Client(Rc::new_cyclic(|this: &Weak<Inner>| {
            let this = this.clone();
            let pass_on = move |event| match (event, this.upgrade()) {
                (Event::Changed(key), Some(inner)) if key.is_in(Table::Ranked) => match inner.ranker.get() {
                    Some(ranker) => ranker.hear(),
                    None => on_event(Event::RanksChanged),
                },
                (event, _) => on_event(event),
            };
            Inner { storage: Storage::new(platform, Box::new(pass_on)), ranker: OnceCell::new(), wish: Cell::default() }
        }))
    }

    /// Saves what an earlier page could not.
    pub async fn start(&self) {
        self.storage().take_rescued().await;
        self.storage().look_for_unmerged(0);
    }

    pub fn storage(&self) -> &Storage {
        &self.0.storage
    }

    pub fn health(&self) -> Health {
        self.storage().health()
    }

    /// Another tab has changed this row.
    pub fn hear(&self, key: &str) {
        self.storage().emit(Event::Changed(Key::stored(key)));
    }

    /// The page may be about to close. Whatever storage has not taken yet is left for the next page.
    pub fn rescue(&self) {
        self.storage().rescue();
    }

    /// Makes a record's setup the current one of its game. The page then opens that game.
    pub fn choose(&self, record: &Record, wish: Wish) {
        self.storage().commit(Batch::of(vec![Write::put(Key::current(record.kind()), record.to_json())]));
        self.0.wish.set(wish);
    }

    pub(crate) fn take_wish(&self) -> Wish {
        self.0.wish.take()
    }

    pub(crate) fn ranker(&self) -> Option<&Rc<dyn Ranker>> {
        self.0.ranker.get()
    }

    pub(crate) fn set_ranker(&self, ranker: Rc<dyn Ranker>) {
        let _ = self.0.ranker.set(ranker);
    }

    /// Something that is synced has changed, and it is no game.
    pub(crate) fn note_change(&self) {
        self.ranker().inspect(|ranker| ranker.note_change());
    }

    /// A saved game has ended, had help or left its slot.
    pub(crate) fn settle_ranks(&self) {
        self.ranker().inspect(|ranker| ranker.settle());
    }
}
