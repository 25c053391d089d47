//! What each line of a text file could be, judged by itself.

use super::super::FileError;
use super::super::assembly::{Budget, expand_rows, too_large_row};
use super::rules::is_rule;
use crate::MovesError;
use std::ops::RangeInclusive;

pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// Without the quoting of a mail.
    pub text: &'a str,
    pub kind: Kind,
}

#[derive(PartialEq)]
pub(super) enum Kind {
    Blank,
    /// A line that only parts others.
    Rule,
    /// One or more rows with a wall, in plain XSB characters.
    Rows(String),
    /// Board characters without a wall: a row if it stands between two.
    Wallless(String),
    /// Part of a `Comment:`, whatever it looks like.
    Comment,
    /// The `Comment:` or `Comment-End:` line of a block.
    CommentEdge,
    /// Words, or moves.
    Text,
}

impl Line<'_> {
    pub fn is_break(&self) -> bool {
        matches!(self.kind, Kind::Blank | Kind::Rule) || matches!(self.kind, Kind::Wallless(_)) && is_rule(self.text)
    }

    pub fn is_mistyped_row(&self) -> bool {
        self.kind == Kind::Text && self.text.trim().starts_with('#') && self.text.ends_with('#')
    }
}

pub(super) fn classify<'a>(
    text: &'a str,
    place: RangeInclusive<usize>,
    budget: &mut Budget,
) -> Result<Vec<Line<'a>>, FileError> {
    let numbers = (*place.start()..).map(|number| number.min(*place.end()));
    let mut raw: Vec<(usize, &str)> = numbers.zip(text.split('\n').map(str::trim_end)).collect();
    drop_double_spacing(&mut raw);
    let mut lines = Vec::with_capacity(raw.len());
    // While in a comment block: where it ends, and whether it is quoted.
    let mut block: Option<(usize, bool)> = None;
    for (index, &(number, whole)) in raw.iter().enumerate() {
        let text = unquoted(whole);
        let (text, kind) = match (block, comment_mark(text)) {
            (Some((end, _)), _) if index == end => {
                block = None;
                ("", Kind::CommentEdge)
            }
            (Some((_, quoted)), _) => (unescaped(if quoted { text } else { whole }), Kind::Comment),
            (None, Some(Mark::Start(first))) => {
                block = block_end(&raw, index).map(|end| (end, text != whole));
                (first, if first.is_empty() { Kind::CommentEdge } else { Kind::Comment })
            }
            (None, Some(Mark::End)) => ("", Kind::CommentEdge),
            _ if text.trim_start().starts_with("::") => continue,
            _ => {
                let text = unfenced(text);
                (text, kind_of(text, number, budget)?)
            }
        };
        lines.push(Line { number, text, kind });
    }
    Ok(lines)
}

fn kind_of(text: &str, number: usize, budget: &mut Budget) -> Result<Kind, FileError> {
    if matches!(text.trim(), "" | ";") {
        return Ok(Kind::Blank);
    }
    if is_framed_number(text.trim()) {
        return Ok(Kind::Text);
    }
    let rows = match expand_rows(text) {
        Ok(rows) => rows,
        Err(MovesError::TooLong) if text.contains('#') => too_large_row(),
        Err(_) if is_rule(text) && !text.trim().starts_with('#') => return Ok(Kind::Rule),
        Err(_) => return Ok(Kind::Text),
    };
    budget.expand(rows.len().saturating_sub(text.len()), number)?;
    let is_walled = |row: &str| row.trim().starts_with(['#', '*']) && row.trim().ends_with(['#', '*']);
    // Digits and letters make words too, so a line with them must be walled at both ends.
    let is_plain = !text.contains(|c: char| c.is_ascii_alphanumeric() || c == '(');
    Ok(match rows.contains('#') {
        true if is_plain || rows.split('\n').any(is_walled) => Kind::Rows(rows),
        false if is_walled(&rows) && !text.contains(['B', 'b', 'P', 'p']) => Kind::Rows(rows),
        false if is_plain || rows.trim().is_empty() => Kind::Wallless(rows),
        _ => Kind::Text,
    })
}

/// A heading such as `### 12 ###`, `--12--` or `*** 1-2 ***`. It would expand to a row, but nobody who writes run
/// lengths counts a symbol right after spelling it out, or leaves a run of three uncounted.
fn is_framed_number(text: &str) -> bool {
    let Some(frame) = text.chars().next().filter(|c| "#*+-_.".contains(*c)) else { return false };
    let (after_start, before_end) = (text.trim_start_matches(frame), text.trim_end_matches(frame));
    let (thickness, inner) = (text.len() - after_start.len(), after_start.trim_end_matches(frame));
    let is_digit = |c: char| c.is_ascii_digit();
    let is_spaced = inner.starts_with(' ') && inner.ends_with(' ');
    let is_label = match inner.trim() {
        number if number.chars().all(is_digit) => is_spaced || thickness >= 2 && number == inner,
        label => is_spaced && thickness >= 3 && label.chars().all(|c| is_digit(c) || "#.-() ".contains(c)),
    };
    before_end.len() == after_start.len() && inner.contains(is_digit) && is_label
}

/// A `Key: value` line, with the key in lower case. A `;` before it is passed over.
pub(super) fn key_of(text: &str) -> Option<(String, &str)> {
    let (key, value) = text.split_once([':', '：'])?;
    (key.len() <= 40).then(|| (key.trim_start_matches([';', ' ', '\t']).trim_end().to_lowercase(), value.trim()))
}

enum Mark<'a> {
    Start(&'a str),
    End,
}

fn comment_mark(text: &str) -> Option<Mark<'_>> {
    let (key, value) = key_of(text).unwrap_or_else(|| (text.get(..12).unwrap_or(text).to_lowercase(), ""));
    match key.as_str() {
        "comment" if text.contains([':', '：']) => Some(Mark::Start(value)),
        "comment-end" | "comment_end" => Some(Mark::End),
        _ => None,
    }
}

/// Whether a line of notes would start or end a comment, or is such a line with backslashes before it.
pub(super) fn needs_escape(text: &str) -> bool {
    comment_mark(unquoted(text.trim_start_matches('\\'))).is_some()
}

fn unescaped(text: &str) -> &str {
    text.strip_prefix('\\').filter(|rest| needs_escape(rest)).unwrap_or(text)
}

/// A `Comment:` is a block if an end comes before the next one.
fn block_end(raw: &[(usize, &str)], start: usize) -> Option<usize> {
    let (end, mark) = (start + 1..raw.len()).find_map(|index| Some((index, comment_mark(unquoted(raw[index].1))?)))?;
    matches!(mark, Mark::End).then_some(end)
}

fn unquoted(mut text: &str) -> &str {
    while let Some(rest) = text.trim_start_matches(' ').strip_prefix('>') {
        text = rest;
    }
    text
}

/// Without the marks of a forum's code block.
fn unfenced(text: &str) -> &str {
    if ["```", "~~~"].iter().any(|fence| text.trim_start().starts_with(fence)) {
        return "";
    }
    let text = ["[code]", "[CODE]", "<pre>"].iter().find_map(|tag| text.trim_start().strip_prefix(tag)).unwrap_or(text);
    let end_mark = ["[/code]", "[/CODE]", "</pre>", "```"].iter().find_map(|tag| text.strip_suffix(tag));
    // After words, the mark may be part of a title.
    end_mark.filter(|row| expand_rows(row).is_ok()).unwrap_or(text)
}

/// Some editors paste every line as a paragraph.
fn drop_double_spacing(raw: &mut Vec<(usize, &str)>) {
    if raw.windows(2).all(|pair| pair[0].1.is_empty() || pair[1].1.is_empty())
        && !raw.iter().any(|line| line.1.contains("#|"))
    {
        let mut after_text = false;
        raw.retain(|line| !std::mem::replace(&mut after_text, !line.1.is_empty()));
    }
}
