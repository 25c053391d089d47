//! Cuts a stream into records, holding one at a time, so that a broken or oversized one costs only itself.
//!
//! A record is one line, unless it is JSON with a bracket still open and the next line looks like more of it.

use std::io::{self, BufRead};

use gezi_rules::MAX_JSON_BYTES;

/// Room for the largest record in base64, even if it does not deflate.
const MAX_LINK_BYTES: usize = MAX_JSON_BYTES / 2 * 3;
const BYTE_ORDER_MARK: [u8; 3] = [0xef, 0xbb, 0xbf];

#[derive(Debug, PartialEq)]
pub enum Text {
    Json(String),
    /// A line that is not JSON, and so should be a share link.
    Other(String),
    TooLong,
}

pub struct Entry {
    /// Where the record starts, from 1.
    pub line: u64,
    pub text: Text,
}

pub struct Records<R> {
    input: R,
    line: u64,
}

impl<R: BufRead> Records<R> {
    pub fn new(input: R) -> Self {
        Self { input, line: 1 }
    }

    pub fn read(&mut self) -> io::Result<Option<Entry>> {
        let Some(first) = self.skip_to_record()? else { return Ok(None) };
        let line = self.line;
        let mut json = matches!(first, b'{' | b'[').then(Nesting::default);
        let limit = if json.is_some() { MAX_JSON_BYTES } else { MAX_LINK_BYTES };
        let mut bytes = Vec::new();
        let mut too_long = false;
        while let Some(byte) = self.peek()? {
            if !json.as_mut().map_or(!matches!(byte, b'\n' | b'\r'), |json| json.takes(byte)) {
                break;
            }
            if bytes.len() < limit {
                bytes.push(byte);
            } else {
                too_long |= !byte.is_ascii_whitespace();
            }
            self.advance(byte);
        }
        // Only `meta` can hold text outside ASCII, and it never affects play: a title in another encoding does no harm.
        let text = || String::from_utf8_lossy(bytes.trim_ascii_end()).into_owned();
        let text = match json {
            _ if too_long => Text::TooLong,
            Some(_) => Text::Json(text()),
            None => Text::Other(text()),
        };
        Ok(Some(Entry { line, text }))
    }

    /// Skips white space, and the byte order marks that joining files leaves between records.
    fn skip_to_record(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(byte) if byte.is_ascii_whitespace() || BYTE_ORDER_MARK.contains(&byte) => self.advance(byte),
                next => return Ok(next),
            }
        }
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.input.fill_buf()?.first().copied())
    }

    fn advance(&mut self, byte: u8) {
        self.line += u64::from(byte == b'\n');
        self.input.consume(1);
    }
}

/// Follows JSON just far enough to tell where a record ends. Judging it is the parser's job.
#[derive(Default)]
struct Nesting {
    depth: u64,
    in_string: bool,
    escaped: bool,
    /// The last byte that was not white space.
    last: Option<u8>,
    /// While only white space has followed a line break: whether there was any.
    indented: Option<bool>,
    spans_lines: bool,
}

impl Nesting {
    /// Whether `byte` still belongs to the record.
    fn takes(&mut self, byte: u8) -> bool {
        let closed = self.depth == 0 && self.last.is_some();
        if matches!(byte, b'\n' | b'\r') {
            (self.in_string, self.escaped, self.indented) = (false, false, Some(false));
            return !closed;
        }
        if byte.is_ascii_whitespace() {
            self.indented = self.indented.map(|_| true);
            return true;
        }
        if closed && !self.in_string && (byte == b'{' || byte == BYTE_ORDER_MARK[0]) {
            return false;
        }
        if let Some(indented) = self.indented.take() {
            if self.starts_another(byte, indented) {
                return false;
            }
            self.spans_lines = true;
        }
        match byte {
            _ if self.escaped => self.escaped = false,
            b'"' => self.in_string = !self.in_string,
            _ if self.in_string => self.escaped = byte == b'\\',
            b'{' | b'[' => self.depth += 1,
            b'}' | b']' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.last = Some(byte);
        true
    }

    /// Whether a line that starts with `byte` is the next record, which means that this one was cut short.
    fn starts_another(&self, byte: u8, indented: bool) -> bool {
        match (byte, self.last) {
            (b'{', Some(b':' | b'[' | b',')) if indented => false,
            (b'{', Some(b':')) => !self.spans_lines,
            (b'{', _) => true,
            _ => !indented && (byte == b'#' || byte.is_ascii_alphabetic()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(input: &str) -> Vec<(u64, String)> {
        let mut records = Records::new(input.as_bytes());
        let text = |text| match text {
            Text::Json(text) | Text::Other(text) => text,
            Text::TooLong => "too long".into(),
        };
        std::iter::from_fn(|| records.read().unwrap()).map(|entry| (entry.line, text(entry.text))).collect()
    }

    #[test]
    fn a_document_stays_whole_however_it_is_laid_out() {
        for document in [
            "{\n  \"a\": {\n    \"b\": [\n      {},\n      true\n    ]\n  }\n}",
            "{\r\n\"a\":\r\n{\r\n}\r\n\r\n}",
            "{\"a\":\"}{\\\"\\\\\",\n \"b\":1}",
        ] {
            assert_eq!(cut(&format!("\n{document}\n")), [(2, document.into())]);
        }
    }

    #[test]
    fn a_line_cut_anywhere_leaves_the_next_alone() {
        let whole = r#"{"v":1,"setup":{"board":[[2,0],[0,0]]},"meta":{"title":"a \"b\" {"}}"#;
        for end in 1..whole.len() {
            for next in [whole, "#/open/abc", "https://example.org/#/open/abc"] {
                let broken = &whole[..end];
                assert_eq!(cut(&format!("{broken}\n{next}")), [(1, broken.trim().into()), (2, next.into())]);
            }
        }
    }

    #[test]
    fn joined_files_come_apart() {
        assert_eq!(
            cut("{}{ }\u{feff}{}\n\u{feff}{}"),
            [(1, "{}".into()), (1, "{ }".into()), (1, "{}".into()), (2, "{}".into())]
        );
    }

    #[test]
    fn the_limit_is_exact_and_leaves_out_the_line_end() {
        let sized = |bytes: usize| format!("{{{}}}", " ".repeat(bytes - 2));
        let found = cut(&format!("{} \r\n{}\n{{}}", sized(MAX_JSON_BYTES), sized(MAX_JSON_BYTES + 1)));
        assert_eq!(found[0].1.len(), MAX_JSON_BYTES);
        assert_eq!(found[1..], [(2, "too long".into()), (3, "{}".into())]);
    }
}
