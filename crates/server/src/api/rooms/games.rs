//! Handing out a round's tries and levels.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::access::{Player, RoomCode, not_of_this_room};
use super::cache::Loaded;
use super::{check_space, no_such_room, now};
use crate::api::Shared;
use crate::api::extract::Small;
use crate::api::problem::{Answer, Code};
use crate::api::record::RecordJson;
use crate::db::{self, Lock, Sql};
use crate::store::rooms::games::{self, Game};
use crate::store::rooms::rounds::{self, Round, Stage};
use crate::store::rooms::{self, seats};

const MAX_TRIES: i64 = 1000;
/// Beyond the highest try that has a move.
const TRIES_AHEAD: i64 = 5;
/// Writing an action down is about a twentieth of the work of replaying it.
const WRITING_IS_FASTER_BY: usize = 20;

/// A try or, in Sokoban, a level. Both count from 0.
#[derive(Clone, Copy, Deserialize, ToSchema)]
pub struct WantedGame {
    #[serde(rename = "try")]
    attempt: Option<u32>,
    level: Option<u32>,
    /// With it, the request is refused if another round is in play.
    round: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub struct RoomGame {
    game: i64,
    /// With the actions so far.
    record: RecordJson,
    length: i64,
    /// The highest so far, or 0.
    seq: i64,
}

/// Get a try or a level (player)
#[utoipa::path(post, path = "/rooms/{code}/games", params(RoomCode), request_body = WantedGame,
    security(("token" = [])), responses(
    (status = 201, description = "A new game. Every player's try of this number has the same seed", body = RoomGame),
    (status = 200, description = "The same game again", body = RoomGame),
    (status = 403, description = "wrong_role"),
    (status = 404, description = "no_such_room, no_such_game"),
    (status = 409, description = "not_playing, too_far_ahead, limit_reached"),
    (status = 422, description = "wrong_game")))]
pub async fn take_game(
    State(api): State<Shared>,
    Player { room, visit, token_hash }: Player,
    Small(wanted): Small<WantedGame>,
) -> Answer<(StatusCode, Json<RoomGame>)> {
    let found = api.pool.write(Lock::Room(room.code), move |sql| find_or_create(sql, room.id, visit.player, wanted));
    let (status, id) = found.await??;
    let mut turn = api.rooms.games.turn(visit.player, id).await;
    let Loaded { game, replayed, .. } = turn.load(&api).await?;
    let size = replayed.length() / WRITING_IS_FASTER_BY;
    let (record, replayed) = api.lanes.run(size, move || Ok((replayed.session.record().to_json(), replayed))).await?;
    turn.keep(replayed);
    api.rooms.allowance.count_actions(&token_hash, size)?;
    Ok((status, Json(RoomGame { game: id, record: RecordJson::new(record)?, length: game.length, seq: game.seq })))
}

fn find_or_create(
    sql: &mut dyn Sql,
    room: i64,
    player: i64,
    wanted: WantedGame,
) -> db::Result<Answer<(StatusCode, i64)>> {
    let Some(room) = rooms::by_id(sql, room)? else { return Ok(Err(no_such_room())) };
    if !seats::is_taken(sql, room.id, player)? {
        return Ok(Err(not_of_this_room()));
    }
    let is_in_play = |round: &Round| {
        round.stage(now()) == Stage::Playing && wanted.round.is_none_or(|number| i64::from(number) == round.number)
    };
    let Some(round) = rounds::find(sql, room.id, room.round)?.filter(is_in_play) else {
        return Ok(Err(Code::NotPlaying.because("Games are handed out only while their round is being played.")));
    };
    let own = games::of_player(sql, room.id, round.number, player)?;
    let number = match number(&round, wanted, &own) {
        Ok(number) => number,
        Err(problem) => return Ok(Err(problem)),
    };
    if let Some(game) = own.iter().find(|game| game.number == number) {
        return Ok(Ok((StatusCode::OK, game.id)));
    }
    if let Err(problem) = check_space(room.bytes) {
        return Ok(Err(problem));
    }
    Ok(Ok((StatusCode::CREATED, games::create(sql, room.id, round.number, player, number)?)))
}

fn number(round: &Round, wanted: WantedGame, own: &[Game]) -> Answer<i64> {
    let furthest = TRIES_AHEAD + own.iter().rfind(|game| game.version > 0).map_or(0, |game| game.number);
    match (round.has_levels(), wanted.level.map(i64::from), wanted.attempt.map(i64::from)) {
        (true, Some(level), _) if level < round.levels => Ok(level),
        (true, Some(_), _) => Err(Code::NoSuchGame.because(format!("The levels are 0 to {}.", round.levels - 1))),
        (true, None, _) => Err(Code::WrongGame.because("This round has levels: ask for a `level`.")),
        (false, _, None) => Err(Code::WrongGame.because("This round has tries: ask for a `try`.")),
        (false, _, Some(attempt)) if attempt > furthest => {
            Err(Code::TooFarAhead.because(format!("Until a later try has a move, the last to be had is {furthest}.")))
        }
        (false, _, Some(MAX_TRIES..)) => Err(Code::LimitReached.because(format!("A round has {MAX_TRIES} tries."))),
        (false, _, Some(attempt)) => Ok(attempt),
    }
}
