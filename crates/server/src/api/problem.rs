//! Errors, as `application/problem+json`.

use std::time::Duration;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use gezi_rules::RecordError;

use crate::db::Unavailable;

pub const MEDIA_TYPE: &str = "application/problem+json";
/// A detail may quote a request.
const MAX_DETAIL_CHARS: usize = 300;
const RETRY_WHEN_UNAVAILABLE: u64 = 2;

pub type Answer<T> = Result<T, Problem>;

/// Why a request was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::enum_variant_names, reason = "a recovery code is another kind of code")]
pub enum Code {
    BadRequest,
    NoToken,
    BadToken,
    BadRecoveryCode,
    BadPairingCode,
    Banned,
    NotYourTicket,
    ReplayHidden,
    NoSuchBoard,
    NoSuchTicket,
    NoSuchScore,
    NoSuchRoute,
    NoSuchSession,
    SyncNotOffered,
    WrongMethod,
    TooSlow,
    TooLarge,
    TicketUsed,
    TooManyTickets,
    DailyClosed,
    NotPlayable,
    OwnQuota,
    ServerQuota,
    BadName,
    BadRecord,
    WrongGame,
    Assisted,
    NotSolved,
    NeedsTicket,
    WrongRole,
    RoomLocked,
    NoSuchRoom,
    NoSuchPlayer,
    NoSuchGame,
    NoWinner,
    NameTaken,
    RoomFull,
    RoundRunning,
    NotPlaying,
    TooFarAhead,
    RoundOver,
    Gap,
    Changed,
    LimitReached,
    BadRound,
    TooFast,
    RateLimited,
    Unavailable,
}

impl Code {
    pub fn status(self) -> StatusCode {
        use Code::*;
        match self {
            BadRequest => StatusCode::BAD_REQUEST,
            NoToken | BadToken | BadRecoveryCode | BadPairingCode => StatusCode::UNAUTHORIZED,
            Banned | NotYourTicket | ReplayHidden => StatusCode::FORBIDDEN,
            NoSuchBoard | NoSuchTicket | NoSuchScore | NoSuchRoute => StatusCode::NOT_FOUND,
            NoSuchSession | SyncNotOffered => StatusCode::NOT_FOUND,
            OwnQuota | ServerQuota => StatusCode::CONFLICT,
            WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            TooSlow => StatusCode::REQUEST_TIMEOUT,
            TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            TicketUsed | TooManyTickets | DailyClosed | NotPlayable => StatusCode::CONFLICT,
            BadName | BadRecord | WrongGame | Assisted | NotSolved | NeedsTicket => StatusCode::UNPROCESSABLE_ENTITY,
            WrongRole | RoomLocked => StatusCode::FORBIDDEN,
            NoSuchRoom | NoSuchPlayer | NoSuchGame | NoWinner => StatusCode::NOT_FOUND,
            NameTaken | RoomFull | RoundRunning | NotPlaying | TooFarAhead => StatusCode::CONFLICT,
            RoundOver | Gap | Changed | LimitReached => StatusCode::CONFLICT,
            BadRound | TooFast => StatusCode::UNPROCESSABLE_ENTITY,
            RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    pub fn because(self, detail: impl AsRef<str>) -> Problem {
        Problem {
            r#type: "about:blank",
            title: self.status().canonical_reason().unwrap_or(""),
            status: self.status().as_u16(),
            detail: detail.as_ref().chars().take(MAX_DETAIL_CHARS).collect(),
            code: self,
            at: None,
            length: None,
            retry_after: (self == Code::Unavailable).then_some(RETRY_WHEN_UNAVAILABLE),
        }
    }
}

#[derive(Debug, serde::Serialize, utoipa::ToSchema)]
pub struct Problem {
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// The cause, in English.
    detail: String,
    code: Code,
    /// The action, level or item to blame, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<usize>,
    /// When a room refuses moves, how many actions their game has.
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<i64>,
    #[serde(skip)]
    retry_after: Option<u64>,
}

impl Problem {
    pub fn rate_limited(what: &str, wait: Duration) -> Self {
        Problem::too_many(&format!("{what} from this address"), wait)
    }

    pub fn too_many(what: &str, wait: Duration) -> Self {
        Problem { retry_after: Some(wait.as_secs() + 1), ..Code::RateLimited.because(format!("Too many {what}.")) }
    }

    pub fn at(self, index: usize) -> Self {
        Problem { at: Some(index), ..self }
    }

    pub fn with_length(self, length: i64) -> Self {
        Problem { length: Some(length), ..self }
    }
}

impl From<Unavailable> for Problem {
    fn from(_: Unavailable) -> Self {
        Code::Unavailable.because("The database does not answer.")
    }
}

impl From<RecordError> for Problem {
    fn from(error: RecordError) -> Self {
        let at = if let RecordError::Action { at, .. } = error { Some(at) } else { None };
        Problem { at, ..Code::BadRecord.because(error.to_string()) }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = (self.code.status(), [(header::CONTENT_TYPE, MEDIA_TYPE)], Json(&self)).into_response();
        response.headers_mut().extend(self.retry_after.map(|seconds| (header::RETRY_AFTER, seconds.into())));
        if self.code.status() == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
