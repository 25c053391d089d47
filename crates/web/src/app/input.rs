//! Hands the player's input to the screen.

use crate::input::{Again, Key, Pointer, Receiver, Source};
use crate::play::{Context, keys};
use crate::ui::{dialog, screen};
use gezi_rules::Direction;

pub struct ToScreen(pub Context);

impl Receiver for ToScreen {
    fn is_covered(&self) -> bool {
        dialog::is_open()
    }

    fn direction(&self, direction: Direction, source: Source) -> Again {
        screen::with_any(move |screen| screen.direction(direction, source)).unwrap_or(Again::Unused)
    }

    fn key(&self, key: Key) -> bool {
        if matches!(key.name.as_str(), "?" | "？") {
            keys::open(self.0);
            return true;
        }
        screen::with_any(move |screen| screen.key(&key)) == Some(true)
    }

    fn pointer(&self, pointer: Pointer) -> bool {
        let used = screen::with_any(move |screen| screen.pointer(&pointer)) == Some(true);
        if used {
            screen::request_frame();
        }
        used
    }
}
