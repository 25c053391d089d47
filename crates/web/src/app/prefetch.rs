//! Fetches the rest of the site once the player has begun.

use super::offline::Offline;
use crate::browser::{events, spawn, time, window};
use crate::parts;
use crate::ui::screen;
use std::cell::Cell;

/// From the first input until the parts are fetched, so that they do not compete with the first move.
const DELAY_MS: u32 = 1500;

/// Fetches every part in the background after the first input, and what is still missing when the network returns.
pub fn listen(offline: &'static Offline) {
    let wanted: &Cell<bool> = Box::leak(Box::default());
    for event in ["pointerdown", "keydown", "click"] {
        events::listen(&window(), event, |_| {
            if !wanted.replace(true) {
                spawn(fetch_all(offline));
            }
        });
    }
    events::listen(&window(), "online", |_| {
        if wanted.get() {
            parts::load_all();
        }
    });
}

async fn fetch_all(offline: &Offline) {
    time::sleep(DELAY_MS).await;
    offline.install();
    // Starting the parts would cost a running snake some frames.
    while screen::is_animating() {
        time::sleep(DELAY_MS).await;
    }
    parts::load_all();
}
