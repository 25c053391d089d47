//! Requests to the server that served the page.

use super::account::Account;
use crate::browser::time;
use gezi_json::{Json, Object};
use js_sys::{Array, JSON, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Response;

/// Relative, so that it works under any path of a proxy.
const ROOT: &str = "api/v1/";
const TIMEOUT_MS: u32 = 30_000;

#[wasm_bindgen]
extern "C" {
    fn fetch(address: &str, options: &JsValue) -> Promise;
}

#[derive(Debug, PartialEq)]
pub enum Failure {
    /// No verdict came. It is worth asking again, after at least so many seconds.
    Away(u32),
    SignedOut,
    /// The `code` of a final refusal.
    Refused(String),
}

impl Failure {
    pub fn is(&self, code: &str) -> bool {
        matches!(self, Failure::Refused(given) if given == code)
    }
}

/// A JSON object from the server.
#[derive(Debug, PartialEq)]
pub struct Answer(String);

impl Answer {
    pub fn json(&self) -> Json<'_> {
        Json::parse(&self.0).unwrap_throw()
    }
}

pub async fn get(account: Option<&Account>, path: &str) -> Result<Answer, Failure> {
    send(account, "GET", path, None).await
}

pub async fn post(account: Option<&Account>, path: &str, body: Object) -> Result<Answer, Failure> {
    send(account, "POST", path, Some(body)).await
}

pub async fn delete(account: &Account, path: &str) -> Result<Answer, Failure> {
    send(Some(account), "DELETE", path, None).await
}

/// A token that the server no longer knows is forgotten.
pub async fn send(
    account: Option<&Account>,
    method: &str,
    path: &str,
    body: Option<Object>,
) -> Result<Answer, Failure> {
    let (mut options, mut headers) =
        (Object::new().string("method", method).string("cache", "no-store"), Object::new());
    if let Some(account) = account {
        headers = headers.string("Authorization", &["Bearer ", &account.token].concat());
    }
    if let Some(body) = body {
        headers = headers.string("Content-Type", "application/json");
        options = options.string("body", &body.finish());
    }
    let options = options.raw("headers", &headers.finish()).finish();
    let outcome = exchange(&[ROOT, path].concat(), &options).await.unwrap_or(Err(Failure::Away(0)));
    if let (Err(Failure::SignedOut), Some(account)) = (&outcome, account) {
        account.lapse();
    }
    outcome
}

async fn exchange(address: &str, options: &str) -> Option<Result<Answer, Failure>> {
    let response: Response = in_time(fetch(address, &JSON::parse(options).ok()?)).await?.unchecked_into();
    let body = in_time(response.text().ok()?).await?.as_string()?;
    let wait = response.headers().get("Retry-After").ok().flatten().and_then(|seconds| seconds.parse().ok());
    Some(interpret(response.status(), body, wait.unwrap_or(0)))
}

async fn in_time(promise: Promise) -> Option<JsValue> {
    let timeout = Promise::new(&mut |_, reject| drop(time::set_timeout(&reject, TIMEOUT_MS)));
    JsFuture::from(Promise::race(&Array::of2(&promise, &timeout))).await.ok()
}

/// Only the API's own word is final: a proxy or a network's login page may answer in its place.
fn interpret(status: u16, body: String, wait: u32) -> Result<Answer, Failure> {
    let json = Json::parse(&body).ok().filter(|json| json.is_object());
    match (status, json.and_then(|json| json.get_string("code")).as_deref()) {
        (204, _) => Ok(Answer("{}".into())),
        (200 | 201, _) if json.is_some() => Ok(Answer(body)),
        (401, Some("bad_token" | "no_token")) => Err(Failure::SignedOut),
        (413, _) => Err(Failure::Refused("too_large".into())),
        (408 | 429, _) | (_, Some("no_such_route")) => Err(Failure::Away(wait)),
        (400..500, Some(code)) => Err(Failure::Refused(code.into())),
        _ => Err(Failure::Away(wait)),
    }
}

/// Whether a text from the address bar can go into a path as it is.
pub fn is_id(text: &str) -> bool {
    (1..=100).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_apis_own_word_is_final() {
        let problem = |status, code: &str| interpret(status, Object::new().string("code", code).finish(), 7);
        assert_eq!(problem(409, "ticket_used"), Err(Failure::Refused("ticket_used".into())));
        assert_eq!(problem(401, "bad_token"), Err(Failure::SignedOut));
        assert_eq!(problem(401, "bad_recovery_code"), Err(Failure::Refused("bad_recovery_code".into())));
        for (status, code) in [(429, "rate_limited"), (503, "unavailable"), (408, "too_slow"), (404, "no_such_route")] {
            assert_eq!(problem(status, code), Err(Failure::Away(7)));
        }
        for status in [200, 401, 403, 404, 502] {
            assert_eq!(interpret(status, "<h1>Log in</h1>".into(), 0), Err(Failure::Away(0)));
        }
    }
}
