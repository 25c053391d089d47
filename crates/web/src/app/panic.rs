//! Keeps the save after a panic. `boot.js` notices the trap, calls this, and tells the player.

use crate::storage;
use crate::ui::screen;
use wasm_bindgen::prelude::*;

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
    storage::rescue();
}
