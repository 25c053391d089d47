//! The editor's drafts.
//!
//! Each change adds a line under a new name and removes the line that it was made from. So two tabs that change one draft
//! leave two drafts, and neither can overwrite the other's.

use super::document::{self, Line};
use super::fields;
use crate::client::Client;
use crate::key::{Key, Table};
use crate::rows::{Batch, Write};
use crate::storage::NotRead;
use gezi_json::{Json, Object};
use gezi_rules::fingerprint;

pub(super) const DOCUMENT: &str = "draft";
/// Version 0.1.0 had one draft, in two lines that each hold a string.
const ONLY_DRAFT: &str = "draft";
const BEFORE_IT: &str = "before";

/// A level that is being drawn, and may not be one yet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StoredDraft {
    pub rows: String,
    /// The rows before the last change, for undo.
    pub before: Option<String>,
    pub title: String,
    /// It has work that is nowhere else. An untouched copy has none, and nor has a level that was just saved.
    pub is_unsaved: bool,
    /// Its line's name, once it has one.
    revision: Option<String>,
    changed: u64,
}

impl StoredDraft {
    /// One that is not stored yet.
    pub fn new(rows: &str, title: &str) -> StoredDraft {
        StoredDraft { rows: rows.into(), title: title.into(), ..StoredDraft::default() }
    }

    /// The one that was last worked on comes first.
    pub async fn all(client: &Client) -> Result<Vec<StoredDraft>, NotRead> {
        let mut lines = lines(&client.storage().read_one(&key()).await?.unwrap_or_default());
        lines.iter_mut().for_each(|line| line.place = u64::MAX - fields::changed(&line.value));
        Ok(document::in_order(lines).iter().filter_map(StoredDraft::from_line).collect())
    }

    /// The drafts besides this one that have unsaved work.
    pub async fn others(&self, client: &Client) -> Result<Vec<StoredDraft>, NotRead> {
        let all = StoredDraft::all(client).await?;
        Ok(all.into_iter().filter(|other| other.is_unsaved && other.revision != self.revision).collect())
    }

    /// Makes this the draft that the editor opens. Others stay if they have unsaved work, and it says whether any has.
    pub async fn bring_forward(&mut self, client: &Client) -> Result<bool, NotRead> {
        let mut any_stays = false;
        for other in StoredDraft::all(client).await?.into_iter().filter(|other| other.revision != self.revision) {
            self.changed = self.changed.max(other.changed);
            if other.is_unsaved { any_stays = true } else { other.discard(client) }
        }
        self.store(client);
        Ok(any_stays)
    }

    /// Stores it as it is now.
    pub fn store(&mut self, client: &Client) {
        let (storage, mut writes) = (client.storage(), self.removal());
        let revision = storage.new_id();
        self.changed = storage.clock().timestamp().max(self.changed.saturating_add(1));
        self.revision = Some(String::from(&*revision));
        writes.push(Write::line(&key(), &revision, Some(self.to_json())));
        storage.commit(Batch::of(writes));
        client.note_change();
    }

    pub fn discard(&self, client: &Client) {
        client.storage().commit(Batch::of(self.removal()));
        client.note_change();
    }

    fn removal(&self) -> Vec<Write> {
        let revision = self.revision.as_deref();
        let names = revision.into_iter().chain((revision == Some(ONLY_DRAFT)).then_some(BEFORE_IT));
        names.map(|name| Write::line(&key(), name, None)).collect()
    }

    fn to_json(&self) -> String {
        let json = Object::new().number("changed", self.changed).string("rows", &self.rows);
        let json = self.before.iter().fold(json, |json, before| json.string("before", before));
        json.string("title", &self.title).bool("unsaved", self.is_unsaved).finish()
    }

    fn from_line(line: &Line) -> Option<StoredDraft> {
        let json = Json::parse(&line.value).ok()?;
        Some(StoredDraft {
            rows: json.get_string("rows")?,
            before: json.get_string("before"),
            title: json.get_string("title").unwrap_or_default(),
            is_unsaved: json.get_bool("unsaved").unwrap_or(true),
            revision: Some(line.name.clone()),
            changed: fields::changed(&line.value),
        })
    }
}

/// With the draft of version 0.1.0 in today's form.
fn lines(row: &str) -> Vec<Line> {
    let mut lines = document::read(row);
    let string = |name| Json::parse(&lines.iter().find(|line| line.name == name)?.value).ok()?.as_string();
    if let Some(rows) = string(ONLY_DRAFT) {
        let draft = StoredDraft { rows, before: string(BEFORE_IT), is_unsaved: true, ..StoredDraft::default() };
        lines.retain(|line| line.name != ONLY_DRAFT && line.name != BEFORE_IT);
        lines.push(Line { place: 0, name: ONLY_DRAFT.into(), value: draft.to_json() });
    }
    lines
}

/// Every browser's draft of version 0.1.0 has the same name, so it gets one from its content.
pub(super) fn lines_to_merge(row: &str) -> Vec<Line> {
    let mut lines = lines(row);
    for line in lines.iter_mut().filter(|line| line.name == ONLY_DRAFT) {
        line.name = fingerprint(&line.value);
    }
    lines
}

fn key() -> Key {
    Table::Document.key(DOCUMENT)
}
