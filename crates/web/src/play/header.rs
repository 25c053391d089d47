//! The top of a screen.

use super::{Context, GameUi};
use crate::browser::element::{El, el};
use crate::ui::widgets::{chip, icon_only};
use crate::ui::{choices, icons};
use crate::{language, route, text};

/// The top of a screen: the way home, and a title.
pub fn below_home(title: &El) -> El {
    below(&route::to(&[]), text::home(), title)
}

/// The same for a screen whose way back leads to another than home.
pub fn below(address: &str, label: &str, title: &El) -> El {
    let back = icon_only("a", icons::BACK, label).attr("href", address);
    el("header.bar").child(&back).child(title)
}

/// A tab for each game, on a screen whose address ends in the game's id.
pub fn game_tabs(cx: Context, screen: &'static str, current: &GameUi) -> El {
    let tabs = el("div.chips.tabs").attr("role", "group").attr("aria-label", text::games());
    for game in &cx.games {
        let show = move || cx.replace(&route::to(&[screen, game.kind.id()]));
        tabs.add(&chip(game.name(), game.kind == current.kind).on_click(show));
    }
    tabs
}

pub fn language_switch(cx: Context) -> El {
    let other = if language::is_chinese() { "en" } else { "zh-Hans" };
    el("button.round.language")
        .attr("lang", other)
        .text(text::other_language())
        .on_click(move || speak(cx, !language::is_chinese()))
}

pub fn speak(cx: Context, chinese: bool) {
    language::speak(chinese);
    choices::store("language", if chinese { "zh" } else { "en" });
    cx.reload();
}
