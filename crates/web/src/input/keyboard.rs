//! Keys.

use super::hold::Hold;
use super::{Again, Receiver, Source};
use crate::browser::element::El;
use crate::browser::{events, root, window};
use gezi_rules::Direction;
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

/// A key that is no direction.
pub struct Key {
    /// As the browser names it, in lower case.
    pub name: String,
    pub repeated: bool,
    /// Ctrl or Cmd with Z. Its name is `z`.
    pub is_undo: bool,
}

pub fn listen(receiver: &'static dyn Receiver, hold: &'static Hold) {
    events::listen(&window(), "keydown", move |event| {
        if event.dyn_ref().is_some_and(|event| key_down(event, receiver, hold)) {
            event.prevent_default();
        }
    });
    events::listen(&window(), "keyup", |event| {
        if let Some(direction) = event.dyn_ref().and_then(direction) {
            hold.release(direction);
        }
    });
}

pub fn is_typing(event: &web_sys::Event) -> bool {
    El::target_of(event).is_some_and(|target| target.within("input,select,textarea").is_some())
}

fn key_down(event: &KeyboardEvent, receiver: &dyn Receiver, hold: &'static Hold) -> bool {
    let is_on = |selector| El::target_of(event).is_some_and(|target| target.within(selector).is_some());
    let name = event.key();
    if name == "Tab" {
        root().flag("data-tabbing", true);
    }
    if event.alt_key() || receiver.is_covered() || is_typing(event) {
        return false;
    }
    if event.ctrl_key() || event.meta_key() {
        // A layout without Latin letters has Z in its usual place.
        let is_z = name.eq_ignore_ascii_case("z") || (!name.is_ascii() && event.code() == "KeyZ");
        let name = if event.shift_key() { "y" } else { "z" };
        return is_z && receiver.key(Key { name: name.into(), repeated: event.repeat(), is_undo: name == "z" });
    }
    match direction(event) {
        Some(direction) if event.shift_key() && name.starts_with("Arrow") => {
            receiver.direction(direction, Source::Reading) != Again::Unused
        }
        Some(direction) if event.repeat() => {
            hold.is_held(direction) || receiver.direction(direction, Source::Held) != Again::Unused
        }
        Some(direction) => hold.press(direction, event.is_trusted()),

        None => {
            let key = Key { name: name.to_ascii_lowercase(), repeated: event.repeat(), is_undo: false };
            let presses_a_button = matches!(key.name.as_str(), " " | "enter") && is_on("button,a");
            !presses_a_button && receiver.key(key)
        }
    }
}

/// By the key's place, so that it works on any layout and under an input method. The name is a
/// fallback for the number pad and on-screen keyboards.
fn direction(event: &KeyboardEvent) -> Option<Direction> {
    [event.code(), event.key()].iter().find_map(|name| match name.as_str() {
        "ArrowUp" | "KeyW" => Some(Direction::Up),
        "ArrowDown" | "KeyS" => Some(Direction::Down),
        "ArrowLeft" | "KeyA" => Some(Direction::Left),
        "ArrowRight" | "KeyD" => Some(Direction::Right),
        _ => None,
    })
}
