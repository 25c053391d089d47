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
/// No line looks like this, so one that is known by it counts as changed.
const STALE: Stamp = 2;

#[derive(Clone, Default)]
struct Known {
    generation: u64,
    stamp: Stamp,
    /// The line's own count of changes to its words.
    worded: u64,
    /// The server may have lost it.
    is_doubted: bool,
    /// The generations and stamps of what has been sent since, with no word yet of whether the server stored it.
    offers: Vec<(u64, Stamp)>,
}

impl Known {
    /// The generation to send a line in that looks like this, if it is to be sent.
    fn next_generation(&self, look: Stamp) -> Option<u64> {
        match self.offers.last() {
            Some(&(generation, offered)) => Some(generation + u64::from(offered != look)),
            None if look != self.stamp => Some(self.generation + 1),
            None => self.is_doubted.then_some(self.generation),
        }
    }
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
        Known { generation: self.generation, stamp: look(self.entry.as_ref()), worded, ..Known::default() }
    }

    fn as_offer(&self) -> (u64, Stamp) {
        (self.generation, look(self.entry.as_ref()))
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
        let (generation, stamp, worded, is_doubted) = (number()?, number()?, number()?, number()? == 1);
        let offers = std::iter::from_fn(|| number().zip(number())).collect();
        Some((name, Known { generation, stamp, worded, is_doubted, offers }))
    };
    book.row(&[LINES, document].concat()).lines().filter_map(read).collect()
}

fn write_known(book: &mut Book, document: &str, known: &BTreeMap<String, Known>) {
    let line = |(name, it): (&String, &Known)| {
        let offers: String = it.offers.iter().map(|(generation, stamp)| format!(" {generation} {stamp}")).collect();
        format!("{name} {} {} {} {}{offers}\n", it.generation, it.stamp, it.worded, u64::from(it.is_doubted))
    };
    book.set_row(&[LINES, document].concat(), known.iter().map(line).collect());
    book.set_row(&[WHOLE, document].concat(), String::new());
}

/// A change to one of a file's levels counts for all, so that the file stays whole if the change meets its deletion.
fn spread_changes(document: &str, lines: &BTreeMap<String, Entry>, known: &mut BTreeMap<String, Known>) {
    let has_changed = |(name, known): (&String, &Known)| {
        known.generation > 0 && lines.get(name).is_some_and(|entry| look(Some(entry)) != known.stamp)
    };
    if entries::is_file(document) && known.iter().any(has_changed) {
        known.iter_mut().filter(|(name, _)| lines.contains_key(*name)).for_each(|(_, known)| known.stamp = STALE);
    }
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
        let (mut lines, mut changes) = (Entries::read(&document, row).by_name, Vec::new());
        pace.rest().await;
        let mut known = read_known(book, &document);
        spread_changes(&document, &lines, &mut known);
        write_known(book, &document, &known);
        let names: BTreeSet<String> = lines.keys().chain(known.keys()).cloned().collect();
        for name in names.into_iter().filter(|name| entries::is_known(&document, name)) {
            let (entry, known) = (lines.remove(&name), known.get(&name).cloned().unwrap_or_default());
            if let Some(generation) = known.next_generation(look(entry.as_ref())) {
                changes.push(Change { document: document.clone(), name, generation, entry });
            }
        }
        match changes.iter().map(|change| change.generation).max() {
            None => book.set_row(&whole, stamp(row).to_string()),
            // A file's levels share their generation, and so their fate.
            Some(newest) if entries::is_file(&document) => changes.iter_mut().for_each(|it| it.generation = newest),
            Some(_) => {}
        }
        for change in changes {
            if change.is_deletion() { &mut deletions } else { &mut others }.push_back(change);
        }
        pace.rest().await;
    }
    deletions.append(&mut others);
    Ok(deletions)
}

/// These are about to be sent. If the answer is lost, they must not be taken for another device's when they come back.
pub fn offer(book: &mut Book, changes: &[Change]) {
    for changes in changes.chunk_by(|a, b| a.document == b.document) {
        let mut all = read_known(book, &changes[0].document);
        for change in changes {
            let known = all.entry(change.name.clone()).or_default();
            if change.generation > known.offers.last().map_or(known.generation, |offer| offer.0) {
                known.offers.push(change.as_offer());
            }
        }
        write_known(book, &changes[0].document, &all);
    }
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
        spread_changes(&document, &lines.by_name, &mut known);
        let mut newest = known.values().map(|known| known.generation).max().unwrap_or(0);
        for change in changes.iter().filter(|change| change.document == document) {
            let before = known.remove(&change.name).unwrap_or_default();
            let before = if before.offers.contains(&change.as_offer()) { change.known() } else { before };
            newest = newest.max(before.generation);
            let is_wanted = if document == HEADINGS {
                Some(has_levels(storage, batch, &change.name).await?)
            } else if entries::is_file(&document) && !change.is_deletion() {
                Some(!lines.by_name.is_empty() || change.generation > newest)
            } else {
                None
            };
            let ours = lines.by_name.remove(&change.name);
            let outcome = settle(ours.clone(), &before, change, is_wanted);
            let after = if change.generation < before.generation && outcome == ours {
                // Filling a restored server again is no new change, which would undo a deletion elsewhere.
                Known { is_doubted: true, ..before }
            } else {
                Known { generation: before.generation.max(change.generation), ..change.known() }
            };
            known.insert(change.name.clone(), after);
            lines.by_name.extend(outcome.map(|entry| (change.name.clone(), entry)));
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

/// What a line is once the server's has come. `is_wanted` overrules its own past where it follows other lines: a heading
/// stays while its collection has levels, and a file's level comes with the others.
fn settle(ours: Option<Entry>, known: &Known, theirs: &Change, is_wanted: Option<bool>) -> Option<Entry> {
    let (has_changed, is_newer) = (look(ours.as_ref()) != known.stamp, theirs.generation > known.generation);
    let is_older = theirs.generation < known.generation;
    match (ours, &theirs.entry) {
        (Some(ours), Some(theirs)) if is_older && ours.covers(theirs) => Some(ours),
        (Some(ours), Some(theirs)) if has_changed || known.is_doubted || !is_newer => {
            // Of two new titles, the one that reaches the server later stays.
            let is_reworded = known.stamp != 0 && ours.worded() != known.worded;
            Some(ours.merged(theirs, is_reworded))
        }
        (Some(_), Some(theirs)) => Some(theirs.clone()),
        (Some(ours), None) => is_wanted.unwrap_or(has_changed || !is_newer).then_some(ours),
        (None, entry) if known.generation == 0 && theirs.document == HEADINGS => entry.clone(),
        (None, entry) => entry.clone().filter(|_| is_wanted.unwrap_or(is_newer)),
    }
}
