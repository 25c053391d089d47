//! What a player keeps from studying, such as drills and bookmarks. It is exported, merged and synced as levels are.

use super::document::{self, Line};
use super::{entries, fields};
use crate::client::Client;
use crate::key::{Key, Table};
use crate::rows::{Batch, Rows, Write, value_of};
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

/// All the notebooks whose names start alike, read at once. Each goes by the rest of its name.
pub(crate) struct Notebooks {
    prefix: Key,
    rows: Rows,
}

impl<'a> Notebook<'a> {
    pub fn open(client: &'a Client, name: &str) -> Self {
        Notebook { client, key: Table::Document.key(entries::STUDY).and(name) }
    }

    /// In the order of their names, which is the same on every device.
    pub async fn notes(&self) -> Result<Vec<Note>, NotRead> {
        Ok(notes_in(&self.client.storage().read_one(&self.key).await?.unwrap_or_default()))
    }

    /// Adds or replaces one note, and leaves alone those that another tab writes meanwhile.
    pub fn put(&self, name: &str, json: &str) {
        self.write(self.putting(name, json));
    }

    pub fn remove(&self, name: &str) {
        self.write(self.removing(name));
    }

    /// For a batch of several changes. Whoever commits it tells the client of the change.
    pub fn putting(&self, name: &str, json: &str) -> Write {
        let json = fields::touched(json, self.client.storage().clock().timestamp());
        Write::line(&self.key, name, Some(document::placed_first(&json)))
    }

    pub fn removing(&self, name: &str) -> Write {
        Write::line(&self.key, name, None)
    }

    fn write(&self, write: Write) {
        self.client.storage().commit(Batch::of(vec![write]));
        self.client.note_change();
    }
}

impl Notebooks {
    pub async fn read(client: &Client, start: &str) -> Result<Notebooks, NotRead> {
        let prefix = Notebook::open(client, start).key;
        Ok(Notebooks { rows: client.storage().read(&prefix).await?, prefix })
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn notes(&self, notebook: &str) -> Vec<Note> {
        notes_in(self.row(notebook))
    }

    pub fn has_note(&self, notebook: &str, name: &str) -> bool {
        self.row(notebook).split('\n').any(|line| line.strip_prefix(name).is_some_and(|rest| rest.starts_with(" {")))
    }

    fn row(&self, notebook: &str) -> &str {
        value_of(&self.rows, &self.prefix.and(notebook)).unwrap_or("")
    }
}

fn notes_in(row: &str) -> Vec<Note> {
    let lines = document::read(row).into_iter().filter(Line::is_object);
    let by_name: std::collections::BTreeMap<_, _> = lines.map(|line| (line.name, line.value)).collect();
    by_name.into_iter().map(|(name, json)| Note { name, json }).collect()
}
