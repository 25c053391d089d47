//! Which language the page speaks, and how its texts are written down.

use crate::browser::root;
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

pub fn speak(chinese: bool) {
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
