//! Stands in for a screen that cannot be shown, and says why.

use crate::app::{self, Opened, Plain};
use crate::browser::element::{El, el};
use crate::ui::widgets;
use crate::{route, text};

/// For a screen whose part could not be fetched.
pub fn not_loaded() -> Opened {
    let again = el("button.chip").text(text::load_again()).on_click(app::reload);
    around(text::not_loaded(), &message(text::part_failed(), "").child(&again))
}

pub fn missing() -> Opened {
    open(text::game_missing(), text::game_elsewhere(), "")
}

/// The detail is an error's own words, in English.
pub fn open(title: &str, advice: &str, detail: &str) -> Opened {
    around(title, &message(advice, detail))
}

fn message(advice: &str, detail: &str) -> El {
    el("div.failure")
        .attr("role", "alert")
        .child(&el("p").text(advice))
        .child(&el("p.note").attr("lang", "en").text(detail))
        .child(&el("a.primary").attr("href", &route::to(&[])).text(text::home()))
}

fn around(title: &str, message: &El) -> Opened {
    let element = el("main.sheet").child(&widgets::header(&widgets::heading(title))).child(message);
    Opened { element, title: title.into(), screen: Box::new(Plain) }
}
