//! Joining, names and leaving.

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Shared;
use super::extract::{SignedIn, Small, bad_token};
use super::limits::{Client, Cost};
use super::problem::{Answer, Code};
use super::sessions::{self, NewSession};
use crate::db::{self, Lock, Locks, Sql};
use crate::store::locks;
use crate::store::players::{self, Player};
use crate::{name, secret};

#[derive(Deserialize, ToSchema)]
pub struct Name {
    /// In any script: 1 to 32 characters once normalised, and none that is invisible.
    #[schema(min_length = 1, example = "小明")]
    name: String,
}

#[derive(Deserialize, ToSchema)]
pub struct Joining {
    #[serde(flatten)]
    name: Name,
    /// A label for the list of devices.
    #[schema(max_length = 64, example = "iPhone · Safari")]
    device: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct RecoveryCode {
    /// Signs in on another device. The server keeps only its hash.
    #[schema(example = "7K2M-Q9XA-3FHD-W0TB-N5RC")]
    recovery_code: String,
}

#[derive(Serialize, ToSchema)]
pub struct NewPlayer {
    #[serde(flatten)]
    session: NewSession,
    #[serde(flatten)]
    recovery_code: RecoveryCode,
}

impl Name {
    pub fn normalised(&self) -> Answer<String> {
        name::normalise(&self.name).map_err(|reason| Code::BadName.because(reason))
    }
}

/// Asked again in the transaction that writes, since a player may be banned or deleted at any moment.
pub fn may_play(sql: &mut dyn Sql, player: i64) -> db::Result<Answer<()>> {
    Ok(players::by_id(sql, player)?.ok_or_else(bad_token).and_then(|player| not_banned(&player)))
}

pub fn not_banned(player: &Player) -> Answer<()> {
    if player.banned { Err(Code::Banned.because("The host has banned this player.")) } else { Ok(()) }
}

/// Join
#[utoipa::path(post, path = "/players", request_body = Joining, responses(
    (status = 201, description = "The new player", body = NewPlayer),
    (status = 422, description = "bad_name")))]
pub async fn join(
    State(api): State<Shared>,
    Extension(client): Extension<Client>,
    Small(joining): Small<Joining>,
) -> Answer<(StatusCode, Json<NewPlayer>)> {
    let (name, recovery_code) = (joining.name.normalised()?, secret::recovery_code());
    let device = sessions::label(joining.device.as_deref())?;
    api.limits.charge(client, Cost::Join)?;
    let create = api.pool.write(Locks::default(), move |sql| {
        let id = players::create(sql, &name, &secret::hash_of_code(&recovery_code))?;
        let session = sessions::begin(sql, Player { id, name, banned: false }, &device)?;
        Ok(NewPlayer { session, recovery_code: RecoveryCode { recovery_code } })
    });
    Ok((StatusCode::CREATED, Json(create.await?)))
}

/// Who am I?
#[utoipa::path(get, path = "/players/me", security(("token" = [])), responses(
    (status = 200, description = "The token's player", body = Player)))]
pub async fn who_am_i(me: SignedIn) -> Json<Player> {
    Json(me.player)
}

/// Rename
#[utoipa::path(patch, path = "/players/me", request_body = Name, security(("token" = [])), responses(
    (status = 200, description = "The renamed player", body = Player),
    (status = 403, description = "banned"),
    (status = 422, description = "bad_name")))]
pub async fn rename(State(api): State<Shared>, me: SignedIn, Small(name): Small<Name>) -> Answer<Json<Player>> {
    not_banned(&me.player)?;
    let player = Player { name: name.normalised()?, ..me.player };
    Ok(Json(
        api.pool
            .write(Lock::Player(player.id), move |sql| players::rename(sql, player.id, &player.name).map(|()| player))
            .await?,
    ))
}

/// Replace the recovery code
#[utoipa::path(post, path = "/players/me/recovery-code", security(("token" = [])), responses(
    (status = 201, description = "The new code. The old one no longer works", body = RecoveryCode)))]
pub async fn new_recovery_code(State(api): State<Shared>, me: SignedIn) -> Answer<(StatusCode, Json<RecoveryCode>)> {
    let recovery_code = secret::recovery_code();
    let hash = secret::hash_of_code(&recovery_code);
    api.pool.write(Lock::Player(me.player.id), move |sql| players::set_recovery_code(sql, me.player.id, &hash)).await?;
    Ok((StatusCode::CREATED, Json(RecoveryCode { recovery_code })))
}

/// Delete everything of mine
#[utoipa::path(delete, path = "/players/me", security(("token" = [])), responses(
    (status = 204, description = "The player, and their tokens, tickets, scores and synced items, are gone")))]
pub async fn leave(State(api): State<Shared>, me: SignedIn) -> Answer<StatusCode> {
    let id = me.player.id;
    api.pool.find_and_write(move |sql| locks::of_player(sql, id), move |sql| players::delete(sql, id)).await?;
    Ok(StatusCode::NO_CONTENT)
}
