//! Opening, reading, changing and closing a room.

use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::access::{Host, RoomCode, Visitor};
use super::now;
use super::view::Snapshot;
use crate::api::Shared;
use crate::api::admin::Administrator;
use crate::api::extract::{self, MAX_SMALL_BODY, Small};
use crate::api::limits::Client;
use crate::api::problem::{Answer, Code};
use crate::db::Lock;
use crate::store::rooms;
use crate::{RoomOpeners, name, secret};

/// About one code in a hundred, so that a guess is seldom right and a free code is soon found.
const MAX_ROOMS: i64 = 10_000;
const MAX_TITLE_CHARS: usize = 100;

#[derive(Default, Deserialize, ToSchema)]
pub struct NewRoom {
    /// Up to 100 characters.
    #[schema(example = "Class 3B")]
    title: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct OpenedRoom {
    #[schema(pattern = "^[0-9]{6}$")]
    code: String,
    /// To send as `Authorization: Bearer`. The server keeps only its hash.
    host_token: String,
}

#[derive(Deserialize, ToSchema)]
pub struct RoomChange {
    title: Option<String>,
    /// Nobody can join a locked room.
    locked: Option<bool>,
}

fn checked_title(title: Option<String>) -> Answer<Option<String>> {
    let check = |title: String| match title.trim() {
        "" => Ok(String::new()),
        title => name::normalise_as("title", title, MAX_TITLE_CHARS).map_err(|reason| Code::BadName.because(reason)),
    };
    title.map(check).transpose()
}

/// Open a room
#[utoipa::path(post, path = "/rooms", request_body = Option<NewRoom>, security((), ("token" = [])),
    description = "Where opening rooms is kept for the administrator, it needs the administrator's secret.", responses(
    (status = 201, description = "The new room", body = OpenedRoom),
    (status = 409, description = "limit_reached"),
    (status = 422, description = "bad_name")))]
pub async fn open_room(
    State(api): State<Shared>,
    Extension(client): Extension<Client>,
    administrator: Answer<Administrator>,
    body: Body,
) -> Answer<(StatusCode, Json<OpenedRoom>)> {
    if api.rooms.openers != RoomOpeners::Anybody {
        administrator?;
    }
    let body = extract::read_body(body, MAX_SMALL_BODY).await?;
    let NewRoom { title } = if body.is_empty() { NewRoom::default() } else { extract::parse(&body)? };
    let (title, host_token) = (checked_title(title)?.unwrap_or_default(), secret::token());
    api.rooms.allowance.count_room(client)?;
    let host_hash = secret::hash(&host_token);
    let create = api.pool.write(Lock::Named("rooms"), move |sql| {
        if rooms::count(sql)? >= MAX_ROOMS {
            return Ok(None);
        }
        loop {
            let code = secret::room_code();
            if rooms::create(sql, code, &host_hash, &title, now())? {
                return Ok(Some(code));
            }
        }
    });
    let full = || Code::LimitReached.because(format!("This server has {MAX_ROOMS} rooms, which is its limit."));
    Ok((StatusCode::CREATED, Json(OpenedRoom { code: create.await?.ok_or_else(full)?.to_string(), host_token })))
}

/// Read a room
#[utoipa::path(get, path = "/rooms/{code}", params(RoomCode), security((), ("token" = [])), responses(
    (status = 200, description = "The room", body = Snapshot),
    (status = 404, description = "no_such_room")))]
pub async fn read_room(State(api): State<Shared>, Visitor { room, .. }: Visitor) -> Answer<Response> {
    let now = now();
    Ok(Json(api.view(&room, now).await?.snapshot(now)).into_response())
}

/// Lock a room, or change its title (host)
#[utoipa::path(patch, path = "/rooms/{code}", params(RoomCode), request_body = RoomChange,
    security(("token" = [])), responses(
    (status = 204, description = "Changed"),
    (status = 403, description = "wrong_role"),
    (status = 404, description = "no_such_room"),
    (status = 422, description = "bad_name")))]
pub async fn change_room(
    State(api): State<Shared>,
    Host(room): Host,
    Small(RoomChange { title, locked }): Small<RoomChange>,
) -> Answer<StatusCode> {
    let title = checked_title(title)?;
    let change = api.rearrange(&room, move |sql, room, _| {
        rooms::set_title_and_lock(sql, room.id, &title.unwrap_or(room.title), locked.unwrap_or(room.locked)).map(Ok)
    });
    change.await.map(|()| StatusCode::NO_CONTENT)
}

/// Close and delete a room (host)
#[utoipa::path(delete, path = "/rooms/{code}", params(RoomCode), security(("token" = [])), responses(
    (status = 204, description = "The room is gone"),
    (status = 403, description = "wrong_role"),
    (status = 404, description = "no_such_room")))]
pub async fn close_own_room(State(api): State<Shared>, Host(room): Host) -> Answer<StatusCode> {
    api.rearrange(&room, |sql, room, _| rooms::close(sql, room.code).map(Ok)).await.map(|_| StatusCode::NO_CONTENT)
}
