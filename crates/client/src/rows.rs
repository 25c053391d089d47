//! Rows of text, and changes to them, as plain data.

use crate::key::Key;
use gezi_json::{Json, Object, array};

/// Keys and values, in key order.
pub type Rows = Vec<(String, String)>;

/// Those of the rows whose keys start with `prefix`.
pub fn starting_with<'a>(rows: &'a [(String, String)], prefix: &str) -> &'a [(String, String)] {
    let rows = &rows[rows.partition_point(|(key, _)| key.as_str() < prefix)..];
    &rows[..rows.partition_point(|(key, _)| key.starts_with(prefix))]
}

pub fn value_of<'a>(rows: &'a [(String, String)], key: &str) -> Option<&'a str> {
    starting_with(rows, key).first().filter(|row| row.0 == key).map(|row| row.1.as_str())
}

/// A change to one row, or to one line of a row that is a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Write {
    pub key: Key,
    /// The first word of the line to change. Other lines stay as the database has them, whichever tab wrote them.
    pub line: Option<String>,
    /// `None` removes the row or line.
    pub value: Option<String>,
}

impl Write {
    pub fn put(key: Key, value: String) -> Self {
        Write { key, line: None, value: Some(value) }
    }

    pub fn remove(key: Key) -> Self {
        Write { key, line: None, value: None }
    }

    pub fn line(key: &Key, name: &str, value: Option<String>) -> Self {
        Write { key: key.clone(), line: Some(name.into()), value }
    }

    /// The row after this change.
    pub fn applied_to(&self, row: Option<&str>) -> Option<String> {
        let Some(name) = &self.line else { return self.value.clone() };
        let start = [name, " "].concat();
        let mut lines = String::new();
        for kept in row.unwrap_or("").split('\n').filter(|line| !line.is_empty() && !line.starts_with(&start)) {
            lines.extend([kept, "\n"]);
        }
        if let Some(value) = &self.value {
            lines.extend([&start, value, "\n"]);
        }
        Some(lines).filter(|lines| !lines.is_empty())
    }
}

/// A row, and what it must hold.
pub type Guard = (Key, Option<String>);

/// Writes that happen together or not at all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Batch {
    /// Where another tab has changed one of these rows, the batch is not written. Other tabs hear of one that is.
    pub guards: Vec<Guard>,
    pub writes: Vec<Write>,
    /// It saves a game with moves, which are kept even if a guard fails.
    pub has_moves: bool,
}

impl Batch {
    pub fn of(writes: Vec<Write>) -> Self {
        Batch { writes, ..Batch::default() }
    }

    pub fn guarded(guard: Guard, writes: Vec<Write>) -> Self {
        Batch { guards: vec![guard], writes, has_moves: false }
    }

    fn touches(&self, key: &Key) -> bool {
        self.guards.iter().any(|guard| guard.0 == *key) || self.writes.iter().any(|write| write.key == *key)
    }

    /// Whether the two have a row in common, and so must be written in order.
    pub(crate) fn overlaps(&self, other: &Batch) -> bool {
        self.guards.iter().any(|guard| other.touches(&guard.0))
            || self.writes.iter().any(|write| other.touches(&write.key))
    }

    /// Whether `later` is guarded by the same rows, and expects them as this batch leaves them.
    pub(crate) fn leads_to(&self, later: &Batch) -> bool {
        self.guards.len() == later.guards.len()
            && later.guards.iter().all(|(key, expected)| {
                self.guards.iter().any(|guard| guard.0 == *key)
                    && self.writes.iter().any(|write| write.key == *key && write.value == *expected)
            })
    }

    /// Takes in a batch that this one [leads to](Self::leads_to), so a queue that cannot drain does not grow with every move.
    pub(crate) fn absorb(&mut self, later: &Batch) {
        self.has_moves |= later.has_moves;
        for write in &later.writes {
            self.writes.retain(|earlier| earlier.key != write.key || earlier.line != write.line);
            self.writes.push(write.clone());
        }
    }

    /// Shows the batch's effect on rows that were read by a prefix.
    pub fn overlay(&self, prefix: &str, rows: &mut Rows) {
        for write in self.writes.iter().filter(|write| write.key.starts_with(prefix)) {
            let at = rows.partition_point(|(key, _)| **key < *write.key);
            let before = rows.get(at).is_some_and(|(key, _)| **key == *write.key).then(|| rows.remove(at).1);
            if let Some(after) = write.applied_to(before.as_deref()) {
                rows.insert(at, (String::from(&*write.key), after));
            }
        }
    }

    pub(crate) fn to_json(&self) -> String {
        let entry = |key: &str, line: &Option<String>, value: &Option<String>| {
            let present =
                [("line", line), ("value", value)].into_iter().filter_map(|(name, text)| Some((name, text.as_ref()?)));
            present.fold(Object::new().string("key", key), |json, (name, text)| json.string(name, text)).finish()
        };
        Object::new()
            .raw("guards", &array(&mut self.guards.iter().map(|(key, value)| entry(key, &None, value))))
            .raw("writes", &array(&mut self.writes.iter().map(|write| entry(&write.key, &write.line, &write.value))))
            .bool("has_moves", self.has_moves)
            .finish()
    }

    pub(crate) fn from_json(json: Json) -> Option<Batch> {
        let mut batch = Batch { has_moves: json.get_bool("has_moves").unwrap_or(true), ..Batch::default() };
        let key = |entry: Json| Some(Key::stored(&entry.get_string("key")?));
        for guard in json.get("guards")?.items()? {
            batch.guards.push((key(guard)?, guard.get_string("value")));
        }
        for write in json.get("writes")?.items()? {
            batch.writes.push(Write {
                key: key(write)?,
                line: write.get_string("line"),
                value: write.get_string("value"),
            });
        }
        Some(batch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn revise(from: &str, to: &str) -> Batch {
        let (slot, list) = (Key::stored("slot"), Key::stored("list"));
        let writes = vec![Write::put(slot.clone(), to.into()), Write::line(&list, to, Some("x".into()))];
        Batch::guarded((slot, Some(from.into())), writes)
    }

    #[test]
    fn a_line_is_replaced_and_the_others_stay() {
        let list = Key::stored("list");
        let write = Write::line(&list, "b", Some("new".into()));
        assert_eq!(write.applied_to(Some("bb 1\nb old\n???")).as_deref(), Some("bb 1\n???\nb new\n"));
        assert_eq!(Write::line(&list, "b", None).applied_to(Some("b old\n")), None);
    }

    #[test]
    fn batches_in_a_chain_become_one_with_the_first_guard() {
        let mut first = revise("1", "2");
        assert!(first.leads_to(&revise("2", "3")));
        assert!(!first.leads_to(&revise("1", "3")));
        first.absorb(&revise("2", "3"));
        let mut rows = vec![("slot".to_string(), "1".to_string())];
        first.overlay("", &mut rows);
        assert_eq!(rows, [("list".into(), "2 x\n3 x\n".into()), ("slot".into(), "3".into())]);
        assert_eq!(first.guards, revise("1", "2").guards);
    }

    #[test]
    fn a_batch_survives_json() {
        let mut batch = revise("1", "2");
        batch.writes.push(Write::remove(Key::stored("gone")));
        assert_eq!(Batch::from_json(Json::parse(&batch.to_json()).unwrap()), Some(batch));
    }
}
