use crate::check::{MAX_DEPTH, SyntaxError, check};

/// One valid JSON value, borrowed from its text.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a>(&'a str);

impl<'a> Json<'a> {
    pub const EMPTY_OBJECT: Json<'static> = Json("{}");

    pub fn parse(text: &'a str) -> Result<Self, SyntaxError> {
        check(text, MAX_DEPTH).map(|()| Json(text.trim_ascii()))
    }

    /// For a save, an export or a sync, which puts up to four levels around a record that may use all of its own.
    pub fn parse_around_records(text: &'a str) -> Result<Self, SyntaxError> {
        check(text, MAX_DEPTH + 4).map(|()| Json(text.trim_ascii()))
    }

    pub fn text(self) -> &'a str {
        self.0
    }

    /// The text without the white space between tokens, so on one line.
    pub fn compact(self) -> String {
        let mut strings = Strings::default();
        self.0.chars().filter(|&c| strings.holds(c) || !c.is_ascii_whitespace()).collect()
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn as_bool(self) -> Option<bool> {
        self.0.parse().ok()
    }

    /// The value, if it is written as a plain whole number.
    pub fn as_u64(self) -> Option<u64> {
        self.0.parse().ok()
    }

    pub fn as_string(self) -> Option<String> {
        let mut chars = self.0.strip_prefix('"')?.strip_suffix('"')?.chars();
        let mut text = String::with_capacity(self.0.len());
        // `\u` escapes wait here, since two of them may make one character.
        let mut units = Vec::new();
        loop {
            let next = match chars.next() {
                Some('\\') => Some(match chars.next()? {
                    'u' => {
                        let digits = chars.by_ref().take(4).filter_map(|c| c.to_digit(16));
                        units.push(digits.fold(0, |unit, digit| unit << 4 | digit as u16));
                        continue;
                    }
                    'b' => '\u{8}',
                    'f' => '\u{c}',
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    itself => itself,
                }),
                plain => plain,
            };
            if !units.is_empty() {
                text += &String::from_utf16_lossy(&units);
                units.clear();
            }
            match next {
                Some(c) => text.push(c),
                None => return Some(text),
            }
        }
    }

    /// The items of an array.
    pub fn items(self) -> Option<impl Iterator<Item = Json<'a>> + Clone> {
        Some(Children(self.0.strip_prefix('[')?.strip_suffix(']')?))
    }

    /// The fields of an object, in the order written.
    pub fn fields(self) -> Option<impl Iterator<Item = (String, Json<'a>)>> {
        let mut children = Children(self.0.strip_prefix('{')?.strip_suffix('}')?);
        Some(std::iter::from_fn(move || Some((children.next()?.as_string()?, children.next()?))))
    }

    /// The fields of an object that holds only strings.
    pub fn strings(self) -> Option<Vec<(String, String)>> {
        self.fields()?.map(|(name, value)| Some((name, value.as_string()?))).collect()
    }

    pub fn get(self, name: &str) -> Option<Json<'a>> {
        let mut children = Children(self.0.strip_prefix('{')?.strip_suffix('}')?);
        loop {
            let (key, value) = (children.next()?, children.next()?);
            // Few names have escapes, and the others need no copy.
            let is_wanted = match key.0.bytes().any(|byte| byte == b'\\') {
                true => key.as_string()? == name,
                false => key.0.get(1..key.0.len() - 1)? == name,
            };
            if is_wanted {
                return Some(value);
            }
        }
    }

    pub fn get_u64(self, name: &str) -> Option<u64> {
        self.get(name)?.as_u64()
    }

    pub fn get_bool(self, name: &str) -> Option<bool> {
        self.get(name)?.as_bool()
    }

    pub fn get_string(self, name: &str) -> Option<String> {
        self.get(name)?.as_string()
    }
}

/// The names and values between a pair of brackets.
#[derive(Clone)]
struct Children<'a>(&'a str);

impl<'a> Iterator for Children<'a> {
    type Item = Json<'a>;

    fn next(&mut self) -> Option<Json<'a>> {
        let mut strings = Strings::default();
        let mut depth = 0;
        let end = self.0.bytes().position(|byte| {
            if strings.holds(byte.into()) {
                return false;
            }
            depth += i32::from(matches!(byte, b'[' | b'{')) - i32::from(matches!(byte, b']' | b'}'));
            depth == 0 && matches!(byte, b',' | b':')
        });
        let (child, rest) = self.0.split_at_checked(end.unwrap_or(self.0.len()))?;
        self.0 = rest.get(1..).unwrap_or("");
        Some(Json(child.trim_ascii())).filter(|child| !child.0.is_empty())
    }
}

/// Tells the characters of strings from the punctuation between them.
#[derive(Default)]
struct Strings {
    open: bool,
    escaped: bool,
}

impl Strings {
    fn holds(&mut self, c: char) -> bool {
        self.open ^= c == '"' && !self.escaped;
        self.escaped = c == '\\' && !self.escaped;
        self.open
    }
}
