//! Turns keys, swipes and on-screen buttons into directions and shortcuts for the screen.

mod hold;
mod keyboard;
mod pad;
mod pointer;

pub use keyboard::{Key, is_typing};
pub use pad::pad;
pub use pointer::{Phase, Pointer};

/// Where a direction came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Player,
    /// A key or button that is still down.
    Held,
    /// A key with Shift, which reads the board instead of playing.
    Reading,
}

/// How a screen wants more of a direction that it was given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Again {
    /// The screen takes no directions.
    Unused,
    /// Once a swipe or press; a held key repeats as the system does.
    Once,
    /// At a walking pace while the key or button is held.
    WhileHeld,
    /// Each time that the same swipe turns.
    OnTurn,
}

pub fn listen() {
    keyboard::listen();
    pointer::listen();
    hold::listen();
}
