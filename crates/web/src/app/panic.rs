//! Keeps the save after a panic. `boot.js` notices the trap, calls this, and tells the player.

use crate::browser::local;
use crate::play::{Context, SET_ASIDE};
use crate::text;
use crate::ui::{screen, toast};
use gezi_client::{NotRead, SlotName, history};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

thread_local! {
    /// `boot.js` can hand nothing back.
    static PAGE: Cell<Option<Context>> = const { Cell::new(None) };
}

pub fn watch_over(cx: Context) {
    PAGE.set(Some(cx));
}

/// `boot.js` leaves a note with the game's slot, if the player chose that after a panic.
pub fn slot_to_set_aside() -> Option<SlotName> {
    SlotName::parse(&local::get(SET_ASIDE)?)
}

pub async fn set_aside(cx: Context, slot: SlotName) {
    local::remove(SET_ASIDE);
    toast::warn(match history::set_aside(&cx.client, &slot).await {
        Ok(()) => text::game_set_aside(),
        Err(NotRead) => text::not_read(),
    });
}

/// Saves what has been played, and takes the screen out of use. Call it only from an empty stack.
#[wasm_bindgen]
pub fn rescue() {
    // SAFETY: a trap ends every call without giving back what it borrowed. No call is under way now, and no task
    // holds the screen while it waits, so nothing refers to it, whatever its `RefCell` says.
    #[allow(unsafe_code)]
    let screen = unsafe { screen::address().replace(None) };
    if let Some(screen) = screen {
        // Dropping it would run more of the code that has just failed.
        Box::leak(screen).rescue();
    }
    PAGE.get().inspect(|cx| cx.client.rescue());
}
