//! Collections, their levels and the editor's drafts travel line by line.
//!
//! Each line has a *generation*, which every change or deletion raises. So a server that was restored cannot bring back
//! what has been deleted since. Where a deletion meets a change that it knew nothing of, the change stays.

use super::book::Book;
use super::{Pace, Stamp, stamp};
use crate::key::Table;
use crate::levels::entries::{self, Entries, Entry, HEADINGS};
use crate::rows::{Batch, Write, value_of};
use crate::storage::{NotRead, Storage};
use gezi_json::{Json, Object};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// The start of the names of the book's rows for a document's lines, and for its stamp while nothing in it waits.
const LINES: &str = "lines/";
const WHOLE: &str = "whole/";

#[derive(Clone, Copy, Default)]
struct Known {
    generation: u64,
    stamp: Stamp,
    /// The line's own count of changes to its words.
    worded: u64,
    /// The server may have lost it.
    is_doubted: bool,
}

/// One line's item.
pub struct Change {
    document: String,
    name: String,
    generation: u64,
    /// `None` if it was deleted.
    entry: Option<Entry>,
}

impl Change {
    pub fn read(item: &str, value: Json) -> Option<Change> {
        let (document, name) = Table::Document.name_in(item)?.rsplit_once('/')?;
        let entry = match value.get("line") {
            Some(line) => Some(Entry::checked(value.get_u64("place")?, line)?),
            None => None,
        };
        let generation = value.get_u64("generation")?;
        entries::is_known(document, name).then(|| Change {
            document: document.into(),
            name: name.into(),
            generation,
            entry,
        })
    }

    pub fn is_deletion(&self) -> bool {
        self.entry.is_none()
    }

    pub fn item_name(&self) -> String {
        [Table::Document.prefix(), &self.document, "/", &self.name].concat()
    }

    pub fn item_value(&self) -> String {
        let json = Object::new().number("generation", self.generation);
        self.entry.iter().fold(json, |json, entry| json.number("place", entry.place).raw("line", &entry.json)).finish()
    }

    fn known(&self) -> Known {
        let worded = self.entry.as_ref().map_or(0, Entry::worded);
        Known { generation: self.generation, stamp: look(self.entry.as_ref()), worded, is_doubted: false }
    }
}

fn look(entry: Option<&Entry>) -> Stamp {
    entry.map_or(0, |entry| stamp(&entry.json) ^ (entry.place << 1))
}

fn read_known(book: &Book, document: &str) -> BTreeMap<String, Known> {
    let read = |line: &str| {
        let mut words = line.split(' ');
        let name = words.next()?.to_string();
        let mut number = || words.next()?.parse::<u64>().ok();
        Some((name, Known { generation: number()?, stamp: number()?, worded: number()?, is_doubted: number()? == 1 }))
    };
    book.row(&[LINES, document].concat()).lines().filter_map(read).collect()
}

fn write_known(book: &mut Book, document: &str, known: &BTreeMap<String, Known>) {
    let line = |(name, it): (&String, &Known)| {
        format!("{name} {} {} {} {}\n", it.generation, it.stamp, it.worded, u64::from(it.is_doubted))
    };
    book.set_row(&[LINES, document].concat(), known.iter().map(line).collect());
    book.set_row(&[WHOLE, document].concat(), String::new());
}

pub fn doubt(book: &mut Book) {
    for document in book.names(LINES) {
        let mut known = read_known(book, &document);
        known.values_mut().for_each(|known| known.is_doubted = true);
        write_known(book, &document, &known);
    }
}

/// A collection's heading comes after its levels, so that it appears whole and goes last.
fn in_order(documents: impl Iterator<Item = String>) -> Vec<String> {
    documents.map(|name| (name == HEADINGS, name)).collect::<BTreeSet<_>>().into_iter().map(|(_, name)| name).collect()
}

pub async fn changes(storage: &Storage, book: &mut Book) -> Result<VecDeque<Change>, NotRead> {
    let (rows, mut pace) = (storage.read(&Table::Document.key("")).await?, Pace::new(storage));
    let here = rows.iter().filter_map(|(key, _)| Table::Document.name_in(key)).map(String::from);
    let (mut deletions, mut others) = (VecDeque::new(), VecDeque::new());
    for document in in_order(here.chain(book.names(LINES))) {
        let (row, whole) =
            (value_of(&rows, &Table::Document.key(&document)).unwrap_or(""), [WHOLE, &document].concat());
        if book.row(&whole) == stamp(row).to_string() {
            continue;
        }
        let (mut lines, before) = (Entries::read(&document, row).by_name, deletions.len() + others.len());
        pace.rest().await;
        let known = read_known(book, &document);
        let names: BTreeSet<String> = lines.keys().chain(known.keys()).cloned().collect();
        for name in names.into_iter().filter(|name| entries::is_known(&document, name)) {
            let (entry, known) = (lines.remove(&name), known.get(&name).copied().unwrap_or_default());
            let has_changed = look(entry.as_ref()) != known.stamp;
            if has_changed || known.is_doubted {
                let (list, generation) = (
                    if entry.is_some() { &mut others } else { &mut deletions },
                    known.generation + u64::from(has_changed),
                );
                list.push_back(Change { document: document.clone(), name, generation, entry });
            }
        }
        if deletions.len() + others.len() == before {
            book.set_row(&whole, stamp(row).to_string());
        }
        pace.rest().await;
    }
    deletions.append(&mut others);
    Ok(deletions)
}

/// The server has stored these.
pub fn agree(book: &mut Book, changes: &[Change]) {
    for changes in changes.chunk_by(|a, b| a.document == b.document) {
        let mut known = read_known(book, &changes[0].document);
        known.extend(changes.iter().map(|change| (change.name.clone(), change.known())));
        write_known(book, &changes[0].document, &known);
    }
}

pub async fn receive(
    storage: &Storage,
    book: &mut Book,
    changes: Vec<Change>,
    batch: &mut Batch,
) -> Result<(), NotRead> {
    let mut pace = Pace::new(storage);
    for document in in_order(changes.iter().map(|change| change.document.clone())) {
        let key = Table::Document.key(&document);
        let row = storage.read_one(&key).await?;
        let mut lines = Entries::read(&document, row.as_deref().unwrap_or(""));
        pace.rest().await;
        let mut known = read_known(book, &document);
        for change in changes.iter().filter(|change| change.document == document) {
            let has_levels =
                if document == HEADINGS { Some(has_levels(storage, batch, &change.name).await?) } else { None };
            let before = known.get(&change.name).copied().unwrap_or_default();
            let outcome = settle(lines.by_name.remove(&change.name), before, change, has_levels);
            lines.by_name.extend(outcome.map(|entry| (change.name.clone(), entry)));
            known.insert(
                change.name.clone(),
                Known { generation: before.generation.max(change.generation), ..change.known() },
            );
        }
        pace.rest().await;
        write_known(book, &document, &known);
        let value = Some(lines.write()).filter(|row| !row.is_empty());
        batch.writes.extend((value != row).then(|| Write { key: key.clone(), line: None, value }));
        batch.guards.push((key, row));
    }
    Ok(())
}

async fn has_levels(storage: &Storage, batch: &Batch, collection: &str) -> Result<bool, NotRead> {
    let key = Table::Document.key(&entries::levels_of(collection));
    match batch.writes.iter().find(|write| write.key == key) {
        Some(write) => Ok(write.value.is_some()),
        None => Ok(storage.read_one(&key).await?.is_some()),
    }
}

/// What a line is once the server's has come. A heading follows its collection: it stays while that has levels.
fn settle(ours: Option<Entry>, known: Known, theirs: &Change, has_levels: Option<bool>) -> Option<Entry> {
    let (has_changed, is_newer) = (look(ours.as_ref()) != known.stamp, theirs.generation > known.generation);
    match (ours, &theirs.entry) {
        (Some(ours), Some(theirs)) if has_changed || known.is_doubted || !is_newer => {
            // Of two new titles, the one that reaches the server later stays.
            let is_reworded = known.stamp != 0 && ours.worded() != known.worded;
            Some(ours.merged(theirs, is_reworded))
        }
        (Some(_), Some(theirs)) => Some(theirs.clone()),
        (Some(ours), None) => has_levels.unwrap_or(has_changed || !is_newer).then_some(ours),
        (None, theirs) if known.generation == 0 => theirs.clone(),
        (None, theirs) => theirs.clone().filter(|_| has_levels.unwrap_or(is_newer)),
    }
}
