//! Thin wrappers over the browser. Nothing here knows about games.

pub mod canvas;
pub mod console;
pub mod element;
pub mod embed;
pub mod errand;
pub mod events;
pub mod files;
pub mod local;
pub mod time;

use element::El;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Document, Window};

pub fn window() -> Window {
    js_sys::global().unchecked_into()
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

/// The `html` element.
pub fn root() -> El {
    El::from(document().document_element().unwrap_throw())
}

pub fn by_id(id: &str) -> Option<El> {
    document().get_element_by_id(id).map(El::from)
}

pub fn query_parameter(name: &str) -> Option<String> {
    let search = window().location().search().ok()?;
    let mut pairs = search.get(1..)?.split('&').filter_map(|pair| pair.split_once('='));
    pairs.find(|&(key, _)| key == name).map(|(_, value)| value.into())
}

/// Whether an object has a feature that not every browser or context offers.
pub fn supports(object: &JsValue, feature: &str) -> bool {
    js_sys::Reflect::get(object, &feature.into()).is_ok_and(|feature| feature.is_truthy())
}

/// Calls a method without arguments by its name, which adds nothing to the script that every visitor downloads.
pub fn call(object: &JsValue, method: &str) -> Option<JsValue> {
    js_sys::Reflect::get(object, &method.into()).ok()?.unchecked_into::<js_sys::Function>().call0(object).ok()
}

pub fn media_matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// Good enough for seeds and ids, and present without a secure context.
pub fn random() -> u64 {
    if cfg!(test) {
        return std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0);
    }
    let half = || (js_sys::Math::random() * 4_294_967_296.0) as u64;
    half() << 32 | half()
}

pub fn spawn(task: impl Future<Output = ()> + 'static) {
    wasm_bindgen_futures::spawn_local(task);
}

pub async fn fetch_text(address: &str) -> Option<String> {
    let response: web_sys::Response = JsFuture::from(window().fetch_with_str(address)).await.ok()?.unchecked_into();
    JsFuture::from(response.text().ok().filter(|_| response.ok())?).await.ok()?.as_string()
}
