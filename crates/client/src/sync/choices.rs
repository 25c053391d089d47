//! The setup or level that was last chosen in each game, so that "Continue" leads to the same game everywhere.

use super::book::Book;
use super::stamp;
use crate::key::{Key, Table};
use crate::rows::{Batch, Write};
use crate::storage::{NotRead, Storage};
use gezi_json::Json;
use gezi_rules::{Record, Session};

/// Item names and records.
pub async fn changes(storage: &Storage, book: &Book) -> Result<Vec<(String, String)>, NotRead> {
    let mut rows = storage.read(&Table::Current.key("")).await?;
    rows.retain(|(name, record)| book.row(name) != stamp(record).to_string() && Record::from_json(record).is_ok());
    Ok(rows)
}

pub fn agree(book: &mut Book, name: &str, record: &str) {
    book.set_row(name, stamp(record).to_string());
}

/// A choice that was made here since the last sync stays. Says whether the item is sound.
pub async fn receive(
    storage: &Storage,
    book: &mut Book,
    name: &str,
    value: Json<'_>,
    batch: &mut Batch,
) -> Result<bool, NotRead> {
    let record = Record::from_json(value.text()).ok().filter(|record| Session::replay(record).is_ok());
    let Some(record) = record.filter(|record| *Key::current(record.kind()) == *name) else { return Ok(false) };
    let (key, record) = (Key::current(record.kind()), record.to_json());
    let here = storage.read_one(&key).await?;
    if book.row(name).is_empty() || here.as_ref().is_none_or(|here| book.row(name) == stamp(here).to_string()) {
        batch.guards.push((key.clone(), here));
        batch.writes.push(Write::put(key, record.clone()));
    }
    agree(book, name, &record);
    Ok(true)
}
