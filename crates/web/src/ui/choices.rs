//! Changing a setting.

use super::{appearance, toast, widgets};
use crate::browser::element::El;
use crate::settings::{self, Choice};
use crate::text;

/// Tells the player if the setting will last only until they leave.
pub fn store(key: &str, value: &str) {
    if !settings::store(key, value) {
        toast::warn(text::not_saved());
    }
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
            store(choice.key, value);
            appearance::apply();
        }));
    }
    section
}
