//! A player's devices: signing in, the list of them, and signing out.

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::extract::{Path, SignedIn, Small};
use super::limits::{Client, Cost};
use super::problem::{Answer, Code};
use super::{Api, Shared, pairing};
use crate::calendar::now_ms;
use crate::db::{self, Lock, Sql};
use crate::store::players::{self, Player};
use crate::store::sessions::{self, Device};
use crate::{name, secret};

const MAX_LABEL_CHARS: usize = 64;

/// It has one of the two codes.
#[derive(Deserialize, ToSchema)]
pub struct SignIn {
    #[schema(example = "7K2M-Q9XA-3FHD-W0TB-N5RC")]
    recovery_code: Option<String>,
    pairing_code: Option<String>,
    /// A label for the list of devices.
    #[schema(max_length = 64, example = "iPhone · Safari")]
    device: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct NewSession {
    id: i64,
    name: String,
    /// To send as `Authorization: Bearer`. The server keeps only its hash.
    token: String,
}

#[derive(Serialize, ToSchema)]
pub struct Devices {
    /// The oldest first.
    sessions: Vec<Device>,
}

/// A device's label as it is stored, which is empty if it has none.
pub fn label(given: Option<&str>) -> Answer<String> {
    match given.unwrap_or("") {
        given if given.chars().count() > MAX_LABEL_CHARS => {
            Err(Code::BadRequest.because(format!("`device` has at most {MAX_LABEL_CHARS} characters.")))
        }
        given if given.trim().is_empty() => Ok(String::new()),
        given => name::normalise_as("device", given, MAX_LABEL_CHARS).map_err(|reason| Code::BadName.because(reason)),
    }
}

pub fn begin(sql: &mut dyn Sql, Player { id, name, .. }: Player, device: &str) -> db::Result<NewSession> {
    let token = secret::token();
    sessions::sign_in(sql, id, &secret::hash(&token), device, now_ms())?;
    Ok(NewSession { id, name, token })
}

/// Sign in on another device
#[utoipa::path(post, path = "/sessions", request_body = SignIn, responses(
    (status = 201, description = "A token for this device", body = NewSession),
    (status = 401, description = "bad_recovery_code, bad_pairing_code"),
    (status = 422, description = "bad_name")))]
pub async fn sign_in(
    State(api): State<Shared>,
    Extension(client): Extension<Client>,
    Small(request): Small<SignIn>,
) -> Answer<(StatusCode, Json<NewSession>)> {
    let device = label(request.device.as_deref())?;
    let session = match (request.recovery_code, request.pairing_code) {
        (Some(code), None) => recover(&api, client, &code, device).await,
        (None, Some(code)) => pairing::spend(&api, client, &code, device).await,
        _ => Err(Code::BadRequest.because("Send either a `recovery_code` or a `pairing_code`.")),
    };
    Ok((StatusCode::CREATED, Json(session?)))
}

async fn recover(api: &Api, client: Client, code: &str, device: String) -> Answer<NewSession> {
    api.limits.charge(client, Cost::Join)?;
    let hash = secret::hash_of_code(code);
    let owner = move |sql: &mut dyn Sql| players::by_recovery_code(sql, &hash);
    let to_lock = owner.clone();
    let session = api.pool.find_and_write(
        move |sql| Ok(to_lock(sql)?.map(|player| vec![Lock::Player(player.id)])),
        move |sql| owner(sql)?.map(|player| begin(sql, player, &device)).transpose(),
    );
    session.await?.flatten().ok_or_else(|| Code::BadRecoveryCode.because("No player has this recovery code."))
}

/// List my devices
#[utoipa::path(get, path = "/sessions", security(("token" = [])), responses(
    (status = 200, description = "Every device that is signed in", body = Devices)))]
pub async fn list_devices(State(api): State<Shared>, me: SignedIn) -> Answer<Json<Devices>> {
    let sessions = api.pool.read(move |sql| sessions::list(sql, me.player.id, me.session, now_ms())).await?;
    Ok(Json(Devices { sessions }))
}

/// Sign this token out
#[utoipa::path(delete, path = "/sessions/current", security(("token" = [])), responses(
    (status = 204, description = "Signed out")))]
pub async fn sign_out(State(api): State<Shared>, me: SignedIn) -> Answer<StatusCode> {
    api.pool.write(Lock::Player(me.player.id), move |sql| sessions::sign_out(sql, me.player.id, me.session)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Sign one of my devices out
#[utoipa::path(delete, path = "/sessions/{id}", params(("id" = i64, Path)), security(("token" = [])), responses(
    (status = 204, description = "Signed out"),
    (status = 404, description = "no_such_session")))]
pub async fn sign_out_device(State(api): State<Shared>, me: SignedIn, Path(id): Path<i64>) -> Answer<StatusCode> {
    let found =
        api.pool.write(Lock::Player(me.player.id), move |sql| sessions::sign_out(sql, me.player.id, id)).await?;
    found.then_some(StatusCode::NO_CONTENT).ok_or_else(|| Code::NoSuchSession.because("You have no such device."))
}
