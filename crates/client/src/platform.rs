//! What the client needs from the world around it. The page supplies the browser's, and tests supply fakes.

use crate::rows::{Batch, Rows};
use gezi_protocol::Date;
use std::pin::Pin;
use std::rc::Rc;

/// Work that finishes later.
pub type Task<T> = Pin<Box<dyn Future<Output = T>>>;

/// The table of rows, which all tabs share. An operation may take any time, and after a failure it is tried again.
pub trait Store {
    /// The rows from the key `first` to the key `last`, as of one moment.
    fn read(&self, first: &str, last: &str) -> Task<Result<Rows, StoreError>>;
    /// Writes all of a batch or none of it. Gives `false` if a guard did not hold.
    fn write(&self, batch: Rc<Batch>) -> Task<Result<bool, StoreError>>;
    /// Has every other tab call [`Client::hear`](crate::Client::hear) with this key.
    fn tell_other_tabs(&self, key: &str);
}

#[derive(Clone, Debug, PartialEq)]
pub enum StoreError {
    /// The browser allows this site no storage at all, so nothing is there.
    Blocked,
    /// Anything else, with its cause. What is stored is unknown.
    Failed(String),
}

/// A few short texts by name, which are read and written at once: `localStorage`.
pub trait Notes {
    fn get(&self, name: &str) -> Option<String>;
    /// Says whether the value was stored.
    fn set(&self, name: &str, value: &str) -> bool;
    fn remove(&self, name: &str);
    fn names_starting(&self, start: &str) -> Vec<String>;
}

/// Time, chance, and running things later.
pub trait Clock {
    /// Milliseconds since 1970.
    fn timestamp(&self) -> u64;
    /// Milliseconds on a clock that never jumps.
    fn now(&self) -> u64;
    /// By the player's own calendar.
    fn today(&self) -> Date;
    fn random(&self) -> u64;
    /// Dropping the task cancels its timer.
    fn sleep(&self, ms: u32) -> Task<()>;
    /// Runs a task, starting only after the caller has returned.
    fn spawn(&self, task: Task<()>);
}

/// The way to the server's API.
pub trait Http {
    /// Fails with the cause if no answer comes in reasonable time.
    fn send(&self, request: Request) -> Task<Result<Response, String>>;
}

#[derive(Clone, Debug)]
pub struct Request {
    pub method: &'static str,
    /// What follows `api/v1/`.
    pub path: String,
    /// For `Authorization: Bearer`.
    pub token: Option<String>,
    /// JSON.
    pub body: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Response {
    pub status: u16,
    pub body: String,
    /// The seconds of `Retry-After`, or 0.
    pub retry_after: u32,
}

/// All that a [`Client`](crate::Client) is made from.
pub struct Platform {
    pub store: Box<dyn Store>,
    pub notes: Box<dyn Notes>,
    pub clock: Box<dyn Clock>,
}
