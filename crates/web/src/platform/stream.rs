//! A response from the server that is read as it comes.

use super::http;
use crate::browser::{call, window};
use gezi_client::platform::Task;
use gezi_client::room::Stream;
use js_sys::{Array, Function, Promise, Reflect, Uint8Array};
use std::cell::OnceCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

struct Body {
    aborter: JsValue,
    response: Option<Promise>,
    reader: Rc<OnceCell<JsValue>>,
}

/// Unlike `EventSource`, it can carry a token.
pub fn open_stream(path: &str, token: Option<&str>) -> Box<dyn Stream> {
    let aborter = Reflect::construct(field(&window(), "AbortController").unchecked_ref::<Function>(), &Array::new())
        .unwrap_or_default();
    let response = http::options("GET", token, None).ok().map(|options| {
        let _ = Reflect::set(&options, &"signal".into(), &field(&aborter, "signal"));
        http::start(path, &options)
    });
    Box::new(Body { aborter, response, reader: Rc::default() })
}

impl Stream for Body {
    fn next(&mut self) -> Task<Option<Vec<u8>>> {
        let (response, reader) = (self.response.take(), self.reader.clone());
        Box::pin(async move {
            if let Some(response) = response {
                let response =
                    JsFuture::from(response).await.ok().filter(|response| field(response, "ok").is_truthy())?;
                reader.set(call(&field(&response, "body"), "getReader")?).ok()?;
            }
            let read = JsFuture::from(call(reader.get()?, "read")?.unchecked_into::<Promise>()).await.ok()?;
            let piece = field(&read, "value");
            piece.is_truthy().then(|| piece.unchecked_into::<Uint8Array>().to_vec())
        })
    }
}

impl Drop for Body {
    fn drop(&mut self) {
        call(&self.aborter, "abort");
    }
}

fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}
