//! What people type: a room's code, and which levels to play. Spaces and a Chinese keyboard's wide forms are fine in both.

use super::is_code;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NotACode {
    Empty,
    NotDigits,
    /// It has so many digits.
    Length(usize),
}

/// The code in a text, which may also be a room's link.
pub fn typed_code(text: &str) -> Result<String, NotACode> {
    let in_link = text.split_once("#/room/").and_then(|(_, rest)| rest.split(['/', '?', '&']).next());
    let code: String = narrowed(in_link.unwrap_or(text)).filter(|&c| c != ' ' && c != '-').collect();
    match code.len() {
        _ if is_code(&code) => Ok(code),
        0 => Err(NotACode::Empty),
        digits if code.bytes().all(|byte| byte.is_ascii_digit()) => Err(NotACode::Length(digits)),
        _ => Err(NotACode::NotDigits),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum NotLevels {
    Empty,
    /// This piece is neither a number nor a rising range.
    Unclear(String),
    NoSuchLevel(usize),
    TooMany,
}

/// The most levels that the server takes for one round.
pub const MAX_LEVELS: usize = 200;

/// Reads `1-5, 8` as indices from 0 into `count` levels, each once and in the order given.
pub fn typed_levels(text: &str, count: usize) -> Result<Vec<usize>, NotLevels> {
    let text: String = narrowed(text).collect();
    let text = text.split('-').map(str::trim_ascii).collect::<Vec<_>>().join("-");
    let mut levels = Vec::new();
    for piece in text.split([',', ' ']).filter(|piece| !piece.is_empty()) {
        let (first, last) = piece.split_once('-').unwrap_or((piece, piece));
        let range = first.parse::<usize>().ok().zip(last.parse::<usize>().ok()).filter(|(first, last)| first <= last);
        let (first, last) = range.ok_or_else(|| NotLevels::Unclear(piece.into()))?;
        if first == 0 || last > count {
            return Err(NotLevels::NoSuchLevel(if first == 0 { 0 } else { last }));
        }
        for index in first - 1..last {
            match levels.contains(&index) {
                true => {}
                false if levels.len() == MAX_LEVELS => return Err(NotLevels::TooMany),
                false => levels.push(index),
            }
        }
    }
    if levels.is_empty() { Err(NotLevels::Empty) } else { Ok(levels) }
}

/// The text that [`typed_levels`] reads as these indices.
pub fn levels_as_text(levels: &[usize]) -> String {
    let piece = |run: &[usize]| match run {
        [first, .., last] => format!("{}-{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    };
    levels.chunk_by(|a, b| a + 1 == *b).map(piece).collect::<Vec<_>>().join(", ")
}

fn narrowed(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| match c {
        '０'..='９' => char::from((c as u32 - '０' as u32) as u8 + b'0'),
        '，' | '、' => ',',
        '－' | '–' | '—' | '~' | '～' => '-',
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_may_have_spaces_wide_digits_or_a_link_around_it() {
        let links = ["http://10.0.0.7:8080/games/#/room/012345", " https://a.test/#/room/012345/screen\n"];
        for text in ["012345", " 012 345 ", "012-345", "０１２\u{3000}３４５", "012\u{a0}345"].iter().chain(&links)
        {
            assert_eq!(typed_code(text).as_deref(), Ok("012345"), "{text}");
        }
    }

    #[test]
    fn what_is_no_code_says_why() {
        use NotACode::*;
        let texts = [" ", "12345", "1234567", "12345o", "一二", "http://10.0.0.7/", "http://a.test/#/room/123"];
        let causes = [Empty, Length(5), Length(7), NotDigits, NotDigits, NotDigits, Length(3)];
        assert_eq!(texts.map(typed_code), causes.map(Err));
    }

    #[test]
    fn levels_are_ranges_and_single_numbers() {
        for text in ["8, 1-3", "8 1 - 3 2", "８，１～３、"] {
            assert_eq!(typed_levels(text, 8), Ok(vec![7, 0, 1, 2]), "{text}");
        }
        assert_eq!(levels_as_text(&[7, 0, 1, 2]), "8, 1-3");
    }

    #[test]
    fn what_is_no_list_of_levels_says_why() {
        use NotLevels::*;
        let texts = [",", "1, x", "5-2", "0-3", "2-1001", "1-1000"];
        let causes = [Empty, Unclear("x".into()), Unclear("5-2".into()), NoSuchLevel(0), NoSuchLevel(1001), TooMany];
        assert_eq!(texts.map(|text| typed_levels(text, 1000)), causes.map(Err));
        assert_eq!(typed_levels(&format!("1-{MAX_LEVELS}, 1"), 1000).map(|levels| levels.len()), Ok(MAX_LEVELS));
    }
}
