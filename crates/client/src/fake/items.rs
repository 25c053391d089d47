//! One player's synced items, as the server keeps them.

use gezi_json::{Json, Object, array};
use std::collections::BTreeMap;

/// Few, so that tests meet many pages.
const PAGE_ITEMS: usize = 7;

#[derive(Clone, Default, PartialEq)]
pub struct Items {
    choices: u64,
    is_on: bool,
    /// Values by name, each with its revision.
    pub values: BTreeMap<String, (u64, String)>,
    revision: u64,
    /// A random mark for each change. A cursor with another mark is from a past that this server has not had.
    marks: Vec<u64>,
}

impl Items {
    pub fn choose(&mut self, body: Json, mark: u64) -> Object {
        let (choices, enabled) =
            (body.get_u64("choices").unwrap_or(self.choices + 1), body.get_bool("enabled").unwrap());
        if choices > self.choices {
            if !(enabled && self.is_on) {
                *self = Items { is_on: enabled, marks: vec![mark], ..Items::default() };
            }
            self.choices = choices;
        }
        self.state()
    }

    fn state(&self) -> Object {
        let state = ["unasked", "off", "on"][usize::from(self.choices > 0) + usize::from(self.is_on)];
        Object::new().string("state", state).number("choices", self.choices)
    }

    /// `None` if the items would exceed the quota.
    pub fn exchange(&mut self, body: Json, mark: u64, quota: usize) -> Option<Object> {
        if !self.is_on {
            return Some(self.state());
        }
        let given = body.get_string("cursor");
        let since = given.as_ref().and_then(|cursor| {
            let (revision, mark) = cursor.split_once('.')?;
            self.marks.contains(&mark.parse().ok()?).then(|| revision.parse().ok())?
        });
        let sent = body.get("items").and_then(Json::items).filter(|_| since == Some(self.revision));
        if let Some(items) = sent.clone() {
            let mut after = self.clone();
            for item in items {
                after.revision += 1;
                after.values.insert(
                    item.get_string("name").unwrap(),
                    (after.revision, item.get("value").unwrap().text().into()),
                );
            }
            (after.bytes() <= quota.max(self.bytes())).then(|| *self = after)?;
            self.marks.push(mark);
        }
        let since = if sent.is_some() { self.revision } else { since.unwrap_or(0) };
        let mut news: Vec<_> = self.values.iter().filter(|(_, (revision, _))| *revision > since).collect();
        news.sort_by_key(|(_, (revision, _))| *revision);
        let more = news.len() > PAGE_ITEMS;
        news.truncate(PAGE_ITEMS);
        let reached = if more { news[PAGE_ITEMS - 1].1.0 } else { self.revision };
        let mut items =
            news.iter().map(|(name, (_, value))| Object::new().string("name", name).raw("value", value).finish());
        let is_reset = given.is_some_and(|cursor| self.marks.iter().all(|mark| !cursor.ends_with(&format!(".{mark}"))));
        let answer = self
            .state()
            .string("cursor", &format!("{reached}.{}", self.marks.last()?))
            .raw("items", &array(&mut items));
        Some(answer.bool("more", more).bool("stored", sent.is_some()).bool("reset", is_reset))
    }

    fn bytes(&self) -> usize {
        self.values.values().map(|(_, value)| value.len()).sum()
    }
}
