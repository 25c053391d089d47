//! The settings dialog.

use crate::browser::element::el;
use crate::play::Context;
use crate::settings::{MOTION, SOUND, THEME, VIBRATION};
use crate::ui::{choices, dialog};
use crate::{parts, text};

pub fn open(cx: Context) {
    parts::start(lazy!(settings, show, cx));
}

fn show(cx: Context) {
    let content = el("div.settings");
    for choice in [&THEME, &MOTION, &SOUND, &VIBRATION] {
        content.add(&choices::row(choice));
    }
    cx.games.iter().rev().for_each(|game| (game.extras.add_settings)(&content));
    dialog::open(text::settings(), &content.child(&super::data::buttons(cx)));
}
