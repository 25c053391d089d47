//! Cuts a program into strings, brackets and names. It knows no one language, only the ways of quoting that many share.

use std::ops::RangeInclusive;

const LEVEL_KEYS: [&str; 4] = ["Title: ", "Author: ", "Collection: ", "Solution title: "];

/// A string's value, and the lines of the file that it stands on.
pub(super) struct Literal {
    pub text: String,
    pub lines: RangeInclusive<usize>,
}

pub(super) enum Token<'a> {
    Literal(Literal),
    /// One between `/*` and `*/`, by its lines.
    Comment(RangeInclusive<usize>),
    Word(&'a str),
    Mark(char),
}

/// It ends early at a string or comment that is never closed.
pub(super) struct Tokens<'a> {
    code: &'a str,
    at: usize,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(code: &'a str) -> Self {
        Tokens { code, at: 0, line: 1 }
    }

    fn take(&mut self, length: usize) -> RangeInclusive<usize> {
        let first = self.line;
        self.line += self.code.as_bytes()[self.at..self.at + length].iter().filter(|&&byte| byte == b'\n').count();
        self.at += length;
        first..=self.line
    }

    /// A string that starts `open` bytes on, and ends at `close`.
    fn enclosed(&mut self, open: usize, close: &str) -> Option<Token<'a>> {
        let rest = &self.code[self.at + open..];
        let content = &rest[..end_of(rest, close, true)?];
        // C++ puts brackets inside the quotes of a raw string.
        let text = content.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(content);
        Some(Token::Literal(Literal { text: unescaped(text), lines: self.take(open + content.len() + close.len()) }))
    }

    /// YAML's block after `|`: the lines that are indented more than the one that it ends.
    fn indented(&mut self, open: usize) -> Token<'a> {
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '-']).len();
        let own = self.code[..self.at].rsplit('\n').next().unwrap_or("");
        let own = if own.trim() == "-" { own.find('-').unwrap_or(0) } else { indent(own) };
        let rest = &self.code[self.at + open..];
        let is_inside = |line: &&str| line.trim().is_empty() || line.len() - line.trim_start().len() > own;
        let length = rest.split_inclusive('\n').take_while(is_inside).map(str::len).sum();
        Token::Literal(Literal {
            text: rest[..length].into(),
            lines: self.take(open + rest[..length].trim_end().len()),
        })
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let (before, rest) = self.code.split_at(self.at);
            let (c, previous) = (rest.chars().next()?, before.chars().next_back().unwrap_or('\n'));
            let after = &rest[c.len_utf8()..];
            let skipped = match c {
                _ if c.is_whitespace() => c.len_utf8(),
                // The words of a level file may hold quotes of any kind.
                _ if previous == '\n' && rest.starts_with("Comment:\n") => rest.find("\nComment-End:")?,
                _ if previous == '\n' && LEVEL_KEYS.iter().any(|key| rest.starts_with(key)) => rest.find('\n')?,
                '`' if rest.starts_with("```") => rest.len() - rest.trim_start_matches('`').len(),
                '/' if after.starts_with('/') => rest.find('\n')?,
                '#' if previous.is_whitespace() => rest.find('\n')?,
                '\\' => 1 + usize::from(after.starts_with(['"', '\'', '`'])),
                '/' if after.starts_with('*') => return Some(Token::Comment(self.take(rest[2..].find("*/")? + 4))),
                '"' | '\'' if rest.starts_with("\"\"\"") || rest.starts_with("'''") => {
                    return self.enclosed(3, &rest[..3]);
                }
                '`' if !previous.is_alphanumeric() || opens_board(after) => return self.enclosed(1, "`"),
                '\'' if previous.is_alphanumeric() && !after.starts_with(['#', ' ']) => 1,
                '"' | '\'' if end_of(after, &rest[..1], false).is_some() || opens_board(after) => {
                    return self.enclosed(1, &rest[..1]);
                }
                '[' if after.strip_prefix('[').is_some_and(opens_board) => return self.enclosed(2, "]]"),
                '|' if previous == ' ' && after.trim_start_matches(['-', '+', '2', '4']).starts_with('\n') => {
                    return Some(self.indented(rest.find('\n')?));
                }
                _ if is_in_word(c) => {
                    let word = rest.split(|c| !is_in_word(c)).next()?;
                    self.take(word.len());
                    return Some(Token::Word(word));
                }
                _ => {
                    if let Some((open, name)) = here_document(rest) {
                        return self.enclosed(open, name);
                    }
                    self.take(c.len_utf8());
                    return Some(Token::Mark(c));
                }
            };
            self.take(skipped);
        }
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Where `close` first stands without a backslash before it.
fn end_of(text: &str, close: &str, spans_lines: bool) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while !bytes.get(at..)?.starts_with(close.as_bytes()) {
        match bytes.get(at)? {
            b'\n' if !spans_lines => return None,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    Some(at)
}

/// Whether a wall comes next, or after one line such as a title. A stray quote is followed by other things.
fn opens_board(text: &str) -> bool {
    let text = text.strip_prefix('(').unwrap_or(text);
    let is_wall = |text: &str| text.trim_start_matches([' ', '\t', '\n', '\\', '-', '_']).starts_with("##");
    is_wall(text)
        || text.strip_prefix('\n').and_then(|rest| rest.split_once('\n')).is_some_and(|parts| is_wall(parts.1))
}

/// The length of an opening such as `<<~MAP`, up to the end of its line, and the name that closes it.
fn here_document(code: &str) -> Option<(usize, &str)> {
    let rest = code.strip_prefix("<<")?;
    let rest = rest.strip_prefix(['<', '~', '-']).unwrap_or(rest).trim_start_matches(['"', '\'']);
    let name = rest
        .split(|c: char| !c.is_ascii_uppercase() && c != '_')
        .next()
        .filter(|name| (2..32).contains(&name.len()))?;
    let rest = rest[name.len()..].trim_start_matches(['"', '\'', ';', ',', ')']);
    rest.starts_with('\n').then_some((code.len() - rest.len(), name))
}

fn unescaped(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        text += plain;
        let mut chars = escape.chars();
        let (letter, after) = (chars.next(), chars.as_str());
        let digits = if letter == Some('u') { 4 } else { 2 };
        let code = |text: &str| u16::from_str_radix(text.get(..digits)?, 16).ok();
        rest = after;
        match (letter, code(after)) {
            (Some('u' | 'x'), Some(unit)) => {
                let low = after[digits..].strip_prefix("\\u").and_then(code).filter(|_| unit >> 10 == 0x36);
                text.extend(char::decode_utf16([unit].into_iter().chain(low)).flatten());
                rest = &after[digits + low.map_or(0, |_| 6)..];
            }
            (Some('n'), _) => text.push('\n'),
            (Some('t'), _) => text.push('\t'),
            (Some('s'), _) => text.push(' '),
            (Some('r' | '\n'), _) => {}
            _ => text.extend(letter),
        }
    }
    text.chars().chain(rest.chars()).filter_map(crate::files::decode::plain).collect()
}
