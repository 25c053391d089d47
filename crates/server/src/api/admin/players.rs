//! Finding, renaming and banning players.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Administrator, Paging, cut_to_page};
use crate::admin::search;
use crate::api::Shared;
use crate::api::extract::{Path, Query, Small};
use crate::api::problem::{Answer, Code};
use crate::name;
use crate::store::players::{self, Player};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PlayerFilter {
    /// A part of the name.
    name: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct FoundPlayers {
    players: Vec<Player>,
    more: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayerChange {
    #[schema(min_length = 1)]
    name: Option<String>,
    banned: Option<bool>,
}

/// Find players
#[utoipa::path(get, path = "/admin/players", params(PlayerFilter, Paging), security(("admin" = [])), responses(
    (status = 200, description = "The newest first", body = FoundPlayers)))]
pub async fn find_players(
    _: Administrator,
    State(api): State<Shared>,
    Query(filter): Query<PlayerFilter>,
    Query(paging): Query<Paging>,
) -> Answer<Json<FoundPlayers>> {
    let (part, stretch) = (filter.name.filter(|part| !part.trim().is_empty()), paging.stretch());
    let mut players = match part.map_or(Ok(String::new()), |part| name::normalise(&part)) {
        Ok(part) => api.pool.read(move |sql| search::players(sql, &part, stretch)).await?,
        // Nobody has it in their name.
        Err(_) => Vec::new(),
    };
    Ok(Json(FoundPlayers { more: cut_to_page(&mut players), players }))
}

/// Get a player
#[utoipa::path(get, path = "/admin/players/{id}", params(("id" = i64, Path)), security(("admin" = [])), responses(
    (status = 200, description = "The player", body = Player),
    (status = 404, description = "no_such_player")))]
pub async fn read_player(_: Administrator, State(api): State<Shared>, Path(id): Path<i64>) -> Answer<Json<Player>> {
    let player = api.pool.read(move |sql| players::by_id(sql, id)).await?;
    player.map(Json).ok_or_else(|| Code::NoSuchPlayer.because("There is no such player."))
}

/// Rename a player, ban them or let them back
#[utoipa::path(patch, path = "/admin/players/{id}", params(("id" = i64, Path)), request_body = PlayerChange,
    security(("admin" = [])), responses(
    (status = 204, description = "Done"),
    (status = 404, description = "no_such_player"),
    (status = 422, description = "bad_name")))]
pub async fn change_player(
    _: Administrator,
    State(api): State<Shared>,
    Path(id): Path<i64>,
    Small(change): Small<PlayerChange>,
) -> Answer<StatusCode> {
    let name = change.name.map(|name| name::normalise(&name)).transpose();
    let name = name.map_err(|reason| Code::BadName.because(reason))?;
    let changed = api.desk.run(Code::NoSuchPlayer, move |admin| {
        name.map(|name| admin.rename(id, &name)).transpose()?;
        change.banned.map(|banned| admin.ban(id, banned)).transpose()
    });
    changed.await.map(|_| StatusCode::NO_CONTENT)
}
