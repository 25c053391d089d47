//! Players' names.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

pub const MAX_CHARS: usize = 32;
/// More marks than this on one letter spill over other people's rows.
const MAX_MARKS_IN_A_ROW: usize = 4;
/// Persian, the Indic scripts and emoji need these two.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
/// Letters and symbols that draw nothing.
const BLANKS: [char; 5] = ['\u{115f}', '\u{1160}', '\u{3164}', '\u{ffa0}', '\u{2800}'];

/// The name in NFC, with single spaces and none at its ends. The error says what is wrong with it.
pub fn normalise(given: &str) -> Result<String, String> {
    normalise_as("name", given, MAX_CHARS)
}

/// The same for names that a room's players could not tell apart: in another case or width, or with other joiners.
pub fn folded(name: &str) -> String {
    name.nfkc().filter(|c| !JOINERS.contains(c)).flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

/// For another short text that all get to see, such as a "title".
pub fn normalise_as(what: &str, given: &str, max_chars: usize) -> Result<String, String> {
    let is_forbidden = |c: &char| {
        use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator};
        matches!(c.general_category(), Control | Format | LineSeparator | ParagraphSeparator) && !JOINERS.contains(c)
    };
    if let Some(c) = given.chars().find(|c| is_forbidden(c) || BLANKS.contains(c)) {
        return Err(format!("A {what} cannot have the invisible character U+{:04X}.", u32::from(c)));
    }
    let name: Vec<char> = given.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    let is_mark = |c: &char| c.general_category_group() == GeneralCategoryGroup::Mark || JOINERS.contains(c);
    if name.len() > max_chars || name.iter().all(|c| is_mark(c) || *c == ' ') {
        Err(format!("A {what} has 1 to {max_chars} characters."))
    } else if name.split(|c| !is_mark(c)).any(|marks| marks.len() > MAX_MARKS_IN_A_ROW) {
        Err(format!("A letter can have at most {MAX_MARKS_IN_A_ROW} marks."))
    } else {
        Ok(name.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::normalise;

    #[test]
    fn names_of_any_script_are_tidied() {
        let cases =
            [(" 小\u{3000} 明 ", "小 明"), ("Zoe\u{308}", "Zoë"), ("<b>&", "<b>&"), ("👩\u{200d}🚀", "👩\u{200d}🚀")];
        for (given, name) in cases.into_iter().chain(["محمد", "प्रिया"].map(|name| (name, name))) {
            assert_eq!(normalise(given).as_deref(), Ok(name));
        }
    }

    #[test]
    fn invisible_and_overlong_names_are_refused() {
        let (long, piled) = ("字".repeat(33), format!("x{}", "\u{301}".repeat(5)));
        for given in
            ["", " ", "a\0", "a\nb", "a\u{202e}b", "a\u{2066}", "\u{200d}", "\u{3164}", "a\u{200b}", &long, &piled]
        {
            assert!(normalise(given).is_err(), "{given:?}");
        }
    }
}
