//! Finds the room that a request names, and who asks.

use std::collections::HashMap;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use utoipa::IntoParams;

use super::{no_such_room, now};
use crate::api::Shared;
use crate::api::extract::{Path, bearer};
use crate::api::limits::Client;
use crate::api::problem::{Answer, Code, Problem};
use crate::secret;
use crate::store::rooms::seats::Visit;
use crate::store::rooms::{self, Room};

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
#[expect(dead_code, reason = "it only describes the parameter")]
pub struct RoomCode {
    #[param(pattern = "^[0-9]{6}$", example = "482913")]
    code: String,
}

pub fn parse_code(text: &str) -> Option<i64> {
    text.parse().ok().filter(|_| text.len() == 6 && text.bytes().all(|byte| byte.is_ascii_digit()))
}

#[derive(Clone, Copy)]
pub enum Role {
    /// With no token, or one that is not of this room.
    Stranger,
    Player(Visit),
    Host,
}

/// Anybody who knows the code.
pub struct Visitor {
    pub room: Room,
    pub role: Role,
    pub client: Client,
    token_hash: String,
}

pub struct Host(pub Room);

pub struct Player {
    pub room: Room,
    pub visit: Visit,
    pub token_hash: String,
}

impl FromRequestParts<Shared> for Visitor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Answer<Self> {
        let Path(path) = Path::<HashMap<String, String>>::from_request_parts(parts, api).await?;
        let code = path.get("code").and_then(|code| parse_code(code)).unwrap_or(0);
        let client = *parts.extensions.get::<Client>().expect("every request has been admitted");
        let token_hash = bearer(&parts.headers).map(secret::hash).unwrap_or_default();
        let (sought, now, allowance) = (token_hash.clone(), now(), &api.rooms.allowance);
        let found = api.pool.read(move |sql| rooms::with_seat(sql, code, &sought)).await?;
        let found = found.filter(|(room, _)| !room.has_expired(now)).map(|(room, visit)| {
            let role =
                if room.host_hash == token_hash { Role::Host } else { visit.map_or(Role::Stranger, Role::Player) };
            (room, role)
        });
        let Some((room, role)) = found.filter(|(room, role)| !(matches!(role, Role::Stranger) && room.is_idle(now)))
        else {
            allowance.count_wrong_code(client, code, !token_hash.is_empty())?;
            return Err(no_such_room());
        };
        match role {
            // Otherwise the guessing could go on, with a refusal for "wrong".
            Role::Stranger => allowance.check_may_guess(client)?,
            _ => allowance.recognise(&token_hash),
        }
        Ok(Visitor { room, role, client, token_hash })
    }
}

/// Without a token nothing is looked up, so the refusal does not tell whether there is such a room.
async fn with_token(parts: &mut Parts, api: &Shared) -> Answer<Visitor> {
    bearer(&parts.headers).ok_or_else(|| Code::NoToken.because("Send a token, as `Authorization: Bearer TOKEN`."))?;
    Visitor::from_request_parts(parts, api).await
}

pub fn not_of_this_room() -> Problem {
    Code::BadToken.because("This token is not of this room, or its player has left or was removed.")
}

impl FromRequestParts<Shared> for Host {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Answer<Self> {
        let Visitor { room, role, .. } = with_token(parts, api).await?;
        match role {
            Role::Host => Ok(Host(room)),
            Role::Player(_) => Err(Code::WrongRole.because("Only the room's host can do this.")),
            Role::Stranger => Err(not_of_this_room()),
        }
    }
}

impl FromRequestParts<Shared> for Player {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, api: &Shared) -> Answer<Self> {
        let Visitor { room, role, token_hash, .. } = with_token(parts, api).await?;
        match role {
            Role::Player(visit) => Ok(Player { room, visit, token_hash }),
            Role::Host => Err(Code::WrongRole.because("This needs a player's token. A host joins to get one.")),
            Role::Stranger => Err(not_of_this_room()),
        }
    }
}
