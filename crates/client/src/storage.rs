//! Reading and writing rows, through a store that may be slow, failing, full or shared with other tabs.
//!
//! A change is a [`Batch`] that waits in a queue until the store has taken it. Reads see the queue too, so where storage
//! is blocked or full the page still works for as long as it is open.

use crate::event::{Event, Health};
use crate::key::{GameId, Key, Table};
use crate::platform::{Clock, Notes, Platform, StoreError, Task};
use crate::queue::Queue;
use crate::rows::{Batch, Rows, Write, value_of};
use gezi_json::{Json, array};
use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Poll, Waker};

/// The notes that hold copies of waiting batches.
const RESCUE_PREFIX: &str = "unsaved.";
const SLOW_MS: u32 = 3000;
/// How much longer a slow read is waited for. Some browsers never answer.
const PATIENCE_MS: u32 = 17_000;
pub(crate) const RETRY_MS: u32 = 10_000;

/// Storage did not answer. This says nothing of what it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NotRead;

/// Why [`Storage::commit_now`] changed nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NotStored {
    /// Storage is full, or fails.
    NoRoom,
    /// Another tab has changed a guarded row.
    Outdated,
}

/// A handle, which is cheap to clone.
#[derive(Clone)]
pub struct Storage(Rc<Inner>);

struct Inner {
    platform: Platform,
    on_event: Box<dyn Fn(Event)>,
    queue: RefCell<Queue>,
    is_draining: Cell<bool>,
    will_retry: Cell<bool>,
    is_blocked: Cell<bool>,
    /// A write has failed, and the queue has not been empty since.
    is_failing: Cell<bool>,
    slow_operations: Cell<u32>,
    health: Cell<Health>,
    /// Tasks that wait in [`Storage::settled`].
    waiting: RefCell<Vec<Waker>>,
    rescues: RefCell<Vec<String>>,
}

impl Storage {
    pub(crate) fn new(platform: Platform, on_event: Box<dyn Fn(Event)>) -> Storage {
        Storage(Rc::new(Inner {
            platform,
            on_event,
            queue: RefCell::default(),
            is_draining: Cell::default(),
            will_retry: Cell::default(),
            is_blocked: Cell::default(),
            is_failing: Cell::default(),
            slow_operations: Cell::default(),
            health: Cell::default(),
            waiting: RefCell::default(),
            rescues: RefCell::default(),
        }))
    }

    pub fn clock(&self) -> &dyn Clock {
        &*self.0.platform.clock
    }

    pub(crate) fn notes(&self) -> &dyn Notes {
        &*self.0.platform.notes
    }

    pub(crate) fn new_id(&self) -> GameId {
        GameId::derived_from(&self.clock().random().to_string())
    }

    pub(crate) fn health(&self) -> Health {
        self.0.health.get()
    }

    pub(crate) fn emit(&self, event: Event) {
        let this = self.clone();
        self.clock().spawn(Box::pin(async move { (this.0.on_event)(event) }));
    }

    /// The rows whose keys start with `prefix`, as they will be once the queue has drained.
    pub async fn read(&self, prefix: &Key) -> Result<Rows, NotRead> {
        self.read_up_to(prefix, &prefix.and("\u{ffff}")).await
    }

    pub async fn read_one(&self, key: &Key) -> Result<Option<String>, NotRead> {
        Ok(value_of(&self.read_up_to(key, key).await?, key).map(String::from))
    }

    /// Queues a batch. It is tried until it is stored, or until a guard fails.
    pub fn commit(&self, batch: Batch) {
        self.0.queue.borrow_mut().push(batch);
        self.start_draining();
    }

    /// Writes a batch that the player must hear the fate of, such as a collection. A refused one is not tried again.
    pub async fn commit_now(&self, batch: Batch) -> Result<(), NotStored> {
        self.settled().await;
        let batch = Rc::new(batch);
        match self.write(&batch).await {
            Ok(true) => Ok(()),
            Ok(false) => Err(NotStored::Outdated),
            // Like everything else there, it lasts while the page is open.
            Err(StoreError::Blocked) => {
                self.commit(Rc::unwrap_or_clone(batch));
                Ok(())
            }
            Err(StoreError::Failed(_)) => Err(NotStored::NoRoom),
        }
    }

    /// Waits until every batch so far is written, refused or has failed, unless storage stops answering.
    pub(crate) async fn settled(&self) {
        if !self.0.is_draining.get() {
            return;
        }
        let this = self.clone();
        let mut settled: Task<()> = Box::pin(poll_fn(move |context| {
            if !this.0.is_draining.get() {
                return Poll::Ready(());
            }
            this.0.waiting.borrow_mut().push(context.waker().clone());
            Poll::Pending
        }));
        self.within(SLOW_MS + PATIENCE_MS, &mut settled).await;
    }

    /// Writes what earlier pages left in their notes.
    pub(crate) async fn take_rescued(&self) {
        let names = self.notes().names_starting(RESCUE_PREFIX);
        for text in names.iter().filter_map(|name| self.notes().get(name)) {
            let batches = Json::parse(&text).ok().and_then(Json::items).into_iter().flatten();
            for batch in batches.filter_map(Batch::from_json) {
                // One may have been written after all, and must not take the next with it when it is refused.
                self.0.queue.borrow_mut().push_apart(batch);
                self.start_draining();
            }
        }
        self.0.rescues.replace(names);
        self.settled().await;
    }

    /// Copies what waits to a note, which is stored at once. The next page to open writes it, and the guards keep that
    /// from happening twice.
    pub(crate) fn rescue(&self) {
        let (batches, name) = (self.0.queue.borrow().batches(), [RESCUE_PREFIX, &self.new_id()].concat());
        if batches.is_empty() || self.notes().set(&name, &array(&mut batches.iter().map(|batch| batch.to_json()))) {
            let kept = if batches.is_empty() { Vec::new() } else { vec![name] };
            self.0.rescues.replace(kept).iter().for_each(|older| self.notes().remove(older));
        }
    }

    /// Fetches no key after `last`.
    async fn read_up_to(&self, prefix: &Key, last: &Key) -> Result<Rows, NotRead> {
        let waiting = self.0.queue.borrow().batches();
        // Phones close a connection in the background, so a failure is worth a second attempt.
        for _ in 0..2 {
            let mut rows = match self.patiently(self.0.platform.store.read(prefix, last), PATIENCE_MS).await {
                Some(Ok(rows)) => rows,
                Some(Err(StoreError::Blocked)) => Rows::new(),
                Some(Err(StoreError::Failed(cause))) => {
                    self.log("reading ", prefix, &cause);
                    continue;
                }
                None => {
                    self.log("reading ", prefix, "storage does not answer");
                    break;
                }
            };
            waiting.iter().for_each(|batch| batch.overlay(prefix, &mut rows));
            return Ok(rows);
        }
        Err(NotRead)
    }

    async fn write(&self, batch: &Rc<Batch>) -> Result<bool, StoreError> {
        let mut is_last = self.0.is_failing.get();
        loop {
            let written = self.patiently(self.0.platform.store.write(batch.clone()), 0).await;
            let written = written.unwrap_or(Err(StoreError::Blocked));
            match &written {
                Ok(true) => batch.guards.iter().for_each(|(key, _)| self.0.platform.store.tell_other_tabs(key)),
                Err(StoreError::Failed(cause)) => {
                    self.log("writing ", batch.writes.first().map_or("", |write| &write.key), cause);
                    if !std::mem::replace(&mut is_last, true) {
                        continue;
                    }
                }
                Ok(false) | Err(StoreError::Blocked) => {}
            }
            return written;
        }
    }

    fn start_draining(&self) {
        self.0.queue.borrow_mut().retry_failed();
        if !self.0.is_blocked.get() && !self.0.is_draining.replace(true) {
            self.clock().spawn(Box::pin(self.clone().drain()));
        }
    }

    async fn drain(self) {
        let next = || self.0.queue.borrow_mut().begin();
        while let Some(batch) = next() {
            match self.write(&batch).await {
                Ok(written) => {
                    let is_refused = !written && !self.was_written_before(&batch).await;
                    self.0.queue.borrow_mut().finish();
                    if is_refused {
                        self.keep_refused(Rc::unwrap_or_clone(batch));
                    }
                }
                Err(error) => {
                    self.0.queue.borrow_mut().fail();
                    self.0.is_blocked.set(error == StoreError::Blocked);
                    self.0.is_failing.set(true);
                    self.note_health();
                }
            }
        }
        self.0.is_draining.set(false);
        self.0.is_failing.set(!self.0.queue.borrow().is_empty());
        self.note_health();
        if !self.0.rescues.borrow().is_empty() {
            // What has been written must not be written again over something later.
            self.rescue();
        }
        self.0.waiting.take().into_iter().for_each(Waker::wake);
        if self.0.is_failing.get() && !self.0.is_blocked.get() && !self.0.will_retry.replace(true) {
            self.clock().sleep(RETRY_MS).await;
            self.0.will_retry.set(false);
            self.start_draining();
        }
    }

    /// Whether a save's guard failed only because the page that left it in a note had stored it after all. Each save gives
    /// its slot's row a new revision, so the row shows that this save, or one that builds on it, is stored.
    async fn was_written_before(&self, batch: &Batch) -> bool {
        let [(key, _)] = &batch.guards[..] else { return false };
        if !key.is_in(Table::Slot) || self.0.rescues.borrow().is_empty() {
            return false;
        }
        let Some(Ok(rows)) = self.patiently(self.0.platform.store.read(key, key), PATIENCE_MS).await else {
            return false;
        };
        let Some(row) = value_of(&rows, key) else { return false };
        let leaves_row =
            |save: &Batch| save.writes.iter().any(|write| write.key == *key && write.value.as_deref() == Some(row));
        let (waiting, mut save) = (self.0.queue.borrow().batches(), batch);
        for later in &waiting {
            if !leaves_row(save) && save.leads_to(later) {
                save = later;
            }
        }
        leaves_row(save)
    }

    /// Tells the page of saves that wait to be merged, as soon as storage can say whether there are any.
    pub(crate) fn look_for_unmerged(&self, after_ms: u32) {
        let this = self.clone();
        self.clock().spawn(Box::pin(async move {
            this.clock().sleep(after_ms).await;
            match this.read(&Table::Unmerged.key("")).await {
                Ok(rows) if rows.is_empty() => {}
                Ok(_) => this.emit(Event::Unmerged),
                Err(NotRead) => this.look_for_unmerged(RETRY_MS),
            }
        }));
    }

    /// Another tab got ahead. Any moves in the batch are put by, to be merged like an import.
    fn keep_refused(&self, batch: Batch) {
        let batch = self.0.queue.borrow_mut().take_chain(batch);
        if batch.has_moves {
            self.commit(Batch::of(vec![Write::put(Table::Unmerged.key(&self.new_id()), batch.to_json())]));
            self.emit(Event::Unmerged);
        } else if batch.guards.iter().any(|(key, _)| key.is_in(Table::Unmerged)) {
            // It was such a merge, which has to be made again.
            self.look_for_unmerged(0);
        }
        batch.guards.into_iter().for_each(|(key, _)| self.emit(Event::Changed(key)));
    }

    /// Waits for an operation, with storage counted as slow meanwhile. It gives up after `patience_ms` more, unless that is 0.
    async fn patiently<T: 'static>(&self, mut operation: Task<T>, patience_ms: u32) -> Option<T> {
        if let Some(answer) = self.within(SLOW_MS, &mut operation).await {
            return Some(answer);
        }
        self.count_slow(1);
        let answer = if patience_ms == 0 {
            Some((&mut operation).await)
        } else {
            self.within(patience_ms, &mut operation).await
        };
        if answer.is_some() {
            self.count_slow(-1);
        } else {
            let this = self.clone();
            self.clock().spawn(Box::pin(async move {
                operation.await;
                this.count_slow(-1);
            }));
        }
        answer
    }

    pub(crate) async fn within<T>(&self, ms: u32, task: &mut Task<T>) -> Option<T> {
        let mut timer = self.clock().sleep(ms);
        poll_fn(|context| match task.as_mut().poll(context) {
            Poll::Ready(answer) => Poll::Ready(Some(answer)),
            Poll::Pending => timer.as_mut().poll(context).map(|()| None),
        })
        .await
    }

    fn count_slow(&self, change: i32) {
        self.0.slow_operations.set(self.0.slow_operations.get().saturating_add_signed(change));
        self.note_health();
    }

    fn note_health(&self) {
        let health = match self.0.slow_operations.get() {
            _ if self.0.is_failing.get() => Health::NotSaving,
            0 => Health::Fine,
            _ => Health::Slow,
        };
        if self.0.health.replace(health) != health {
            self.emit(Event::Health(health));
        }
    }

    fn log(&self, doing: &str, key: &str, cause: &str) {
        self.emit(Event::Failed([doing, key, ": ", cause].concat()));
    }
}
