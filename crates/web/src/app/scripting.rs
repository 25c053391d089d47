//! `window.gezi`, for scripts and tests. It only reads.

use crate::browser::window;
use crate::ui::screen;
use gezi_rules::{Record, Session};
use js_sys::{JSON, Object, Reflect};
use wasm_bindgen::prelude::*;

pub fn expose() {
    let api = Object::new();
    add(&api, "record", |_| Some(screen::with_any(|screen| screen.record())??.to_json()));
    add(&api, "verify", |record| {
        let json = record.as_string().or_else(|| JsValue::from(JSON::stringify(&record).ok()?).as_string())?;
        let replayed = Record::from_json(&json).and_then(|record| Session::replay(&record));
        Some(replayed.map_or_else(|error| error.report(), |session| session.report()))
    });
    let _ = Reflect::set(&window(), &"gezi".into(), &api);
}

/// Adds a function whose JSON is returned as an object, or as `null` where there is none.
fn add(api: &Object, name: &str, function: fn(JsValue) -> Option<String>) {
    let wrapped = Closure::<dyn Fn(JsValue) -> JsValue>::new(move |argument| {
        function(argument).and_then(|json| JSON::parse(&json).ok()).unwrap_or(JsValue::NULL)
    });
    let _ = Reflect::set(api, &name.into(), &wrapped.into_js_value());
}
