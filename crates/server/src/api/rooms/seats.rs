//! Joining and leaving a room, and a player's own place in it.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::access::{Host, Player, RoomCode, Visitor, not_of_this_room};
use super::now;
use super::standings::Standing;
use super::view::RoomHeading;
use crate::api::extract::{Path, Small};
use crate::api::players::Name;
use crate::api::problem::{Answer, Code, Problem};
use crate::api::{Api, Shared};
use crate::store::rooms::seats::{self, Seat};
use crate::store::rooms::{Room, rounds};
use crate::{name, secret};

const MAX_PLAYERS: usize = 200;
const LEADERS: usize = 3;

#[derive(Serialize, ToSchema)]
pub struct NewSeat {
    id: i64,
    /// As normalised.
    name: String,
    /// To send as `Authorization: Bearer`. The server keeps only its hash.
    token: String,
}

#[derive(Deserialize)]
pub struct SeatId {
    id: i64,
}

#[derive(Serialize, ToSchema)]
pub struct OwnPlace {
    #[serde(flatten)]
    heading: RoomHeading,
    #[serde(flatten)]
    own: Standing,
    /// How many there are.
    players: usize,
    /// The first three.
    leaders: Vec<Standing>,
    /// Over all rounds, once the latest has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<OwnTotal>,
}

#[derive(Serialize, ToSchema)]
pub struct OwnTotal {
    rank: usize,
    points: usize,
}

fn check_is_free<'a>(name: &str, mut others: impl Iterator<Item = &'a Seat>) -> Answer<()> {
    let wanted = name::folded(name);
    if others.any(|seat| name::folded(&seat.name) == wanted) {
        return Err(Code::NameTaken.because("Somebody in this room has this name."));
    }
    Ok(())
}

fn no_such_player() -> Problem {
    Code::NoSuchPlayer.because("This room has no such player.")
}

/// Join a room
#[utoipa::path(post, path = "/rooms/{code}/players", params(RoomCode), request_body = Name,
    security((), ("token" = [])), responses(
    (status = 201, description = "The new player", body = NewSeat),
    (status = 403, description = "room_locked"),
    (status = 404, description = "no_such_room"),
    (status = 409, description = "name_taken, room_full"),
    (status = 422, description = "bad_name")))]
pub async fn join_room(
    State(api): State<Shared>,
    Visitor { room, client, .. }: Visitor,
    Small(name): Small<Name>,
) -> Answer<(StatusCode, Json<NewSeat>)> {
    let (name, token) = (name.normalised()?, secret::token());
    api.rooms.allowance.count_join(client)?;
    let join = api.rearrange(&room, move |sql, room, now| {
        let seats = seats::all(sql, room.id)?;
        if room.locked {
            return Ok(Err(Code::RoomLocked.because("The host has locked this room.")));
        } else if seats.len() >= MAX_PLAYERS {
            return Ok(Err(Code::RoomFull.because(format!("A room holds {MAX_PLAYERS} players."))));
        } else if let Err(problem) = check_is_free(&name, seats.iter()) {
            return Ok(Err(problem));
        }
        let is_running = rounds::find(sql, room.id, room.round)?.is_some_and(|round| !round.has_ended(now));
        let id = seats::create(sql, room.id, &secret::hash(&token), &name, room.round + i64::from(!is_running))?;
        Ok(Ok(NewSeat { id, name, token }))
    });
    let seat = join.await?;
    api.rooms.allowance.recognise(&secret::hash(&seat.token));
    Ok((StatusCode::CREATED, Json(seat)))
}

/// Rename a player (host)
#[utoipa::path(patch, path = "/rooms/{code}/players/{id}", params(RoomCode, ("id" = i64, Path)), request_body = Name,
    security(("token" = [])), responses(
    (status = 204, description = "Renamed"),
    (status = 403, description = "wrong_role"),
    (status = 404, description = "no_such_room, no_such_player"),
    (status = 409, description = "name_taken"),
    (status = 422, description = "bad_name")))]
pub async fn rename_in_room(
    State(api): State<Shared>,
    Host(room): Host,
    Path(SeatId { id }): Path<SeatId>,
    Small(name): Small<Name>,
) -> Answer<StatusCode> {
    let name = name.normalised()?;
    let rename = api.rearrange(&room, move |sql, room, _| {
        let seats = seats::all(sql, room.id)?;
        if !seats.iter().any(|seat| seat.id == id) {
            return Ok(Err(no_such_player()));
        } else if let Err(problem) = check_is_free(&name, seats.iter().filter(|seat| seat.id != id)) {
            return Ok(Err(problem));
        }
        seats::rename(sql, id, &name).map(Ok)
    });
    rename.await.map(|()| StatusCode::NO_CONTENT)
}

async fn remove(api: &Api, room: &Room, id: i64) -> Answer<StatusCode> {
    let removal = api.rearrange(room, move |sql, room, _| {
        if seats::is_taken(sql, room.id, id)? { seats::delete(sql, id).map(Ok) } else { Ok(Err(no_such_player())) }
    });
    removal.await.map(|()| StatusCode::NO_CONTENT)
}

/// Remove a player (host)
#[utoipa::path(delete, path = "/rooms/{code}/players/{id}", params(RoomCode, ("id" = i64, Path)),
    security(("token" = [])), responses(
    (status = 204, description = "The player is gone, and their token no longer works"),
    (status = 403, description = "wrong_role"),
    (status = 404, description = "no_such_room, no_such_player")))]
pub async fn remove_from_room(
    State(api): State<Shared>,
    Host(room): Host,
    Path(SeatId { id }): Path<SeatId>,
) -> Answer<StatusCode> {
    remove(&api, &room, id).await
}

/// Leave a room (player)
#[utoipa::path(delete, path = "/rooms/{code}/me", params(RoomCode), security(("token" = [])), responses(
    (status = 204, description = "The player is gone, and their token no longer works"),
    (status = 403, description = "wrong_role"),
    (status = 404, description = "no_such_room, no_such_player")))]
pub async fn leave_room(State(api): State<Shared>, player: Player) -> Answer<StatusCode> {
    remove(&api, &player.room, player.visit.player).await
}

/// Read my place in a room (player)
#[utoipa::path(get, path = "/rooms/{code}/me", params(RoomCode), security(("token" = [])), responses(
    (status = 200, description = "The room in short", body = OwnPlace),
    (status = 403, description = "wrong_role"),
    (status = 404, description = "no_such_room")))]
pub async fn read_own_place(State(api): State<Shared>, Player { room, visit, .. }: Player) -> Answer<Json<OwnPlace>> {
    let now = now();
    let view = api.view_since(&room, visit.moved, now).await?;
    let own = view.standings.iter().find(|standing| standing.id == visit.player).ok_or_else(not_of_this_room)?;
    let total = view.totals(now).and_then(|totals| totals.iter().find(|total| total.id == own.id));
    Ok(Json(OwnPlace {
        heading: view.heading(now),
        own: own.clone(),
        players: view.standings.len(),
        leaders: view.standings.iter().take(LEADERS).cloned().collect(),
        total: total.map(|total| OwnTotal { rank: total.rank, points: total.points }),
    }))
}
