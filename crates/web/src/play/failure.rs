//! Stands in for a screen that cannot be shown, and says why.

use super::{Context, header};
use crate::browser::element::{El, el};
use crate::ui::screen::{Opened, Plain};
use crate::ui::widgets;
use crate::{route, text};

/// For a screen whose part could not be fetched.
pub fn not_loaded(cx: Context) -> Opened {
    let again = el("button.chip").text(text::load_again()).on_click(|| cx.reload());
    around(cx, text::not_loaded(), &message(text::part_failed(), "").child(&again))
}

pub fn missing(cx: Context) -> Opened {
    open(cx, text::game_missing(), text::game_elsewhere(), "")
}

/// The detail is an error's own words, in English.
pub fn open(cx: Context, title: &str, advice: &str, detail: &str) -> Opened {
    around(cx, title, &message(advice, detail))
}

fn message(advice: &str, detail: &str) -> El {
    el("div.failure")
        .attr("role", "alert")
        .child(&el("p").text(advice))
        .child(&el("p.note").attr("lang", "en").text(detail))
        .child(&el("a.primary").attr("href", &route::to(&[])).text(text::home()))
}

fn around(cx: Context, title: &str, message: &El) -> Opened {
    let element = el("main.sheet").child(&header::below_home(cx, &widgets::heading(title))).child(message);
    Opened { element, title: title.into(), screen: Box::new(Plain) }
}
