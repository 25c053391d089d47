//! The settings dialog.

use crate::browser::element::{El, el};
use crate::settings::{self, Choice, MOTION, SOUND, THEME, VIBRATION};
use crate::ui::{dialog, widgets};
use crate::{appearance, games, text};

pub fn open() {
    crate::parts::start(lazy!(settings, show));
}

fn show() {
    let content = el("div.settings");
    for choice in [&THEME, &MOTION, &SOUND, &VIBRATION] {
        content.add(&row(choice));
    }
    games::offered().iter().rev().for_each(|game| game.add_settings(&content));
    dialog::open(text::settings(), &content.child(&super::data::buttons()));
}

pub fn row(choice: &'static Choice) -> El {
    let (section, chips) = widgets::group((choice.label)());
    section.flag("data-switch", choice.options.len() == 2);
    for &(value, label) in choice.options {
        let chip = widgets::chip(label(), choice.get() == value);
        let (this, siblings) = (chip.clone(), chips.clone());
        chips.add(&chip.on_click(move || {
            siblings.find("[aria-pressed=true]").iter().for_each(|chosen| chosen.set_bool("aria-pressed", false));
            this.set_bool("aria-pressed", true);
            settings::store(choice.key, value);
            appearance::apply();
        }));
    }
    section
}
