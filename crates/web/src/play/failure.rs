//! Stands in for a screen that cannot be shown, and says why.

use super::{Context, header};
use crate::browser::element::{El, el};
use crate::ui::screen::{Opened, Plain, Screen};
use crate::ui::widgets;
use crate::{route, text};
use gezi_client::{Event, Health, StartingPoint};

/// For a screen whose part could not be fetched.
pub fn not_loaded(cx: Context) -> Opened {
    let again = el("button.chip").text(text::load_again()).on_click(|| cx.reload());
    around(text::not_loaded(), &message(text::part_failed(), "").child(&again))
}

/// For a screen whose rows storage has not given. With a `start`, the player can play there all the same.
pub fn not_read(cx: Context, start: Option<StartingPoint>) -> Opened {
    let message = message(text::not_read(), "");
    message.add(&el("button.chip").text(text::load_again()).on_click(|| cx.reload()));
    if let Some(start) = start {
        let play = move || crate::browser::spawn(super::show_unread(cx, start.clone()));
        message.add(&el("button.chip").text(text::play_anyway()).on_click(play));
    }
    Opened { screen: Box::new(WaitingForStorage(cx)), ..around(text::saves_not_read(), &message) }
}

struct WaitingForStorage(Context);

impl Screen for WaitingForStorage {
    fn hear(&mut self, event: &Event) {
        if matches!(event, Event::Health(Health::Fine)) && self.0.client.health() == Health::Fine {
            self.0.reload();
        }
    }
}

pub fn missing() -> Opened {
    open(text::game_missing(), text::game_elsewhere(), "")
}

pub fn open(title: &str, advice: &str, detail: &str) -> Opened {
    around(title, &message(advice, detail))
}

fn message(advice: &str, detail: &str) -> El {
    el("div.failure")
        .attr("role", "alert")
        .child(&el("p").text(advice))
        .child(&el("p.note").text(detail))
        .child(&el("a.primary").attr("href", &route::to(&[])).text(text::home()))
}

fn around(title: &str, message: &El) -> Opened {
    let element = el("main.sheet").child(&header::below_home(&widgets::heading(title))).child(message);
    Opened { element, title: title.into(), screen: Box::new(Plain) }
}
