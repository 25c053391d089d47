//! Presses of the on-screen direction buttons.

use super::hold::Hold;
use crate::browser::element::El;
use crate::browser::{embed, events, window};
use gezi_rules::Direction;
use wasm_bindgen::JsCast;
use web_sys::{Event, MouseEvent};

pub fn listen(hold: &'static Hold) {
    events::listen(&window(), "pointerdown", |event| {
        let is_press = event.unchecked_ref::<MouseEvent>().button() == 0 && !embed::is_at_rest();
        if let Some(direction) = direction(event).filter(|_| is_press) {
            // The board keeps the focus.
            event.prevent_default();
            hold.press(direction, event.is_trusted());
        }
    });
    events::listen(&window(), "click", |event| {
        // A click that no pointer made comes from a keyboard or a screen reader.
        let pointer_type = js_sys::Reflect::get(event, &"pointerType".into()).unwrap_or_default();
        let is_press = event.unchecked_ref::<MouseEvent>().detail() == 0 && pointer_type.is_falsy();
        if let Some(direction) = direction(event).filter(|_| is_press) {
            hold.press(direction, false);
        }
    });
    events::listen(&window(), "contextmenu", |event| {
        if direction(event).is_some() {
            event.prevent_default();
        }
    });
}

fn direction(event: &Event) -> Option<Direction> {
    let letter = El::target_of(event)?.within(".pad button")?.get_attribute("data-direction")?;
    Direction::from_letter(letter.bytes().next()?.into())
}
