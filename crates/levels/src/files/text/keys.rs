//! What a line of words says: a known key with its value, or perhaps a title.

use super::super::assembly::one_line;
use super::lines::{Kind, Line, key_of};

/// Lines with these keys are never a title line, although a title may hold a colon.
const KEYS: [&str; 25] = [
    "title",
    "author",
    "collection",
    "set",
    "copyright",
    "date",
    "date created",
    "date of last change",
    "description",
    "difficulty",
    "e-mail",
    "email",
    "game",
    "homepage",
    "id",
    "note",
    "optimality",
    "optimizer",
    "solution",
    "solution title",
    "solver",
    "time",
    "url",
    "web site",
    "website",
];
const SYNONYMS: [(&str, &str); 8] = [
    ("authors", "author"),
    ("标题", "title"),
    ("作者", "author"),
    ("版权", "copyright"),
    ("关卡集", "set"),
    ("日期", "date"),
    ("难度", "difficulty"),
    ("备注", "note"),
];
pub(super) const LONGEST_HEADING: usize = 60;

/// One of the known keys, by its usual name, and its value.
pub(super) fn key<'a>(line: &Line<'a>) -> Option<(&'static str, &'a str)> {
    let (key, value) = (line.kind == Kind::Text).then(|| key_of(line.text))??;
    let synonym = || SYNONYMS.iter().find(|synonym| synonym.0 == key).map(|synonym| synonym.1);
    Some((KEYS.into_iter().find(|&known| known == key).or_else(synonym)?, value))
}

/// The first value that a key has in some lines.
pub(super) fn value_of<'a>(name: &str, lines: impl IntoIterator<Item = &'a Line<'a>>) -> Option<String> {
    lines.into_iter().filter_map(key).find(|key| key.0 == name).map(|key| one_line(key.1))
}

pub(super) fn can_be_title(line: &Line) -> bool {
    line.kind == Kind::Text && key(line).is_none()
}

/// A title line that starts with `;`.
pub(super) fn is_label(line: &Line) -> bool {
    line.text.trim_start().starts_with(';') && can_be_title(line)
}

pub(super) fn label(line: &Line) -> String {
    one_line(line.text.trim_start().trim_start_matches(';'))
}

/// Such as "12", "Level 12", "screen.12" or "第12关".
pub(super) fn is_numbering(title: &str) -> bool {
    let title = title.trim_end_matches(['关', ' ']);
    let word = title.trim_end_matches(|c: char| c.is_ascii_digit());
    word.len() < title.len()
        && ["", "level", "screen", "maze", "no", "puzzle", "stage", "第", "关卡"]
            .contains(&word.trim_end_matches([' ', '.', '#', ':']).to_lowercase().as_str())
}
