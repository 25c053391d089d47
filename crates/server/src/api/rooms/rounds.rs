//! Starting and ending rounds.

use std::ops::RangeInclusive;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use gezi_rules::sokoban::{self, Board};
use gezi_rules::{GameKind, Record, Session};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::access::{Host, RoomCode};
use super::check_space;
use crate::api::problem::{Answer, Code};
use crate::api::{Api, Shared, extract};
use crate::secret;
use crate::store::rooms::rounds::{self, Round};

const MAX_BODY: usize = 512 << 10;
const MAX_ROUNDS: i64 = 100;
const MAX_LEVELS: usize = 200;
const SECONDS: RangeInclusive<i64> = 5..=3600;
const COUNTDOWN_MS: i64 = 4000;

#[derive(Deserialize, ToSchema)]
pub struct NewRound {
    #[schema(example = "2048")]
    game: String,
    /// In 2048 and Snake, a record's setup.
    #[schema(value_type = Option<Object>)]
    setup: Option<Box<RawValue>>,
    /// In Sokoban, 1 to 200 boards in XSB characters.
    levels: Option<Vec<String>>,
    /// Of play, after the countdown.
    #[schema(minimum = 5, maximum = 3600)]
    seconds: i64,
}

#[derive(Serialize, ToSchema)]
pub struct StartedRound {
    round: i64,
    /// In milliseconds since 1970.
    starts_at: i64,
    ends_at: i64,
}

/// A round that the rules accept.
#[derive(Clone)]
struct Plan {
    game: &'static GameKind,
    setup: String,
    /// Their setups.
    levels: Vec<String>,
    seconds: i64,
}

fn plan(api: &Api, body: &[u8]) -> Answer<Plan> {
    let NewRound { game, setup, levels, seconds } = extract::parse(body)?;
    let refuse = |detail: String| Code::BadRound.because(detail);
    let game = GameKind::find(&game)
        .filter(|game| api.catalogue.has_game(game))
        .ok_or_else(|| refuse(format!("game: this server has no game {game:?}.")))?;
    if !SECONDS.contains(&seconds) {
        return Err(refuse(format!("seconds: must be from {} to {}.", SECONDS.start(), SECONDS.end())));
    }
    match (*game == sokoban::KIND, setup, levels) {
        (true, None, Some(levels)) if (1..=MAX_LEVELS).contains(&levels.len()) => {
            let check = |(index, rows): (usize, &String)| {
                let rows = rows.trim_end_matches('\n');
                let checked = rows.parse::<Board>().map(|_| sokoban::setup(rows));
                checked.map_err(|error| refuse(format!("Level {} of {}: {error}.", index + 1, levels.len())).at(index))
            };
            let levels = levels.iter().enumerate().map(check).collect::<Answer<_>>()?;
            Ok(Plan { game, setup: String::new(), levels, seconds })
        }
        (true, ..) => {
            Err(refuse(format!("Sokoban takes `levels`, a list of 1 to {MAX_LEVELS} boards, and no `setup`.")))
        }
        (false, setup, None) => {
            let record = Record::new(game, setup.as_deref().map_or("{}", RawValue::get), 0);
            let start =
                record.and_then(|record| Session::replay(&record)).map_err(|error| refuse(error.to_string()))?;
            Ok(Plan { game, setup: start.game().canonical_setup(), levels: Vec::new(), seconds })
        }
        (false, ..) => Err(refuse("levels: only Sokoban has them.".into())),
    }
}

/// Start a round (host)
#[utoipa::path(post, path = "/rooms/{code}/rounds", params(RoomCode), request_body = NewRound,
    security(("token" = [])), responses(
    (status = 201, description = "The countdown has begun", body = StartedRound),
    (status = 403, description = "wrong_role"),
    (status = 404, description = "no_such_room"),
    (status = 409, description = "round_running, limit_reached"),
    (status = 422, description = "bad_round")))]
pub async fn start_round(
    State(api): State<Shared>,
    Host(room): Host,
    body: Body,
) -> Answer<(StatusCode, Json<StartedRound>)> {
    let (body, for_plan) = (extract::read_body(body, MAX_BODY).await?, api.clone());
    let Plan { game, setup, levels, seconds } = api.lanes.run(body.len(), move || plan(&for_plan, &body)).await?;
    let start = api.rearrange(&room, move |sql, room, now| {
        if rounds::find(sql, room.id, room.round)?.is_some_and(|round| !round.has_ended(now)) {
            return Ok(Err(Code::RoundRunning.because("A round is running. End it first.")));
        } else if room.round >= MAX_ROUNDS {
            return Ok(Err(Code::LimitReached.because(format!("A room has {MAX_ROUNDS} rounds. Open a new one."))));
        } else if let Err(problem) = check_space(room.bytes) {
            return Ok(Err(problem));
        }
        let (number, starts_at) = (room.round + 1, now + COUNTDOWN_MS);
        let (ends_at, secret) = (starts_at + seconds * 1000, secret::token());
        let round =
            Round { number, game, setup, levels: levels.len() as i64, secret, starts_at, ends_at, stopped: false };
        rounds::create(sql, room.id, &round, &levels)?;
        Ok(Ok(StartedRound { round: number, starts_at, ends_at }))
    });
    Ok((StatusCode::CREATED, Json(start.await?)))
}

/// End the round now (host)
#[utoipa::path(post, path = "/rooms/{code}/end", params(RoomCode), security(("token" = [])), responses(
    (status = 204, description = "No round is running any more"),
    (status = 403, description = "wrong_role"),
    (status = 404, description = "no_such_room")))]
pub async fn end_round(State(api): State<Shared>, Host(room): Host) -> Answer<StatusCode> {
    let end = api.rearrange(&room, |sql, room, now| {
        let running = rounds::find(sql, room.id, room.round)?.filter(|round| !round.has_ended(now));
        running.map_or(Ok(()), |round| rounds::stop(sql, room.id, &round, now)).map(Ok)
    });
    end.await.map(|()| StatusCode::NO_CONTENT)
}
