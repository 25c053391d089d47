//! The boards that have entries, whether or not the server still offers them.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::scores::FoundScores;
use super::{Administrator, Paging};
use crate::Admin;
use crate::api::extract::{Path, Query};
use crate::api::problem::{Answer, Code};
use crate::api::{Api, Shared};
use crate::catalogue::SOLVED_TITLE;

#[derive(Serialize, ToSchema)]
pub struct BoardInUse {
    id: String,
    title: String,
    entries: i64,
}

#[derive(Serialize, ToSchema)]
pub struct BoardsInUse {
    boards: Vec<BoardInUse>,
}

#[derive(Serialize, ToSchema)]
pub struct Reset {
    /// How many scores.
    deleted: usize,
}

/// A board that is no longer on offer has only its id.
pub fn title(api: &Api, id: &str) -> String {
    api.board(id, &api.now()).map_or(id.into(), |(_, offer)| offer.map_or(SOLVED_TITLE.into(), |offer| offer.title))
}

/// List the boards that have entries
#[utoipa::path(get, path = "/admin/boards", security(("admin" = [])), responses(
    (status = 200, description = "In the order of their ids", body = BoardsInUse)))]
pub async fn boards_in_use(_: Administrator, State(api): State<Shared>) -> Answer<Json<BoardsInUse>> {
    let boards = api.desk.run(Code::NoSuchBoard, Admin::boards).await?.into_iter();
    let boards = boards.map(|(id, entries)| BoardInUse { title: title(&api, &id), id, entries });
    Ok(Json(BoardsInUse { boards: boards.collect() }))
}

/// List a board's entries
#[utoipa::path(get, path = "/admin/boards/{id}", params(("id" = String, Path, example = "2048-classic-4x4"), Paging),
    security(("admin" = [])), responses(
    (status = 200, description = "Each player's best of all time, in order", body = FoundScores),
    (status = 404, description = "no_such_board")))]
pub async fn list_entries(
    _: Administrator,
    State(api): State<Shared>,
    Path(id): Path<String>,
    Query(paging): Query<Paging>,
) -> Answer<Json<FoundScores>> {
    let found = api.desk.run(Code::NoSuchBoard, move |admin| admin.entries(&id, paging.stretch())).await?;
    Ok(Json(FoundScores::new(&api, found)))
}

/// Delete all scores of a board
///
/// A Sokoban level's two boards go together. The board of levels solved has no scores of its own.
#[utoipa::path(delete, path = "/admin/boards/{id}", params(("id" = String, Path)), security(("admin" = [])), responses(
    (status = 200, description = "Done", body = Reset),
    (status = 404, description = "no_such_board")))]
pub async fn reset_board(_: Administrator, State(api): State<Shared>, Path(id): Path<String>) -> Answer<Json<Reset>> {
    Ok(Json(Reset { deleted: api.desk.run(Code::NoSuchBoard, move |admin| admin.reset(&id)).await? }))
}
