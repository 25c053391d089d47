//! The four on-screen direction buttons.

use super::hold;
use crate::browser::element::{El, el};
use crate::text;
use crate::ui::icons;
use gezi_rules::Direction;
use wasm_bindgen::JsCast;
use web_sys::MouseEvent;

pub fn pad() -> El {
    let pad = el("div.pad").attr("role", "group").attr("aria-label", text::directions());
    for direction in Direction::ALL {
        let button = el("button")
            .attr("data-direction", direction.letter().encode_utf8(&mut [0; 4]))
            .attr("aria-label", text::direction(direction))
            .attr("tabindex", "-1")
            .child(&icons::icon(icons::ARROW_UP))
            .on("pointerdown", move |event| {
                if event.unchecked_ref::<MouseEvent>().button() == 0 && !crate::embed::is_at_rest() {
                    // The board keeps the focus.
                    event.prevent_default();
                    hold::press(direction, event.is_trusted());
                }
            })
            .on("click", move |event| {
                // A click that no pointer made comes from a keyboard or a screen reader.
                let pointer_type = js_sys::Reflect::get(event, &"pointerType".into()).unwrap_or_default();
                if event.unchecked_ref::<MouseEvent>().detail() == 0 && pointer_type.is_falsy() {
                    hold::press(direction, false);
                }
            })
            .on("contextmenu", |event| event.prevent_default());
        pad.add(&button);
    }
    pad
}
