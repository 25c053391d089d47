//! Buttons, links and headings, so that they look and speak alike everywhere.

use super::icons::{self, Icon, icon};
use crate::browser::element::{El, el};
use crate::{language, text};
use gezi_rules::Direction;

/// An element with an icon and a label, as in `labelled("button.tool", …)`.
pub fn labelled(selector: &str, symbol: Icon, label: &str) -> El {
    el(selector).child(&icon(symbol)).child(&el("span.label").text(label))
}

/// A button or link that shows only its icon.
pub fn icon_only(tag: &str, symbol: Icon, label: &str) -> El {
    el(&[tag, ".round"].concat()).attr("aria-label", label).attr("title", label).child(&icon(symbol))
}

pub fn chip(label: &str, chosen: bool) -> El {
    let chip = el("button.chip").attr("type", "button").text(label);
    chip.set_bool("aria-pressed", chosen);
    chip
}

/// A named row of chips or buttons. Add them to the second element.
pub fn group(name: &str) -> (El, El) {
    let members = el("div.chips").attr("role", "group").attr("aria-label", name);
    (el("div.group").child(&el("h3").text(name)).child(&members), members)
}

pub fn heading(title: &str) -> El {
    el("h1").attr("tabindex", "-1").text(title)
}

/// A heading of two lines. The first may be a player's name, whose direction must not spill.
pub fn titles(name: &str, variant: &str) -> El {
    let name = el("b").child(&el("bdi").text(name));
    el("h1").child(&el("span.title").child(&name).child(&el("span.variant").child(&el("span").text(variant))))
}

/// The four direction buttons. `input` listens for them.
pub fn pad() -> El {
    let pad = el("div.pad").attr("role", "group").attr("aria-label", text::directions());
    for direction in Direction::ALL {
        let button = el("button")
            .attr("data-direction", direction.letter().encode_utf8(&mut [0; 4]))
            .attr("aria-label", text::direction(direction))
            .attr("tabindex", "-1");
        pad.add(&button.child(&icon(icons::ARROW_UP)));
    }
    pad
}

/// A figure with its name above it, for a `dl`.
pub fn figure(label: &str, value: &str) -> El {
    let number = el("dd").text(value);
    number.style_number("--digits", value.len() as f64);
    el("div").child(&el("dt").text(label)).child(&number)
}

/// So many of three stars.
pub fn stars(earned: u8) -> El {
    let stars = el("span.stars").attr("role", "img").attr("aria-label", &stars_in_words(earned));
    for star in 0..3 {
        let shape = icon(icons::STAR);
        shape.flag("data-earned", star < earned);
        stars.add(&shape);
    }
    stars
}

pub fn stars_in_words(earned: u8) -> String {
    language::count(text::stars(), &[earned.into()])
}
