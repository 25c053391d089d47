//! Buttons, links and headers, so that they look and speak alike everywhere.

use super::icons::{self, Icon, icon};
use crate::browser::element::{El, el};
use crate::games::{self, GameUi};
use crate::{app, language, route, text};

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

/// The top of a screen: the way home, a title and the language switch.
pub fn header(title: &El) -> El {
    header_below(&route::to(&[]), text::home(), title)
}

/// The same for a screen whose way back leads to another than home.
pub fn header_below(address: &str, label: &str, title: &El) -> El {
    let back = icon_only("a", icons::BACK, label).attr("href", address);
    el("header.bar").child(&back).child(title).child(&language_switch())
}

/// A tab for each game, on a screen whose address ends in the game's id.
pub fn game_tabs(screen: &'static str, current: &dyn GameUi) -> El {
    let tabs = el("div.chips.tabs").attr("role", "group").attr("aria-label", text::games());
    for game in games::offered() {
        let show = move || app::replace(&route::to(&[screen, game.kind().id()]));
        tabs.add(&chip(game.name(), game.kind() == current.kind()).on_click(show));
    }
    tabs
}

pub fn language_switch() -> El {
    let other = if language::is_chinese() { "en" } else { "zh-Hans" };
    el("button.round.language").attr("lang", other).text(text::other_language()).on_click(|| {
        language::switch();
        app::reload();
    })
}

/// A figure with its name above it, for a `dl`.
pub fn figure(label: &str, value: &str) -> El {
    el("div").child(&el("dt").text(label)).child(&el("dd").text(value))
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
