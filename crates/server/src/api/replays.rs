//! Watching an entry's game.

use axum::Json;
use axum::extract::State;
use gezi_protocol::ContestId;
use gezi_rules::Record;
use serde::Serialize;
use utoipa::ToSchema;

use super::Shared;
use super::extract::{Path, SignedIn};
use super::problem::{Answer, Code};
use super::record::RecordJson;
use crate::calendar::Now;
use crate::db::{self, Sql};
use crate::store::{players, scores};

#[derive(Serialize, ToSchema)]
pub struct Replay {
    id: i64,
    name: String,
    record: RecordJson,
}

/// Why a viewer may not yet watch other players' games of a contest.
pub fn why_hidden(
    sql: &mut dyn Sql,
    contest: &ContestId,
    viewer: Option<i64>,
    now: &Now,
) -> db::Result<Option<&'static str>> {
    if contest.date().is_some_and(|date| date >= now.dates().0) {
        return Ok(Some("A daily's replays open when its date has ended everywhere."));
    }
    let mut has_solved = || viewer.map_or(Ok(false), |viewer| scores::has_played(sql, viewer, contest.as_str()));
    Ok((contest.is_puzzle() && !has_solved()?).then_some("A solution opens once you have solved its level."))
}

/// Get an entry's replay
#[utoipa::path(get, path = "/scores/{id}", params(("id" = i64, Path)), security((), ("token" = [])), responses(
    (status = 200, description = "The game", body = Replay),
    (status = 403, description = "replay_hidden"),
    (status = 404, description = "no_such_score")))]
pub async fn replay(State(api): State<Shared>, me: Option<SignedIn>, Path(id): Path<i64>) -> Answer<Json<Replay>> {
    let (viewer, now) = (me.map(|me| me.player.id), api.now());
    let found = api.pool.read(move |sql| {
        let Some(score) = scores::by_id(sql, id)?.filter(|score| !score.hidden) else { return Ok(None) };
        let Some(player) = players::by_id(sql, score.player)?.filter(|player| !player.banned) else { return Ok(None) };
        let contest = scores::contest(&score.contest)?;
        let hidden = if viewer == Some(player.id) { None } else { why_hidden(sql, &contest, viewer, &now)? };
        Ok(Some((score, player.name, hidden)))
    });
    let (score, name, hidden) = found.await?.ok_or_else(|| Code::NoSuchScore.because("There is no such score."))?;
    if let Some(reason) = hidden {
        return Err(Code::ReplayHidden.because(reason));
    }
    // Writing an action down is about a twentieth of the work of replaying it.
    let size = score.actions.len() / 20;
    let write = move || RecordJson::new(Record::from_json(&score.opening)?.with_actions(score.actions).to_json());
    Ok(Json(Replay { id, name, record: api.lanes.run(size, write).await? }))
}
