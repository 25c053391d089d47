//! IndexedDB, used as one table of text keys and text values.

use super::{Batch, Rows};
use crate::browser::{events, time, window};
use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbKeyRange, IdbObjectStore, IdbOpenDbRequest, IdbRequest, IdbTransactionMode};

const NAME: &str = "gezi";
const VERSION: u32 = 1;
const TABLE: &str = "rows";
/// Some browsers never answer. The games must start all the same.
const OPEN_TIMEOUT_MS: u32 = 5000;

#[derive(Clone)]
pub struct Database(IdbDatabase);

impl Database {
    pub async fn open() -> Result<Self, JsValue> {
        let request = window().indexed_db()?.ok_or(JsValue::NULL)?.open_with_u32(NAME, VERSION)?;
        events::listen(&request, "upgradeneeded", |event| {
            if let Some(Ok(database)) =
                event.target().map(|request| request.unchecked_ref::<IdbOpenDbRequest>().result())
            {
                let _ = database.unchecked_ref::<IdbDatabase>().create_object_store(TABLE);
            }
        });
        let timeout = Promise::new(&mut |_, reject| {
            time::set_timeout(&reject, OPEN_TIMEOUT_MS);
        });
        JsFuture::from(Promise::race(&Array::of2(&settled(&request), &timeout))).await?;
        let database: IdbDatabase = request.result()?.unchecked_into();
        // A later version, or a wipe, must not be kept waiting.
        events::listen(&database, "versionchange", |event| {
            if let Some(database) = event.target() {
                database.unchecked_ref::<IdbDatabase>().close();
            }
        });
        Ok(Database(database))
    }

    /// The rows from the key `first` to the key `last`.
    pub async fn read(&self, first: &str, last: &str) -> Result<Rows, JsValue> {
        let table = self.0.transaction_with_str(TABLE)?.object_store(TABLE)?;
        let range = IdbKeyRange::bound(&first.into(), &last.into())?;
        let keys = table.get_all_keys_with_key(&range)?;
        let values: Array = answer(table.get_all_with_key(&range)?).await?.unchecked_into();
        let keys: Array = keys.result()?.unchecked_into();
        Ok((0..keys.length())
            .filter_map(|index| Some((keys.get(index).as_string()?, text(values.get(index))?)))
            .collect())
    }

    /// Says whether the guards held, and so the batch was written.
    pub async fn write(&self, batch: &Batch) -> Result<bool, JsValue> {
        let transaction = self.0.transaction_with_str_and_mode(TABLE, IdbTransactionMode::Readwrite)?;
        let finished = JsFuture::from(Promise::new(&mut |resolve, reject| {
            transaction.set_oncomplete(Some(&resolve));
            transaction.set_onabort(Some(&reject));
        }));
        let written = apply(&transaction.object_store(TABLE)?, batch).await;
        if written.is_err() {
            let _ = transaction.abort();
        }
        finished.await?;
        written
    }
}

async fn apply(table: &IdbObjectStore, batch: &Batch) -> Result<bool, JsValue> {
    for (key, expected) in &batch.guards {
        if get(table, key).await? != *expected {
            return Ok(false);
        }
    }
    for write in &batch.writes {
        let before = if write.line.is_some() { get(table, &write.key).await? } else { None };
        let key = JsValue::from(&write.key);
        match write.applied_to(before.as_deref()) {
            Some(value) => table.put_with_key(&value.into(), &key)?,
            None => table.delete(&key)?,
        };
    }
    Ok(true)
}

async fn get(table: &IdbObjectStore, key: &str) -> Result<Option<String>, JsValue> {
    Ok(text(answer(table.get(&key.into())?).await?))
}

async fn answer(request: IdbRequest) -> Result<JsValue, JsValue> {
    JsFuture::from(settled(&request)).await?;
    request.result()
}

fn settled(request: &IdbRequest) -> Promise {
    Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    })
}

/// A value that is not text is damage. As JSON, it can be set aside like any other.
fn text(value: JsValue) -> Option<String> {
    if value.is_undefined() {
        return None;
    }
    let json = || JsValue::from(js_sys::JSON::stringify(&value).ok()?).as_string();
    Some(value.as_string().or_else(json).unwrap_or_default())
}
