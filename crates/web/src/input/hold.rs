//! Repeats a held direction at a pace of our own, since the system's starts late and then races.

use super::{Again, Receiver, Source};
use crate::browser::time::Timer;
use crate::browser::{events, window};
use gezi_rules::Direction;
use std::cell::Cell;

const FIRST_REPEAT_MS: u32 = 240;
const REPEAT_MS: u32 = 110;

pub struct Hold {
    receiver: &'static dyn Receiver,
    held: Cell<Option<Direction>>,
    timer: Timer,
}

impl Hold {
    pub fn listen(receiver: &'static dyn Receiver) -> &'static Hold {
        let hold: &Hold = Box::leak(Box::new(Hold { receiver, held: Cell::new(None), timer: Timer::default() }));
        for event in ["pointerup", "pointercancel", "blur", "hashchange", "contextmenu"] {
            events::listen(&window(), event, |_| hold.held.set(None));
        }
        hold
    }

    /// Sends a direction whose key or button went down. Says whether it was used.
    pub fn press(&'static self, direction: Direction, release_will_come: bool) -> bool {
        let again = self.receiver.direction(direction, Source::Player);
        self.held.set(Some(direction).filter(|_| again == Again::WhileHeld && release_will_come));
        if self.is_held(direction) {
            self.repeat_in(FIRST_REPEAT_MS);
        }
        again != Again::Unused
    }

    pub fn release(&self, direction: Direction) {
        if self.is_held(direction) {
            self.held.set(None);
        }
    }

    pub fn is_held(&self, direction: Direction) -> bool {
        self.held.get() == Some(direction)
    }

    fn repeat_in(&'static self, ms: u32) {
        self.timer.set(ms, || {
            let held = self.held.get().filter(|_| !self.receiver.is_covered());
            if held.is_some_and(|direction| self.receiver.direction(direction, Source::Held) == Again::WhileHeld) {
                self.repeat_in(REPEAT_MS);
            }
        });
    }
}
