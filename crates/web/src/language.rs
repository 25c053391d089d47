//! Which language the page speaks, and how its texts are written down.

use crate::browser::{query_parameter, root, window};
use crate::settings;
use std::cell::Cell;

/// A text that follows the language.
pub type Text = fn() -> &'static str;

/// Defines a function for each text. Leaving out either language does not compile.
macro_rules! texts {
    ($($name:ident: $en:literal, $zh:literal;)*) => {
        $(pub fn $name() -> &'static str {
            $crate::language::pick(concat!($en, "\0", $zh))
        })*
    };
}

thread_local! {
    static CHINESE: Cell<bool> = const { Cell::new(false) };
}

pub fn is_chinese() -> bool {
    CHINESE.get()
}

/// One half of an English and a Chinese text, which are stored as one to keep the page small.
#[inline(never)]
pub fn pick(both: &'static str) -> &'static str {
    let (en, zh) = both.split_once('\0').unwrap_or_default();
    if is_chinese() { zh } else { en }
}

/// Puts values in place of `{0}`, `{1}` and so on. Braces in the values stay as they are.
pub fn fill(template: &str, values: &[&str]) -> String {
    let mut parts = template.split('{');
    let mut filled = String::from(parts.next().unwrap_or(""));
    for part in parts {
        filled +=
            part.bytes().next().and_then(|digit| values.get(usize::from(digit.wrapping_sub(b'0')))).unwrap_or(&"");
        filled += part.get(2..).unwrap_or("");
    }
    filled
}

/// [`fill`] with numbers.
pub fn count(template: &str, numbers: &[u64]) -> String {
    let numbers: Vec<String> = numbers.iter().map(u64::to_string).collect();
    fill(template, &numbers.iter().map(String::as_str).collect::<Vec<_>>())
}

/// Takes the language from the address, else the player's choice, else the host's, else the browser.
pub fn detect() {
    let wishes = [
        query_parameter("lang"),
        settings::stored("language"),
        crate::host::string(&["language"]),
        window().navigator().language(),
    ];
    let known = wishes.into_iter().flatten().find(|tag| tag.starts_with("zh") || tag.starts_with("en"));
    speak(known.is_some_and(|tag| tag.starts_with("zh")));
}

/// Changes to the other language, and remembers that.
pub fn switch() {
    speak(!is_chinese());
    settings::store("language", if is_chinese() { "zh" } else { "en" });
}

fn speak(chinese: bool) {
    CHINESE.set(chinese);
    root().set("lang", if chinese { "zh-Hans" } else { "en" });
}

#[cfg(test)]
mod tests {
    #[test]
    fn values_are_filled_in_by_position_and_stay_text() {
        assert_eq!(super::fill("{1} / {0}!", &["{1}", "b"]), "b / {1}!");
    }
}
