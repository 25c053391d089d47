//! The player's settings: a JSON object of strings in `localStorage`.

use crate::browser::{console, local, query_parameter, time, window};
use crate::language::{self, Text};
use crate::{host, text};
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

pub const THEME: Choice = Choice {
    key: "theme",
    label: text::theme,
    default: "auto",
    options: &[("auto", text::auto), ("light", text::light), ("dark", text::dark), ("contrast", text::high_contrast)],
};

pub const MOTION: Choice = Choice {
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

pub const SOUND: Choice = Choice::switch("sound", text::sound, false);
pub const VIBRATION: Choice = Choice::switch("vibration", text::vibration, false);

/// Reads the settings afresh, since another tab may have changed them. Says whether they could be read: if not, they
/// have been set aside.
#[must_use]
pub fn load() -> bool {
    let Some(text) = local::get(NAME) else { return true };
    match Json::parse(&text).ok().and_then(Json::strings) {
        Some(values) => {
            VALUES.set(values);
            true
        }
        None => {
            console::warn("the settings cannot be read", &text);
            if local::set(&format!("aside.{NAME}.{}", time::timestamp()), &text) {
                local::remove(NAME);
            }
            false
        }
    }
}

pub fn stored(key: &str) -> Option<String> {
    VALUES.with_borrow(|values| values.iter().find(|(name, _)| name == key).map(|(_, value)| value.clone()))
}

/// Says whether the value will outlast the page.
#[must_use]
pub fn store(key: &str, value: &str) -> bool {
    VALUES.with_borrow_mut(|values| {
        values.retain(|(name, _)| name != key);
        values.push((key.into(), value.into()));
    });
    local::set(NAME, &to_json())
}

pub fn to_json() -> String {
    VALUES
        .with_borrow(|values| values.iter().fold(Object::new(), |json, (key, value)| json.string(key, value)))
        .finish()
}

/// Takes the language from the address, else the player's choice, else the host's, else the browser.
pub fn detect_language() {
    let wishes =
        [query_parameter("lang"), stored("language"), host::string(&["language"]), window().navigator().language()];
    let known = wishes.into_iter().flatten().find(|tag| tag.starts_with("zh") || tag.starts_with("en"));
    language::speak(known.is_some_and(|tag| tag.starts_with("zh")));
}
