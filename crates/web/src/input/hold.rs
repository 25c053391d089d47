//! Repeats a held direction at a pace of our own, since the system's starts late and then races.

use super::{Again, Source};
use crate::app;
use crate::browser::time::Alarm;
use crate::browser::{events, window};
use crate::ui::dialog;
use gezi_rules::Direction;
use std::cell::Cell;

const FIRST_REPEAT_MS: u32 = 240;
const REPEAT_MS: u32 = 110;

thread_local! {
    static HELD: Cell<Option<Direction>> = const { Cell::new(None) };
    static REPEAT: Alarm = Alarm::new(repeat);
}

pub fn listen() {
    for event in ["pointerup", "pointercancel", "blur", "hashchange", "contextmenu"] {
        events::listen(&window(), event, |_| HELD.set(None));
    }
}

/// Sends a direction whose key or button went down. Says whether the screen used it.
pub fn press(direction: Direction, release_will_come: bool) -> bool {
    let again = send(direction, Source::Player);
    HELD.set(Some(direction).filter(|_| again == Again::WhileHeld && release_will_come));
    if is_held(direction) {
        REPEAT.with(|alarm| alarm.set(FIRST_REPEAT_MS));
    }
    again != Again::Unused
}

pub fn release(direction: Direction) {
    if is_held(direction) {
        HELD.set(None);
    }
}

pub fn is_held(direction: Direction) -> bool {
    HELD.get() == Some(direction)
}

pub fn send(direction: Direction, source: Source) -> Again {
    app::with_screen(|screen| screen.direction(direction, source)).unwrap_or(Again::Unused)
}

fn repeat() {
    if HELD.get().is_some_and(|direction| !dialog::is_open() && send(direction, Source::Held) == Again::WhileHeld) {
        REPEAT.with(|alarm| alarm.set(REPEAT_MS));
    }
}
