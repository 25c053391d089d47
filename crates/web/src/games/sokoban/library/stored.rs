//! The way to storage for the player's levels.

use crate::play::Context;
use gezi_client::rows::{Batch, Write};
use gezi_client::{Key, Storage};
use std::cell::Cell;

thread_local! {
    pub static PAGE: Cell<Option<Context>> = const { Cell::new(None) };
}

pub fn storage() -> &'static Storage {
    PAGE.get().unwrap().client.storage()
}

pub async fn read_one(key: &Key) -> Option<String> {
    storage().read_one(key).await.ok()?
}

pub fn commit(writes: Vec<Write>) {
    storage().commit(Batch::of(writes));
}
