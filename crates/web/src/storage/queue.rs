//! Batches on their way to the database, and word of changes between tabs.

use super::database::Database;
use super::trouble::{self, Trouble};
use super::{Batch, Rows, new_id, value_of};
use crate::browser::{events, local, spawn};
use gezi_json::{Json, array};
use std::cell::RefCell;
use wasm_bindgen::JsCast;
use web_sys::{BroadcastChannel, MessageEvent};

const RESCUE_PREFIX: &str = "unsaved.";

#[derive(Default)]
struct Queue {
    database: Option<Database>,
    other_tabs: Option<BroadcastChannel>,
    on_change: Option<fn(&str)>,
    /// Oldest first. While `draining`, the database is at work on the first.
    waiting: Vec<Batch>,
    draining: bool,
    /// The names in `localStorage` that hold copies of waiting batches.
    rescues: Vec<String>,
}

thread_local! {
    static QUEUE: RefCell<Queue> = RefCell::default();
}

fn with_queue<T>(work: impl FnOnce(&mut Queue) -> T) -> T {
    QUEUE.with_borrow_mut(work)
}

/// Opens the database. `on_change` hears of guarded rows that another tab has changed.
pub async fn open(on_change: fn(&str)) {
    let database = Database::open().await.ok();
    let other_tabs = BroadcastChannel::new("gezi").ok();
    if let Some(channel) = &other_tabs {
        events::listen(channel, "message", |event| {
            changed(&event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default());
        });
    }
    let rescues = local::names_starting(RESCUE_PREFIX);
    let mut waiting = Vec::new();
    for text in rescues.iter().filter_map(|name| local::get(name)) {
        waiting
            .extend(Json::parse(&text).ok().and_then(Json::items).into_iter().flatten().filter_map(Batch::from_json));
    }
    QUEUE.set(Queue { database, other_tabs, on_change: Some(on_change), waiting, draining: true, rescues });
    drain().await;
}

pub fn commit(batch: Batch) {
    let idle = with_queue(|queue| {
        let not_under_way = queue.waiting.len() > usize::from(queue.draining);
        match queue.waiting.last_mut().filter(|last| not_under_way && last.leads_to(&batch)) {
            Some(last) => last.absorb(batch),
            None => queue.waiting.push(batch),
        }
        !std::mem::replace(&mut queue.draining, true)
    });
    if idle {
        spawn(drain());
    }
}

/// Writes a batch past the queue, and says whether it was stored. If not, nothing has changed.
pub async fn commit_now(batch: &Batch) -> bool {
    let written = write(with_queue(|queue| queue.database.clone()), batch).await == Some(true);
    if written {
        tell_other_tabs(batch);
    }
    written
}

/// The rows whose keys start with `prefix`, as they will be once the queue has drained. `None` if the database fails.
pub async fn try_read(prefix: &str) -> Option<Rows> {
    let (rows, is_whole) = read_up_to(prefix, &after_all(prefix)).await;
    is_whole.then_some(rows)
}

/// The same, for a reader that can do with only the rows that wait.
pub async fn read(prefix: &str) -> Rows {
    read_up_to(prefix, &after_all(prefix)).await.0
}

pub async fn read_one(key: &str) -> Option<String> {
    value_of(&read_up_to(key, key).await.0, key).map(String::from)
}

fn after_all(prefix: &str) -> String {
    [prefix, "\u{ffff}"].concat()
}

/// Fetches no key after `last` from the database, and says whether that answered.
async fn read_up_to(prefix: &str, last: &str) -> (Rows, bool) {
    let (database, waiting) = with_queue(|queue| (queue.database.clone(), queue.waiting.clone()));
    let stored = match database {
        Some(database) => match database.read(prefix, last).await {
            Ok(rows) => Some(rows),
            Err(_) => async { reopen().await?.read(prefix, last).await.ok() }.await,
        },
        None => Some(Rows::new()),
    };
    let (is_whole, mut rows) = (stored.is_some(), stored.unwrap_or_default());
    if !is_whole {
        trouble::report(Trouble::NotRead);
    }
    waiting.iter().for_each(|batch| batch.overlay(prefix, &mut rows));
    (rows, is_whole)
}

/// Copies what is waiting to `localStorage`, which takes it at once, for a page that may be about
/// to close. The next page to open writes it; the guards keep that from happening twice.
pub fn rescue() {
    with_queue(|queue| {
        let name = [RESCUE_PREFIX, &new_id()].concat();
        if !queue.waiting.is_empty() && local::set(&name, &array(&mut queue.waiting.iter().map(Batch::to_json))) {
            queue.forget_rescues();
            queue.rescues.push(name);
        }
    });
}

async fn drain() {
    while let Some((database, batch)) =
        with_queue(|queue| Some((queue.database.clone(), queue.waiting.first()?.clone())))
    {
        let Some(written) = write(database, &batch).await else {
            // The batch stays first in line, and the next commit tries again.
            with_queue(|queue| queue.draining = false);
            return trouble::report(Trouble::NotSaved);
        };
        with_queue(|queue| queue.waiting.remove(0));
        if written {
            tell_other_tabs(&batch);
        } else {
            batch.guards.iter().for_each(|(key, _)| changed(key));
        }
    }
    with_queue(|queue| {
        queue.draining = false;
        queue.forget_rescues();
    });
}

async fn write(database: Option<Database>, batch: &Batch) -> Option<bool> {
    if let Ok(written) = database?.write(batch).await {
        return Some(written);
    }
    if trouble::was_reported(Trouble::NotSaved) {
        return None;
    }
    reopen().await?.write(batch).await.ok()
}

/// Phones close a connection in the background, so after a failure it is opened again, once.
async fn reopen() -> Option<Database> {
    let reopened = Database::open().await.ok()?;
    with_queue(|queue| queue.database = Some(reopened.clone()));
    Some(reopened)
}

fn tell_other_tabs(batch: &Batch) {
    if let Some(channel) = with_queue(|queue| queue.other_tabs.clone()) {
        batch.guards.iter().for_each(|(key, _)| drop(channel.post_message(&key.into())));
    }
}

fn changed(key: &str) {
    if let Some(on_change) = with_queue(|queue| queue.on_change) {
        on_change(key);
    }
}

impl Queue {
    fn forget_rescues(&mut self) {
        self.rescues.drain(..).for_each(|name| local::remove(&name));
    }
}
