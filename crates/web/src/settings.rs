//! The player's settings: a JSON object of strings in `localStorage`.

use crate::browser::{local, time};
use crate::language::Text;
use crate::storage::trouble::{self, Trouble};
use crate::text;
use gezi_json::{Json, Object};
use std::cell::RefCell;

const NAME: &str = "settings";

thread_local! {
    /// A copy, which is all there is where storage is blocked.
    static VALUES: RefCell<Vec<(String, String)>> = const { RefCell::new(Vec::new()) };
}

/// A setting with a few named values.
pub struct Choice {
    pub key: &'static str,
    pub label: Text,
    pub options: &'static [(&'static str, Text)],
    default: &'static str,
}

impl Choice {
    pub const fn switch(key: &'static str, label: Text, starts_on: bool) -> Self {
        const OFF_OR_ON: &[(&str, Text)] = &[("off", text::off), ("on", text::on)];
        Choice { key, label, options: OFF_OR_ON, default: if starts_on { "on" } else { "off" } }
    }

    pub fn get(&self) -> &'static str {
        let stored = stored(self.key);
        self.options.iter().find(|option| Some(option.0) == stored.as_deref()).map_or(self.default, |option| option.0)
    }

    pub fn is_on(&self) -> bool {
        self.get() == "on"
    }
}

pub static THEME: Choice = Choice {
    key: "theme",
    label: text::theme,
    default: "auto",
    options: &[("auto", text::auto), ("light", text::light), ("dark", text::dark), ("contrast", text::high_contrast)],
};

pub static MOTION: Choice = Choice {
    key: "motion",
    label: text::animation,
    default: "auto",
    options: &[
        ("auto", text::auto),
        ("off", text::off),
        ("slow", text::slow),
        ("normal", text::normal),
        ("fast", text::fast),
    ],
};

pub static SOUND: Choice = Choice::switch("sound", text::sound, false);
pub static VIBRATION: Choice = Choice::switch("vibration", text::vibration, false);

/// Reads the settings afresh, since another tab may have changed them.
pub fn load() {
    let Some(text) = local::get(NAME) else { return };
    match Json::parse(&text).ok().and_then(Json::strings) {
        Some(values) => VALUES.set(values),
        None => {
            if local::set(&format!("aside.{NAME}.{}", time::timestamp()), &text) {
                local::remove(NAME);
            }
            trouble::report(Trouble::Unreadable);
        }
    }
}

pub fn stored(key: &str) -> Option<String> {
    VALUES.with_borrow(|values| values.iter().find(|(name, _)| name == key).map(|(_, value)| value.clone()))
}

pub fn store(key: &str, value: &str) {
    VALUES.with_borrow_mut(|values| {
        values.retain(|(name, _)| name != key);
        values.push((key.into(), value.into()));
    });
    if !local::set(NAME, &to_json()) {
        trouble::report(Trouble::NotSaved);
    }
}

pub fn to_json() -> String {
    VALUES
        .with_borrow(|values| values.iter().fold(Object::new(), |json, (key, value)| json.string(key, value)))
        .finish()
}
