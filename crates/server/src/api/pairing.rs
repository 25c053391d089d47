//! A signed-in device lets another in with a short code. Codes travel only in bodies, which the log never has.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::bucket::{Bucket, Rate};
use super::extract::{SignedIn, Small, bad_token};
use super::limits::{Client, Cost};
use super::problem::{Answer, Code, Problem};
use super::sessions::NewSession;
use super::{Api, Shared};
use crate::calendar::now_ms;
use crate::db::Lock;
use crate::secret;
use crate::store::players::Player;
use crate::store::{pairings, sessions};

const WRONG_CODES: Rate =
    Rate { at_once: 60, then_every: Duration::from_secs(10), what: "wrong pairing codes from this address" };

/// The wrong codes that each address has sent to this instance. `None` if limits are off.
pub struct Guesses(Option<Mutex<HashMap<Client, Bucket>>>);

impl Guesses {
    pub fn new(is_limited: bool) -> Self {
        Guesses(is_limited.then(Mutex::default))
    }

    fn buckets(&self) -> Option<MutexGuard<'_, HashMap<Client, Bucket>>> {
        self.0.as_ref().map(|buckets| buckets.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn check(&self, client: Client) -> Answer<()> {
        let bucket = self.buckets().and_then(|buckets| buckets.get(&client).copied());
        bucket.map_or(Ok(()), |bucket| bucket.after_spending(&WRONG_CODES, 1, Instant::now()).map(drop))
    }

    fn count(&self, client: Client) -> Answer<()> {
        self.buckets().map_or(Ok(()), |mut buckets| buckets.entry(client).or_default().spend(&WRONG_CODES, 1))
    }

    /// Forgets the addresses that have been quiet.
    pub fn tidy(&self) {
        if let Some(mut buckets) = self.buckets() {
            buckets.retain(|_, bucket| bucket.0 > Instant::now());
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Pairing {
    /// Signs in once. The server keeps only its hash.
    #[schema(example = "7K2MQ-9XA3F")]
    code: String,
    /// In seconds.
    expires_in: i64,
}

#[derive(Deserialize, ToSchema)]
pub struct PairingCode {
    #[schema(example = "7K2MQ-9XA3F")]
    pairing_code: String,
}

#[derive(Serialize, ToSchema)]
pub struct Preview {
    name: String,
}

/// Make a code for another device
#[utoipa::path(post, path = "/pairings", security(("token" = [])), responses(
    (status = 201, description = "The new code", body = Pairing)))]
pub async fn new_pairing(State(api): State<Shared>, me: SignedIn) -> Answer<(StatusCode, Json<Pairing>)> {
    let code = secret::pairing_code();
    let hash = secret::hash_of_code(&code);
    let added = api.pool.write(Lock::Player(me.player.id), move |sql| {
        let is_signed_in = sessions::exists(sql, me.session)?;
        is_signed_in.then(|| pairings::add(sql, me.player.id, me.session, &hash, now_ms())).transpose()
    });
    added.await?.ok_or_else(bad_token)?;
    Ok((StatusCode::CREATED, Json(Pairing { code, expires_in: pairings::LIFE_SECONDS })))
}

/// Whose code is this?
#[utoipa::path(post, path = "/pairings/preview", request_body = PairingCode, responses(
    (status = 200, description = "The player's name. The code still works", body = Preview),
    (status = 401, description = "bad_pairing_code")))]
pub async fn preview(
    State(api): State<Shared>,
    Extension(client): Extension<Client>,
    Small(code): Small<PairingCode>,
) -> Answer<Json<Preview>> {
    Ok(Json(Preview { name: owner(&api, client, secret::hash_of_code(&code.pairing_code)).await?.name }))
}

pub async fn spend(api: &Api, client: Client, code: &str, device: String) -> Answer<NewSession> {
    let hash = secret::hash_of_code(code);
    let id = owner(api, client, hash.clone()).await?.id;
    let session = api.pool.write(Lock::Player(id), move |sql| {
        // Another request may have spent it meanwhile.
        let Some(player) = pairings::owner(sql, &hash, now_ms())? else { return Ok(None) };
        pairings::spend(sql, &hash)?;
        super::sessions::begin(sql, player, &device).map(Some)
    });
    session.await?.ok_or_else(bad_code)
}

async fn owner(api: &Api, client: Client, hash: String) -> Answer<Player> {
    api.guesses.check(client)?;
    api.limits.charge(client, Cost::Join)?;
    match api.pool.read(move |sql| pairings::owner(sql, &hash, now_ms())).await? {
        Some(player) => Ok(player),
        None => api.guesses.count(client).and(Err(bad_code())),
    }
}

fn bad_code() -> Problem {
    Code::BadPairingCode.because("This pairing code is wrong, used or expired.")
}
