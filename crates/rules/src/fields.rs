//! Reads the fields of a record or a setup, with errors that name them.

use crate::{Problem, RecordError};
use gezi_json::Json;

/// How much of an unknown field's name an error repeats.
const MAX_NAME_CHARS: usize = 60;

/// A JSON object that has only known fields, each once.
pub(crate) struct Fields<'a> {
    prefix: &'static str,
    values: Vec<(String, Json<'a>)>,
}

impl<'a> Fields<'a> {
    pub fn of_record(object: Json<'a>, known: &[&str]) -> Result<Self, RecordError> {
        Self::new("", object, known)
    }

    pub fn of_setup(object: Json<'a>, known: &[&str]) -> Result<Self, RecordError> {
        Self::new("setup.", object, known)
    }

    fn new(prefix: &'static str, object: Json<'a>, known: &[&str]) -> Result<Self, RecordError> {
        let mut fields = Fields { prefix, values: Vec::new() };
        for (name, value) in object.fields().into_iter().flatten() {
            if !known.contains(&name.as_str()) {
                let shown: String = name.chars().take(MAX_NAME_CHARS).collect();
                return Err(fields.error(&shown, Problem::Unknown));
            }
            if fields.get(&name).is_some() {
                return Err(fields.error(&name, Problem::Repeated));
            }
            fields.values.push((name, value));
        }
        Ok(fields)
    }

    pub fn get(&self, name: &str) -> Option<Json<'a>> {
        self.values.iter().find(|(key, _)| key == name).map(|&(_, value)| value)
    }

    pub fn error(&self, name: &str, problem: Problem) -> RecordError {
        field_error(&[self.prefix, name].concat(), problem)
    }

    /// A field as `read` understands it, or `None` where it is absent.
    pub fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(Json<'a>) -> Result<T, Problem>,
    ) -> Result<Option<T>, RecordError> {
        self.get(name).map(read).transpose().map_err(|problem| self.error(name, problem))
    }

    pub fn number(&self, name: &str, min: u32, max: u32, default: u32) -> Result<u32, RecordError> {
        Ok(self.read(name, |value| number(value, min, max))?.unwrap_or(default))
    }

    /// A switch that is off unless given.
    pub fn flag(&self, name: &str) -> Result<bool, RecordError> {
        let flag = self.read(name, |value| value.as_bool().ok_or(Problem::Expected("true or false")))?;
        Ok(flag.unwrap_or(false))
    }

    pub fn string(&self, name: &str) -> Result<Option<String>, RecordError> {
        self.read(name, |value| value.as_string().ok_or(Problem::Expected("a string")))
    }
}

pub(crate) fn field_error(field: &str, problem: Problem) -> RecordError {
    RecordError::Field { field: field.into(), problem }
}

pub(crate) fn number(value: Json, min: u32, max: u32) -> Result<u32, Problem> {
    let (min, max) = (min.into(), max.into());
    let number = value.as_u64().filter(|number| (min..=max).contains(number));
    number.map(|number| number as u32).ok_or(Problem::Range(min, max))
}

/// The items of a list, read no further than its limit.
pub(crate) fn list(value: Json, min: usize, max: usize) -> Result<Vec<Json>, Problem> {
    let items = value.items().map(|items| items.take(max + 1).collect::<Vec<_>>());
    items.filter(|items| (min..=max).contains(&items.len())).ok_or(Problem::Length(min, max))
}
