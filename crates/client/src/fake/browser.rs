//! One browser profile: its storage, which can be slow, failing, full or blocked, and its tabs.

use super::world::World;
use crate::client::Client;
use crate::event::Event;
use crate::platform::{Clock, Notes, Platform, Store, StoreError, Task};
use crate::rows::{Batch, Rows, value_of};
use gezi_protocol::Date;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

pub struct Browser {
    pub world: World,
    pub rows: RefCell<Rows>,
    pub notes: RefCell<BTreeMap<String, String>>,
    /// Storage answers nothing before this time.
    pub asleep_until: Cell<u64>,
    /// An operation takes up to so many milliseconds.
    pub latency_ms: Cell<usize>,
    /// One read in so many fails, or with 0 none.
    pub failing_reads: Cell<usize>,
    pub failing_writes: Cell<usize>,
    /// A write fails if it adds bytes and leaves more than so many.
    pub quota: Cell<usize>,
    /// A write fails if one of its values is longer.
    pub longest_value: Cell<usize>,
    pub is_blocked: Cell<bool>,
    /// Tabs hear nothing of each other, as when one is frozen.
    pub is_deaf: Cell<bool>,
    /// By how much the time of day is ahead.
    pub clock_error_ms: Cell<i64>,
    pub traffic: Cell<Traffic>,
    /// Operations are served in turn.
    busy_until: Cell<u64>,
    tabs: RefCell<BTreeMap<u64, Client>>,
}

/// What has been asked of storage.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traffic {
    pub reads: usize,
    pub writes: usize,
    pub bytes_written: usize,
}

pub struct Tab {
    pub client: Client,
    /// What the client has told the page.
    pub events: Rc<RefCell<Vec<Event>>>,
    handle: Handle,
}

/// What a tab's client has of the browser.
#[derive(Clone)]
struct Handle {
    browser: Rc<Browser>,
    tab: u64,
    is_alive: Rc<Cell<bool>>,
}

impl Browser {
    pub fn new(world: &World) -> Rc<Browser> {
        Rc::new(Browser {
            world: world.clone(),
            rows: RefCell::default(),
            notes: RefCell::default(),
            asleep_until: Cell::new(0),
            latency_ms: Cell::new(1),
            failing_reads: Cell::new(0),
            failing_writes: Cell::new(0),
            quota: Cell::new(usize::MAX),
            longest_value: Cell::new(usize::MAX),
            is_blocked: Cell::new(false),
            is_deaf: Cell::new(false),
            clock_error_ms: Cell::new(0),
            traffic: Cell::default(),
            busy_until: Cell::new(0),
            tabs: RefCell::default(),
        })
    }

    /// A page that has started.
    pub fn open_tab(self: &Rc<Self>) -> Tab {
        let handle = Handle { browser: self.clone(), tab: self.world.new_id(), is_alive: Rc::new(Cell::new(true)) };
        let platform = Platform {
            store: Box::new(handle.clone()),
            notes: Box::new(handle.clone()),
            clock: Box::new(handle.clone()),
        };
        let events: Rc<RefCell<Vec<Event>>> = Rc::default();
        let heard = events.clone();
        let client = Client::new(platform, Box::new(move |event| heard.borrow_mut().push(event)));
        self.tabs.borrow_mut().insert(handle.tab, client.clone());
        self.world.finish(client.start());
        Tab { client, events, handle }
    }

    /// Whether storage has answered all that was asked of it.
    pub fn is_idle(&self) -> bool {
        self.busy_until.get() <= self.world.now()
    }

    /// What a new page would find if the power went now, in a world of its own.
    pub fn snapshot(&self) -> Rc<Browser> {
        let copy = Browser::new(&World::new(self.world.now()));
        copy.world.run_for(self.world.now());
        copy.latency_ms.set(0);
        copy.rows.replace(self.rows.borrow().clone());
        copy.notes.replace(self.notes.borrow().clone());
        copy
    }

    pub fn bytes(&self) -> usize {
        size(&self.rows.borrow())
    }

    fn serve<T: 'static>(
        self: &Rc<Self>,
        failing: usize,
        work: impl FnOnce(&Browser) -> Result<T, StoreError> + 'static,
    ) -> Task<Result<T, StoreError>> {
        let begin = self.world.now().max(self.busy_until.get()).max(self.asleep_until.get());
        self.busy_until.set(begin + self.world.below(self.latency_ms.get() + 1) as u64);
        let (this, turn) = (self.clone(), self.world.sleep(self.busy_until.get() - self.world.now()));
        self.world.elsewhere(async move {
            turn.await;
            match () {
                () if this.is_blocked.get() => Err(StoreError::Blocked),
                () if this.world.one_in(failing) => Err(StoreError::Failed("UnknownError".into())),
                () => work(&this),
            }
        })
    }
}

fn size(rows: &Rows) -> usize {
    rows.iter().map(|(key, value)| key.len() + value.len()).sum()
}

impl Tab {
    /// Closes the page in good order. Dropping a tab kills it, with no word to the page.
    pub fn close(self) {
        self.client.rescue();
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        self.handle.is_alive.set(false);
        self.handle.browser.tabs.borrow_mut().remove(&self.handle.tab);
        self.handle.browser.world.kill(self.handle.tab);
    }
}

impl Store for Handle {
    fn read(&self, first: &str, last: &str) -> Task<Result<Rows, StoreError>> {
        let (first, last) = (first.to_owned(), last.to_owned());
        self.browser.traffic.update(|so_far| Traffic { reads: so_far.reads + 1, ..so_far });
        self.browser.serve(self.browser.failing_reads.get(), move |browser| {
            let rows = browser.rows.borrow();
            Ok(rows[rows.partition_point(|row| row.0 < first)..rows.partition_point(|row| row.0 <= last)].to_vec())
        })
    }

    fn write(&self, batch: Rc<Batch>) -> Task<Result<bool, StoreError>> {
        let is_alive = self.is_alive.clone();
        let lengths = || batch.writes.iter().flat_map(|write| &write.value).map(String::len);
        self.browser.traffic.update(|so_far| Traffic {
            writes: so_far.writes + 1,
            bytes_written: so_far.bytes_written + lengths().sum::<usize>(),
            ..so_far
        });
        let is_too_long = lengths().any(|length| length > self.browser.longest_value.get());
        self.browser.serve(self.browser.failing_writes.get(), move |browser| {
            let mut rows = browser.rows.borrow_mut();
            // The transaction of a page that has gone may or may not be finished.
            let is_abandoned = !is_alive.get() && browser.world.one_in(2);
            if is_abandoned || batch.guards.iter().any(|(key, expected)| value_of(&rows, key) != expected.as_deref()) {
                return Ok(false);
            }
            let before = (browser.quota.get() < usize::MAX || is_too_long).then(|| rows.clone());
            batch.overlay("", &mut rows);
            match before.filter(|before| is_too_long || size(&rows) > browser.quota.get().max(size(before))) {
                Some(before) => {
                    *rows = before;
                    Err(StoreError::Failed("QuotaExceededError".into()))
                }
                None => Ok(true),
            }
        })
    }

    fn tell_other_tabs(&self, key: &str) {
        let tabs = self.browser.tabs.borrow();
        let others = tabs.iter().filter(|(tab, _)| **tab != self.tab && !self.browser.is_deaf.get());
        others.for_each(|(_, client)| client.hear(key));
    }
}

impl Notes for Handle {
    fn get(&self, name: &str) -> Option<String> {
        self.browser.notes.borrow().get(name).cloned()
    }

    fn set(&self, name: &str, value: &str) -> bool {
        if !self.browser.is_blocked.get() {
            self.browser.notes.borrow_mut().insert(name.into(), value.into());
        }
        !self.browser.is_blocked.get()
    }

    fn remove(&self, name: &str) {
        self.browser.notes.borrow_mut().remove(name);
    }

    fn names_starting(&self, start: &str) -> Vec<String> {
        self.browser.notes.borrow().keys().filter(|name| name.starts_with(start)).cloned().collect()
    }
}

impl Clock for Handle {
    fn timestamp(&self) -> u64 {
        self.browser.world.timestamp().saturating_add_signed(self.browser.clock_error_ms.get())
    }

    fn now(&self) -> u64 {
        self.browser.world.now()
    }

    fn today(&self) -> Date {
        World::today()
    }

    fn random(&self) -> u64 {
        self.browser.world.random()
    }

    fn sleep(&self, ms: u32) -> Task<()> {
        self.browser.world.sleep(ms.into())
    }

    fn spawn(&self, task: Task<()>) {
        if self.is_alive.get() {
            self.browser.world.spawn(self.tab, task);
        }
    }
}
