//! Requests to the server that served the page.

use crate::browser::{console, time};
use gezi_client::platform::{Http, Request, Response, Task};
use gezi_json::Object;
use js_sys::{Array, JSON, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// Relative, so that it works under any path of a proxy.
const ROOT: &str = "api/v1/";
const TIMEOUT_MS: u32 = 30_000;

#[wasm_bindgen]
extern "C" {
    fn fetch(address: &str, options: &JsValue) -> Promise;
}

pub struct Fetch;

impl Http for Fetch {
    fn send(&self, request: Request) -> Task<Result<Response, String>> {
        Box::pin(async move {
            let explain = |thrown: JsValue| {
                if thrown.is_undefined() { "no answer came in time".into() } else { console::cause(&thrown) }
            };
            exchange(request).await.map_err(explain)
        })
    }
}

pub(super) fn start(path: &str, options: &JsValue) -> Promise {
    fetch(&[ROOT, path].concat(), options)
}

pub(super) fn options(method: &str, token: Option<&str>, body: Option<&str>) -> Result<JsValue, JsValue> {
    let (mut options, mut headers) =
        (Object::new().string("method", method).string("cache", "no-store"), Object::new());
    if let Some(token) = token {
        headers = headers.string("Authorization", &["Bearer ", token].concat());
    }
    if let Some(body) = body {
        headers = headers.string("Content-Type", "application/json");
        options = options.string("body", body);
    }
    JSON::parse(&options.raw("headers", &headers.finish()).finish())
}

async fn exchange(Request { method, path, token, body }: Request) -> Result<Response, JsValue> {
    let options = options(method, token.as_deref(), body.as_deref())?;
    read(in_time(start(&path, &options)).await?.unchecked_into()).await
}

pub(super) async fn read(response: web_sys::Response) -> Result<Response, JsValue> {
    let body = in_time(response.text()?).await?.as_string().unwrap_or_default();
    let retry_after = response.headers().get("Retry-After")?.and_then(|seconds| seconds.parse().ok());
    Ok(Response { status: response.status(), body, retry_after: retry_after.unwrap_or(0) })
}

/// Fails with `undefined` when the time is up.
async fn in_time(promise: Promise) -> Result<JsValue, JsValue> {
    let timeout = Promise::new(&mut |_, reject| drop(time::set_timeout(&reject, TIMEOUT_MS)));
    JsFuture::from(Promise::race(&Array::of2(&promise, &timeout))).await
}
