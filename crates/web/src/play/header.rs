//! The top of a screen.

use super::{Context, GameUi};
use crate::browser::element::{El, el};
use crate::ui::widgets::{chip, icon_only};
use crate::ui::{choices, icons};
use crate::{language, route, text};

/// The top of a screen: the way home, a title and the language switch.
pub fn below_home(cx: Context, title: &El) -> El {
    below(cx, &route::to(&[]), text::home(), title)
}

/// The same for a screen whose way back leads to another than home.
pub fn below(cx: Context, address: &str, label: &str, title: &El) -> El {
    let back = icon_only("a", icons::BACK, label).attr("href", address);
    el("header.bar").child(&back).child(title).child(&language_switch(cx))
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
    el("button.round.language").attr("lang", other).text(text::other_language()).on_click(move || {
        language::speak(!language::is_chinese());
        choices::store("language", if language::is_chinese() { "zh" } else { "en" });
        cx.reload();
    })
}
