//! Walks a TOML document, with faults that know their place.

use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Keys that are easily written below a `[table]` line, where TOML makes them part of that table.
const TOP_KEYS: [&str; 3] = ["title", "language", "games"];
const MAX_SHOWN_CHARS: usize = 40;

#[derive(Debug)]
pub struct Fault {
    /// In bytes, from the start of the text.
    pub offset: usize,
    pub message: String,
}

/// A value, with its dotted name.
pub struct Item<'a> {
    name: String,
    offset: usize,
    value: &'a DeValue<'a>,
}

pub fn parse(text: &str) -> Result<DeValue<'_>, Fault> {
    DeTable::parse(text).map(|table| DeValue::Table(table.into_inner())).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = text.split('\n').nth(text.bytes().take(offset).filter(|&byte| byte == b'\n').count()).unwrap_or("");
        let hint = if line.contains(['“', '”', '‘', '’', '，', '＝', '【', '\u{a0}', '\u{3000}']) {
            " Use straight quotes, and plain spaces and punctuation."
        } else if line.split_once('=').is_some_and(|(_, value)| value.trim_start().starts_with('#')) {
            " A colour needs quotes, as in \"#ffc0cb\"."
        } else {
            ""
        };
        Fault { offset, message: format!("{}.{hint}", error.message()) }
    })
}

impl<'a> Item<'a> {
    pub fn root(document: &'a DeValue<'a>) -> Self {
        Item { name: String::new(), offset: 0, value: document }
    }

    pub fn fault(&self, words: &str) -> Fault {
        Fault { offset: self.offset, message: format!("{} {words}", self.name) }
    }

    /// A table's keys and values, in the order written.
    pub fn entries(&self) -> Result<Vec<(&'a str, Item<'a>)>, Fault> {
        let table = self.value.as_table().ok_or_else(|| self.fault("must be a table, as in { key = value }"))?;
        let entry = |(key, value): (&'a Spanned<_>, &'a Spanned<DeValue<'a>>)| {
            let (name, dot): (&'a str, _) = (AsRef::as_ref(key.get_ref()), if self.name.is_empty() { "" } else { "." });
            (
                name,
                Item {
                    name: format!("{}{dot}{}", self.name, shown(name)),
                    offset: key.span().start,
                    value: value.get_ref(),
                },
            )
        };
        let mut entries: Vec<_> = table.iter().map(entry).collect();
        entries.sort_by_key(|(_, item)| item.offset);
        Ok(entries)
    }

    /// A table with only `known` keys, each as `read` understands it.
    pub fn table(
        &self,
        known: &[&str],
        mut read: impl FnMut(&str, &Item) -> Result<Value, Fault>,
    ) -> Result<Map<String, Value>, Fault> {
        let entry = |(key, item): (&str, Item)| match key {
            _ if known.contains(&key) => Ok((key.into(), read(key, &item)?)),
            _ if TOP_KEYS.contains(&key) => {
                Err(item.fault(&format!("is unknown. {key} belongs at the top of the file, before any [table].")))
            }
            _ => Err(item.fault(&format!("is unknown. {}", likely(key, known)))),
        };
        self.entries()?.into_iter().map(entry).collect()
    }

    pub fn list(&self, min: usize, max: usize) -> Result<Vec<Item<'a>>, Fault> {
        let items =
            self.value.as_array().filter(|items| (min..=max).contains(&items.len())).ok_or_else(|| {
                match self.value {
                    DeValue::Table(_) => {
                        self.fault(&format!("is a list, so each entry starts with double brackets: [[{}]]", self.name))
                    }
                    _ => self.fault(&format!("must be a list of {min} to {max} items, in [brackets]")),
                }
            })?;
        Ok(items
            .iter()
            .map(|item| Item { name: self.name.clone(), offset: item.span().start, value: item.get_ref() })
            .collect())
    }

    pub fn text(&self, max_chars: usize) -> Result<&'a str, Fault> {
        let fits = |text: &&str| (1..=max_chars).contains(&text.chars().count()) && !text.contains(char::is_control);
        self.value
            .as_str()
            .map(str::trim)
            .filter(fits)
            .ok_or_else(|| self.fault(&format!("must be 1 to {max_chars} characters on one line, in quotes")))
    }

    pub fn one_of(&self, choices: &[&'static str]) -> Result<&'static str, Fault> {
        // A bare 2048 is a number to TOML, and a name to everybody else.
        let given =
            self.value.as_str().map(String::from).or_else(|| Some(self.integer()?.to_string())).unwrap_or_default();
        choices
            .iter()
            .copied()
            .find(|&choice| choice == given)
            .ok_or_else(|| self.fault(&format!("cannot be {:?}. {}", shown(&given), likely(&given, choices))))
    }

    pub fn number(&self, min: i64, max: i64) -> Result<i64, Fault> {
        self.integer()
            .filter(|number| (min..=max).contains(number))
            .ok_or_else(|| self.fault(&format!("must be a whole number from {min} to {max}, without quotes or a unit")))
    }

    pub fn flag(&self) -> Result<bool, Fault> {
        self.value.as_bool().ok_or_else(|| self.fault("must be true or false, without quotes"))
    }

    /// Any value that a setup can hold.
    pub fn json(&self) -> Result<Value, Fault> {
        match self.value {
            DeValue::String(text) => Ok(text.as_ref().into()),
            DeValue::Boolean(flag) => Ok((*flag).into()),
            DeValue::Array(_) => self.list(0, usize::MAX)?.iter().map(Item::json).collect(),
            _ => self
                .integer()
                .map(Value::from)
                .ok_or_else(|| self.fault("must be a whole number, a text, true, false or a list")),
        }
    }

    fn integer(&self) -> Option<i64> {
        self.value.as_integer().and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok())
    }
}

/// The closest of the choices, if one is close.
pub fn closest<'a>(given: &str, choices: &[&'a str]) -> Option<&'a str> {
    let given = shown(given).to_lowercase();
    let distances = choices.iter().map(|&choice| (strsim::osa_distance(&given, choice), choice));
    distances.min().filter(|&(distance, choice)| distance <= choice.len().div_ceil(3)).map(|(_, choice)| choice)
}

pub fn likely(given: &str, choices: &[&str]) -> String {
    match closest(given, choices) {
        Some(choice) => format!("Did you mean {choice:?}?"),
        None => format!("The choices are \"{}\".", choices.join("\", \"")),
    }
}

/// Short, and with nothing that a terminal would act on.
fn shown(text: &str) -> String {
    text.chars().take(MAX_SHOWN_CHARS).map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c }).collect()
}
