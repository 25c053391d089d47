//! The settings dialog.

use crate::browser::element::el;
use crate::language::is_chinese;
use crate::play::{Context, header};
use crate::settings::{MOTION, SOUND, THEME, VIBRATION};
use crate::ui::{choices, dialog, widgets};
use crate::{parts, text};

pub fn open(cx: Context) {
    parts::start(lazy!(settings, show, cx));
}

fn show(cx: Context) {
    let content = el("div.settings");
    let (languages, chips) = widgets::group(text::language());
    for (name, tag, chinese) in [("English", "en", false), ("中文", "zh-Hans", true)] {
        chips.add(&widgets::chip(name, chinese == is_chinese()).attr("lang", tag).on_click(move || {
            dialog::close();
            header::speak(cx, chinese);
        }));
    }
    content.add(&languages);
    for choice in [&THEME, &MOTION, &SOUND, &VIBRATION] {
        content.add(&choices::row(choice));
    }
    for game in cx.games.iter().rev() {
        game.extras.choices.iter().for_each(|choice| content.add(&choices::row(choice)));
        (game.extras.add_settings)(&content);
    }
    dialog::open(text::settings(), &content.child(&super::data::buttons(cx)));
}
