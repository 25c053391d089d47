//! What a player keeps from studying, such as drills and bookmarks. It is exported, merged and synced as levels are.

use super::document::{self, Line};
use super::{entries, fields};
use crate::client::Client;
use crate::key::{Key, Table};
use crate::rows::{Batch, Write};
use crate::storage::NotRead;

/// A list of named notes, each a JSON object, in the row `doc/study/NAME`.
///
/// Where two devices have a note of one name, the one that was written later stays. So give a note that must not be lost
/// a name that is made from its content. A name has 1 to 64 printable ASCII characters, and no space, `/` or `~`.
pub(crate) struct Notebook<'a> {
    client: &'a Client,
    key: Key,
}

pub(crate) struct Note {
    pub name: String,
    pub json: String,
}

impl<'a> Notebook<'a> {
    pub fn open(client: &'a Client, name: &str) -> Self {
        Notebook { client, key: Table::Document.key(entries::STUDY).and(name) }
    }

    /// In the order of their names, which is the same on every device.
    pub async fn notes(&self) -> Result<Vec<Note>, NotRead> {
        let row = self.client.storage().read_one(&self.key).await?.unwrap_or_default();
        let lines = document::read(&row).into_iter().filter(Line::is_object);
        let by_name: std::collections::BTreeMap<_, _> = lines.map(|line| (line.name, line.value)).collect();
        Ok(by_name.into_iter().map(|(name, json)| Note { name, json }).collect())
    }

    /// Adds or replaces one note, and leaves alone those that another tab writes meanwhile.
    pub fn put(&self, name: &str, json: &str) {
        let json = fields::touched(json, self.client.storage().clock().timestamp());
        self.write(name, Some(document::placed_first(&json)));
    }

    pub fn remove(&self, name: &str) {
        self.write(name, None);
    }

    fn write(&self, name: &str, json: Option<String>) {
        self.client.storage().commit(Batch::of(vec![Write::line(&self.key, name, json)]));
        self.client.note_change();
    }
}
