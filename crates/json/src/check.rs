//! The grammar of RFC 8259.

/// How deep arrays and objects may nest.
pub(crate) const MAX_DEPTH: u32 = 128;

/// Where and why a text is not JSON.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not valid JSON: expected {expected} at line {line}, column {column}")]
pub struct SyntaxError {
    expected: &'static str,
    line: usize,
    column: usize,
}

impl SyntaxError {
    /// The line and the column, from 1.
    pub fn place(&self) -> (usize, usize) {
        (self.line, self.column)
    }
}

/// Checks that `text` is exactly one JSON value.
pub(crate) fn check(text: &str, max_depth: u32) -> Result<(), SyntaxError> {
    let mut scanner = Scanner { bytes: text.as_bytes(), at: 0, max_depth };
    scanner.document().map_err(|expected| {
        let (mut line, mut column) = (1, 1);
        for (_, c) in text.char_indices().take_while(|&(at, _)| at < scanner.at) {
            (line, column) = if c == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        SyntaxError { expected, line, column }
    })
}

struct Scanner<'a> {
    bytes: &'a [u8],
    at: usize,
    max_depth: u32,
}

/// The error is what should have come next.
type Scan = Result<(), &'static str>;

impl Scanner<'_> {
    fn document(&mut self) -> Scan {
        self.value(0)?;
        if self.at == self.bytes.len() { Ok(()) } else { Err("the end of the text") }
    }

    fn value(&mut self, depth: u32) -> Scan {
        self.skip_space();
        match self.peek() {
            Some(b'[' | b'{') if depth == self.max_depth => return Err("at most 128 levels of nesting"),
            Some(b'[') => self.container(b']', depth)?,
            Some(b'{') => self.container(b'}', depth)?,
            Some(b'"') => self.string()?,
            Some(b'-' | b'0'..=b'9') => self.number()?,
            _ => self.word()?,
        }
        self.skip_space();
        Ok(())
    }

    fn container(&mut self, close: u8, depth: u32) -> Scan {
        self.at += 1;
        self.skip_space();
        if self.eat(&[close]) {
            return Ok(());
        }
        loop {
            if close == b'}' {
                self.skip_space();
                self.string()?;
                self.skip_space();
                self.expect(b":", "a colon")?;
            }
            self.value(depth + 1)?;
            if self.eat(&[close]) {
                return Ok(());
            }
            self.expect(b",", "a comma or a closing bracket")?;
        }
    }

    fn string(&mut self) -> Scan {
        self.expect(b"\"", "a name in double quotes")?;
        loop {
            let byte = self.peek().filter(|&byte| byte >= b' ').ok_or("a closing quote")?;
            self.at += 1;
            match byte {
                b'"' => return Ok(()),
                b'\\' if self.eat(b"u") => {
                    for _ in 0..4 {
                        self.expect(b"0123456789abcdefABCDEF", "four hexadecimal digits")?;
                    }
                }
                b'\\' => self.expect(b"\"\\/bfnrt", "an escape")?,
                _ => {}
            }
        }
    }

    fn number(&mut self) -> Scan {
        self.eat(b"-");
        if !self.eat(b"0") {
            self.digits()?;
        }
        if self.eat(b".") {
            self.digits()?;
        }
        if self.eat(b"eE") {
            self.eat(b"+-");
            self.digits()?;
        }
        Ok(())
    }

    fn digits(&mut self) -> Scan {
        self.expect(b"0123456789", "a digit")?;
        while self.eat(b"0123456789") {}
        Ok(())
    }

    fn word(&mut self) -> Scan {
        let rest = &self.bytes[self.at..];
        let word = ["true", "false", "null"].into_iter().find(|word| rest.starts_with(word.as_bytes()));
        self.at += word.ok_or("a value")?.len();
        Ok(())
    }

    fn skip_space(&mut self) {
        while self.eat(b" \t\r\n") {}
    }

    fn peek(&self) -> Option<u8> {
        self.bytes.get(self.at).copied()
    }

    fn eat(&mut self, any_of: &[u8]) -> bool {
        let found = self.peek().is_some_and(|byte| any_of.contains(&byte));
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, any_of: &[u8], name: &'static str) -> Scan {
        if self.eat(any_of) { Ok(()) } else { Err(name) }
    }
}
