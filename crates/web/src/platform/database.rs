//! IndexedDB, used as one table of text keys and text values.

use crate::browser::{console, events, local, window};
use gezi_client::platform::{Store, StoreError, Task};
use gezi_client::rows::{Batch, Rows};
use js_sys::{Array, Promise};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    BroadcastChannel, IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransactionMode, MessageEvent,
};

const NAME: &str = "gezi";
const VERSION: u32 = 1;
const TABLE: &str = "rows";

#[derive(Clone)]
pub struct Database {
    /// The request that opens the database, and its end. After a failure, the next operation opens it afresh.
    opening: Rc<RefCell<Option<(IdbRequest, Promise)>>>,
    other_tabs: Option<BroadcastChannel>,
}

impl Store for Database {
    fn read(&self, first: &str, last: &str) -> Task<Result<Rows, StoreError>> {
        let (this, range) = (self.clone(), IdbKeyRange::bound(&first.into(), &last.into()));
        Box::pin(async move { read(&this.connection().await?, range).await.map_err(|error| this.fail(&error)) })
    }

    fn write(&self, batch: Rc<Batch>) -> Task<Result<bool, StoreError>> {
        let this = self.clone();
        Box::pin(async move { write(&this.connection().await?, &batch).await.map_err(|error| this.fail(&error)) })
    }

    fn tell_other_tabs(&self, key: &str) {
        self.other_tabs.iter().for_each(|channel| drop(channel.post_message(&key.into())));
    }
}

impl Database {
    pub fn new(hear: impl Fn(&str) + 'static) -> Self {
        let other_tabs = BroadcastChannel::new(NAME).ok();
        if let Some(channel) = &other_tabs {
            events::listen(channel, "message", move |event| {
                hear(&event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default());
            });
        }
        Database { opening: Rc::default(), other_tabs }
    }

    async fn connection(&self) -> Result<IdbDatabase, StoreError> {
        let known = self.opening.borrow().clone();
        let (request, opened) = known.or_else(open).ok_or(StoreError::Blocked)?;
        self.opening.replace(Some((request.clone(), opened.clone())));
        match JsFuture::from(opened).await.and_then(|_| request.result()) {
            Ok(database) => Ok(database.unchecked_into()),
            Err(_) if local::is_blocked() => Err(StoreError::Blocked),
            Err(error) => Err(self.fail(&error)),
        }
    }

    /// `error` is what was thrown, or the event of a failed request or transaction.
    fn fail(&self, error: &JsValue) -> StoreError {
        if let Some(Ok(database)) = self.opening.take().map(|(request, _)| request.result()) {
            database.dyn_ref().inspect(|database: &&IdbDatabase| database.close());
        }
        let field = |of: &JsValue, name: &str| js_sys::Reflect::get(of, &name.into()).ok().filter(JsValue::is_truthy);
        let cause = field(error, "target").and_then(|target| field(&target, "error"));
        StoreError::Failed(console::cause(cause.as_ref().unwrap_or(error)))
    }
}

/// `None` if the browser has no database for this site.
fn open() -> Option<(IdbRequest, Promise)> {
    let request: IdbRequest = window().indexed_db().ok()??.open_with_u32(NAME, VERSION).ok()?.into();
    let database_of = |event: &web_sys::Event| event.target()?.unchecked_ref::<IdbRequest>().result().ok();
    events::listen(&request, "upgradeneeded", move |event| {
        database_of(event).map(|database| database.unchecked_ref::<IdbDatabase>().create_object_store(TABLE));
    });
    events::listen(&request, "success", move |event| {
        let Some(database) = database_of(event).map(IdbDatabase::unchecked_from_js) else { return };
        // A later version, or a wipe, must not be kept waiting.
        events::listen(&database.clone(), "versionchange", move |_| database.close());
    });
    let opened = settled(&request);
    Some((request, opened))
}

async fn read(database: &IdbDatabase, range: Result<IdbKeyRange, JsValue>) -> Result<Rows, JsValue> {
    let (table, range) = (database.transaction_with_str(TABLE)?.object_store(TABLE)?, range?);
    let keys = table.get_all_keys_with_key(&range)?;
    let values: Array = answer(table.get_all_with_key(&range)?).await?.unchecked_into();
    let keys: Array = keys.result()?.unchecked_into();
    Ok((0..keys.length()).filter_map(|index| Some((keys.get(index).as_string()?, text(values.get(index))?))).collect())
}

/// Says whether the guards held, and so the batch was written.
async fn write(database: &IdbDatabase, batch: &Batch) -> Result<bool, JsValue> {
    let transaction = database.transaction_with_str_and_mode(TABLE, IdbTransactionMode::Readwrite)?;
    let finished = JsFuture::from(Promise::new(&mut |resolve, reject| {
        transaction.set_oncomplete(Some(&resolve));
        transaction.set_onabort(Some(&reject));
    }));
    let written = apply(&transaction.object_store(TABLE)?, batch).await;
    if written.is_err() {
        let _ = transaction.abort();
    }
    let finished = finished.await;
    written.and_then(|written| finished.and(Ok(written)))
}

async fn apply(table: &IdbObjectStore, batch: &Batch) -> Result<bool, JsValue> {
    for (key, expected) in &batch.guards {
        if get(table, key).await? != *expected {
            return Ok(false);
        }
    }
    for write in &batch.writes {
        let before = if write.line.is_some() { get(table, &write.key).await? } else { None };
        let key = JsValue::from(&*write.key);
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
