//! Bytes to text, whatever the encoding and the line ends.

use super::FileError;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

pub(super) const MAX_LINES: usize = 2_000_000;
/// How far in the start of a file is looked at, for its kind of UTF-16 or an XML declaration.
const HEAD_BYTES: usize = 200;

/// Lines end in `\n`. Non-breaking spaces are plain ones, and invisible and control characters are gone.
pub(super) fn text(bytes: &[u8]) -> Result<String, FileError> {
    let decoded = encoding(bytes).decode(bytes).0;
    let (mut text, mut lines) = (String::with_capacity(decoded.len()), 0);
    let mut chars = decoded.chars().peekable();
    while let Some(c) = chars.next() {
        let Some(c) = plain(c).filter(|_| c != '\r' || !matches!(chars.peek(), Some('\n'))) else { continue };
        lines += usize::from(c == '\n');
        if lines > MAX_LINES {
            return Err(FileError::TooManyLines);
        }
        text.push(c);
    }
    Ok(text)
}

pub(super) fn plain(c: char) -> Option<char> {
    match c {
        '\r' | '\n' | '\u{c}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' => Some(' '),
        '\u{200b}' | '\u{feff}' | '\u{2060}' | '\u{fffe}' | '\u{ffff}' => None,
        _ => Some(c).filter(|&c| c == '\t' || !c.is_control()),
    }
}

/// A byte order mark overrides this.
fn encoding(bytes: &[u8]) -> &'static Encoding {
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    // Boards are ASCII, which in UTF-16 has a zero in every other byte.
    let zeros = |offset| bytes.iter().skip(offset).step_by(2).take(1 << 14).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > 4 * even + 4 => return UTF_16LE,
        (even, odd) if even > 4 * odd + 4 => return UTF_16BE,
        _ => {}
    }
    // An editor that saves as UTF-8 leaves the old declaration, so valid UTF-8 comes first.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let head = String::from_utf8_lossy(head);
    let label = head.strip_prefix("<?xml").and_then(|rest| rest.split_once("encoding")?.1.split(['"', '\'']).nth(1));
    label
        .and_then(|label| Encoding::for_label(label.as_bytes()))
        .filter(|&declared| declared != UTF_8 && declared.is_ascii_compatible())
        .unwrap_or_else(|| {
            let mut detector = chardetng::EncodingDetector::new();
            detector.feed(bytes, true);
            detector.guess(None, false)
        })
}
