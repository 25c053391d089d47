//! Turns keys, swipes and on-screen buttons into directions and shortcuts for the screen.

use gezi_rules::Direction;

mod hold;
mod keyboard;
mod pad;
mod pointer;

pub use keyboard::{Key, is_typing};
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

/// Whoever takes the input. Each method says whether it was used.
pub trait Receiver {
    /// Whether keys belong to something else for now, such as a dialog.
    fn is_covered(&self) -> bool;
    fn direction(&self, direction: Direction, source: Source) -> Again;
    fn key(&self, key: Key) -> bool;
    fn pointer(&self, pointer: Pointer) -> bool;
}

/// Listens for as long as the page lives.
pub fn listen(receiver: &'static dyn Receiver) {
    let hold = hold::Hold::listen(receiver);
    keyboard::listen(receiver, hold);
    pad::listen(hold);
    pointer::listen(receiver);
}
