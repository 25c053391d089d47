//! Requests to the server that served the page.

use crate::event::Event;
use crate::platform::{Http, Request, Response};
use crate::storage::Storage;
use gezi_json::{Json, Object};

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// No verdict came. It is worth asking again, after at least so many seconds.
    Away(u32),
    SignedOut,
    /// The `code` of a final refusal.
    Refused(String),
    /// This browser cannot store a token, so joining would take a name and lose it.
    CannotStore,
}

impl Failure {
    pub(crate) fn is(&self, code: &str) -> bool {
        matches!(self, Failure::Refused(given) if given == code)
    }
}

/// A JSON object from the server.
#[derive(Debug, PartialEq)]
pub struct Answer(String);

impl Answer {
    pub fn json(&self) -> Json<'_> {
        Json::parse_around_records(&self.0).unwrap_or(Json::EMPTY_OBJECT)
    }
}

/// One of the server's ids, which the page only hands back.
pub fn id_in(json: Json, field: &str) -> Option<String> {
    json.get_string(field).or_else(|| Some(json.get_u64(field)?.to_string()))
}

pub(crate) async fn send(
    http: &dyn Http,
    storage: &Storage,
    token: Option<String>,
    (method, path): (&'static str, &str),
    body: Option<Object>,
) -> Result<Answer, Failure> {
    let response = http.send(Request { method, path: path.into(), token, body: body.map(Object::finish) }).await;
    judge(storage, (method, path), response)
}

/// A failure leaves its cause in the console.
pub(crate) fn judge(
    storage: &Storage,
    (method, path): (&str, &str),
    response: Result<Response, String>,
) -> Result<Answer, Failure> {
    let (cause, outcome) = match response {
        Ok(response) => {
            // An answer can be large, and only a refusal has a detail.
            let detail = if response.status < 300 { String::new() } else { detail(&response.body) };
            ([&response.status.to_string(), " ", &detail].concat(), interpret(response))
        }
        Err(cause) => (cause, Err(Failure::Away(0))),
    };
    if outcome.is_err() {
        storage.emit(Event::Failed([method, " ", path, ": ", &cause].concat()));
    }
    outcome
}

fn detail(body: &str) -> String {
    Json::parse(body).ok().and_then(|json| json.get_string("detail")).unwrap_or_default()
}

/// Only the API's own word is final: a proxy or a network's login page may answer in its place.
pub(crate) fn interpret(Response { status, body, retry_after }: Response) -> Result<Answer, Failure> {
    let json = Json::parse_around_records(&body).ok().filter(|json| json.is_object());
    match (status, json.and_then(|json| json.get_string("code")).as_deref()) {
        (204, _) => Ok(Answer("{}".into())),
        (200 | 201, _) if json.is_some() => Ok(Answer(body)),
        (401, Some("bad_token" | "no_token")) => Err(Failure::SignedOut),
        (413, _) => Err(Failure::Refused("too_large".into())),
        (408 | 429, _) | (_, Some("no_such_route")) => Err(Failure::Away(retry_after)),
        (400..500, Some(code)) => Err(Failure::Refused(code.into())),
        _ => Err(Failure::Away(retry_after)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_apis_own_word_is_final() {
        let problem = |status, code: &str| {
            interpret(Response { status, body: Object::new().string("code", code).finish(), retry_after: 7 })
        };
        assert_eq!(problem(409, "ticket_used"), Err(Failure::Refused("ticket_used".into())));
        assert_eq!(problem(401, "bad_token"), Err(Failure::SignedOut));
        assert_eq!(problem(401, "bad_recovery_code"), Err(Failure::Refused("bad_recovery_code".into())));
        for (status, code) in [(429, "rate_limited"), (503, "unavailable"), (408, "too_slow"), (404, "no_such_route")] {
            assert_eq!(problem(status, code), Err(Failure::Away(7)));
        }
        for status in [200, 401, 403, 404, 502] {
            let login_page = Response { status, body: "<h1>Log in</h1>".into(), retry_after: 0 };
            assert_eq!(interpret(login_page), Err(Failure::Away(0)));
        }
    }
}
