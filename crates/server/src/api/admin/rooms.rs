//! Listing and closing rooms.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Administrator, Paging, cut_to_page};
use crate::api::Shared;
use crate::api::extract::{Path, Query};
use crate::api::problem::Answer;
use crate::api::rooms::{RoomCode, no_such_room, parse_code};
use crate::store::rooms::{self, Summary};

#[derive(Serialize, ToSchema)]
pub struct OpenRooms {
    rooms: Vec<Summary>,
    more: bool,
}

/// List the open rooms
#[utoipa::path(get, path = "/admin/rooms", params(Paging), security(("admin" = [])), responses(
    (status = 200, description = "The newest first", body = OpenRooms)))]
pub async fn list_rooms(
    _: Administrator,
    State(api): State<Shared>,
    Query(paging): Query<Paging>,
) -> Answer<Json<OpenRooms>> {
    let mut rooms = api.pool.read(rooms::list).await?.into_iter().skip(paging.stretch().offset as usize).collect();
    Ok(Json(OpenRooms { more: cut_to_page(&mut rooms), rooms }))
}

/// Close and delete a room
#[utoipa::path(delete, path = "/admin/rooms/{code}", params(RoomCode), security(("admin" = [])), responses(
    (status = 204, description = "The room is gone"),
    (status = 404, description = "no_such_room")))]
pub async fn close_room(_: Administrator, State(api): State<Shared>, Path(code): Path<String>) -> Answer<StatusCode> {
    let code = parse_code(&code).ok_or_else(no_such_room)?;
    let room = api.pool.read(move |sql| rooms::by_code(sql, code)).await?.ok_or_else(no_such_room)?;
    api.rearrange(&room, |sql, room, _| rooms::close(sql, room.code).map(Ok)).await.map(|_| StatusCode::NO_CONTENT)
}
