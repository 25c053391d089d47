//! Reads the parts of a request, and refuses with a [`Problem`].

use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, FromRequestParts, OptionalFromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::Body as _;
use serde::de::DeserializeOwned;

use super::Shared;
use super::problem::{Answer, Code, Problem};
use crate::calendar::now_ms;
use crate::db::Lock;
use crate::secret;
use crate::store::players::Player;
use crate::store::sessions;

pub const MAX_SMALL_BODY: usize = 4 << 10;
const BODY_TIMEOUT: Duration = Duration::from_secs(60);
const NOTE_SEEN_EVERY_MS: i64 = 15 * 60 * 1000;

/// A small JSON body.
pub struct Small<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Shared> for Small<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &Shared) -> Answer<Self> {
        parse(&read_body(request.into_body(), MAX_SMALL_BODY).await?).map(Small)
    }
}

pub async fn read_body(body: Body, limit: usize) -> Answer<Bytes> {
    let too_large = || Code::TooLarge.because(format!("This route takes at most {limit} bytes."));
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(BODY_TIMEOUT, Limited::new(body, limit).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(_)) => Err(Code::BadRequest.because("The body broke off.")),
        Err(_) => Err(Code::TooSlow.because("The body took over a minute.")),
    }
}

pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Answer<T> {
    // Serde would take a list for a struct's fields in order.
    if !body.trim_ascii_start().starts_with(b"{") {
        return Err(Code::BadRequest.because("The body must be a JSON object."));
    }
    serde_json::from_slice(body).map_err(|error| Code::BadRequest.because(format!("In the body: {error}")))
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<Shared> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Answer<Self> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Query(query.0)).map_err(|error| Code::BadRequest.because(error.body_text()))
    }
}

pub struct Path<T>(pub T);

impl<T: DeserializeOwned + Send> FromRequestParts<Shared> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Answer<Self> {
        let path = <axum::extract::Path<T> as FromRequestParts<_>>::from_request_parts(parts, api).await;
        path.map(|path| Path(path.0)).map_err(|error| Code::BadRequest.because(error.body_text()))
    }
}

/// The token that came with a request. Another scheme is meant for a proxy in front of us.
pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// The player whose token came with the request.
pub struct SignedIn {
    pub player: Player,
    pub session: i64,
}

impl OptionalFromRequestParts<Shared> for SignedIn {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Answer<Option<Self>> {
        let Some(token_hash) = bearer(&parts.headers).map(secret::hash) else { return Ok(None) };
        let found = api.pool.read(move |sql| sessions::by_token(sql, &token_hash)).await?;
        let ((player, session), now) = (found.ok_or_else(bad_token)?, now_ms());
        if now - session.last_seen > NOTE_SEEN_EVERY_MS {
            let (api, lock) = (api.clone(), Lock::Player(player.id));
            // The request does not wait for it. After a failure, the next one tries again.
            tokio::spawn(async move { api.pool.write(lock, move |sql| sessions::note_seen(sql, session, now)).await });
        }
        Ok(Some(SignedIn { player, session: session.id }))
    }
}

impl FromRequestParts<Shared> for SignedIn {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Answer<Self> {
        let signed_in = <Self as OptionalFromRequestParts<_>>::from_request_parts(parts, api).await?;
        signed_in.ok_or_else(|| Code::NoToken.because("Send a token, as `Authorization: Bearer TOKEN`."))
    }
}

pub fn bad_token() -> Problem {
    Code::BadToken.because("This token is unknown, or signed out.")
}
