//! Changes to the rows, as plain data.

use gezi_json::{Json, Object, array};

/// Keys and values, in key order.
pub type Rows = Vec<(String, String)>;

/// A change to one row, or to one line of a row that is a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Write {
    pub key: String,
    /// The first word of the line to change. Other lines stay as the database has them, whichever tab wrote them.
    pub line: Option<String>,
    /// `None` removes the row or line.
    pub value: Option<String>,
}

impl Write {
    pub fn row(key: String, value: Option<String>) -> Self {
        Write { key, line: None, value }
    }

    pub fn line(key: &str, name: &str, value: Option<String>) -> Self {
        Write { key: key.into(), line: Some(name.into()), value }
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

/// Writes that happen together or not at all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Batch {
    /// Rows and what they must hold. Where another tab has changed one, the batch is dropped.
    pub guards: Vec<(String, Option<String>)>,
    pub writes: Vec<Write>,
}

impl Batch {
    /// A batch of one row that is written whatever it held.
    pub fn put(key: String, value: String) -> Self {
        Batch { guards: Vec::new(), writes: vec![Write::row(key, Some(value))] }
    }

    /// Whether `later` is guarded by the same rows, and expects them as this batch leaves them.
    pub fn leads_to(&self, later: &Batch) -> bool {
        self.guards.len() == later.guards.len()
            && later.guards.iter().all(|(key, expected)| {
                self.guards.iter().any(|guard| guard.0 == *key)
                    && self.writes.iter().any(|write| write.key == *key && write.value == *expected)
            })
    }

    /// Takes in a batch that this one [leads to](Self::leads_to), so a queue that cannot drain does not grow with every move.
    pub fn absorb(&mut self, later: Batch) {
        for write in later.writes {
            self.writes.retain(|earlier| earlier.key != write.key || earlier.line != write.line);
            self.writes.push(write);
        }
    }

    /// Shows the batch's effect on rows that were read by a prefix.
    pub fn overlay(&self, prefix: &str, rows: &mut Rows) {
        for write in self.writes.iter().filter(|write| write.key.starts_with(prefix)) {
            let at = rows.partition_point(|(key, _)| *key < write.key);
            let before = rows.get(at).is_some_and(|(key, _)| *key == write.key).then(|| rows.remove(at).1);
            if let Some(after) = write.applied_to(before.as_deref()) {
                rows.insert(at, (write.key.clone(), after));
            }
        }
    }

    pub fn to_json(&self) -> String {
        let entry = |key: &str, line: &Option<String>, value: &Option<String>| {
            let present =
                [("line", line), ("value", value)].into_iter().filter_map(|(name, text)| Some((name, text.as_ref()?)));
            present.fold(Object::new().string("key", key), |json, (name, text)| json.string(name, text)).finish()
        };
        Object::new()
            .raw("guards", &array(&mut self.guards.iter().map(|(key, value)| entry(key, &None, value))))
            .raw("writes", &array(&mut self.writes.iter().map(|write| entry(&write.key, &write.line, &write.value))))
            .finish()
    }

    pub fn from_json(json: Json) -> Option<Batch> {
        let mut batch = Batch::default();
        for guard in json.get("guards")?.items()? {
            batch.guards.push((guard.get_string("key")?, guard.get_string("value")));
        }
        for write in json.get("writes")?.items()? {
            let key = write.get_string("key")?;
            batch.writes.push(Write { key, line: write.get_string("line"), value: write.get_string("value") });
        }
        Some(batch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn revise(from: &str, to: &str) -> Batch {
        let writes = vec![Write::row("slot".into(), Some(to.into())), Write::line("list", to, Some("x".into()))];
        Batch { guards: vec![("slot".into(), Some(from.into()))], writes }
    }

    #[test]
    fn a_line_is_replaced_and_the_others_stay() {
        let write = Write::line("list", "b", Some("new".into()));
        assert_eq!(write.applied_to(Some("bb 1\nb old\n???")).as_deref(), Some("bb 1\n???\nb new\n"));
        assert_eq!(Write::line("list", "b", None).applied_to(Some("b old\n")), None);
    }

    #[test]
    fn batches_in_a_chain_become_one_with_the_first_guard() {
        let mut first = revise("1", "2");
        assert!(first.leads_to(&revise("2", "3")));
        assert!(!first.leads_to(&revise("1", "3")));
        first.absorb(revise("2", "3"));
        let mut rows = vec![("slot".to_string(), "1".to_string())];
        first.overlay("", &mut rows);
        assert_eq!(rows, [("list".into(), "2 x\n3 x\n".into()), ("slot".into(), "3".into())]);
        assert_eq!(first.guards, revise("1", "2").guards);
    }

    #[test]
    fn a_batch_survives_json() {
        let mut batch = revise("1", "2");
        batch.writes.push(Write::row("gone".into(), None));
        assert_eq!(Batch::from_json(Json::parse(&batch.to_json()).unwrap()), Some(batch));
    }
}
