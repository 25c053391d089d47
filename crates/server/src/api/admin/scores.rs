//! Finding and hiding scores.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::boards::title;
use super::{Administrator, Paging, cut_to_page};
use crate::admin::search::{self, FoundScore};
use crate::api::extract::{Path, Query, Small};
use crate::api::problem::{Answer, Code};
use crate::api::{Api, Shared};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ScoreFilter {
    /// Only this player's.
    player: Option<i64>,
    /// Only those that are hidden, or only those that are not.
    hidden: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct ListedScore {
    id: i64,
    player: i64,
    name: String,
    board: String,
    title: String,
    /// What the board ranks by.
    value: i64,
    #[schema(format = DateTime)]
    time: String,
    hidden: bool,
    /// Only in a board's entries.
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<i64>,
}

#[derive(Serialize, ToSchema)]
pub struct FoundScores {
    scores: Vec<ListedScore>,
    more: bool,
}

impl FoundScores {
    pub(super) fn new(api: &Api, mut found: Vec<FoundScore>) -> Self {
        let more = cut_to_page(&mut found);
        let listed = found.into_iter().map(|FoundScore { id, player, name, board, value, time, hidden, rank }| {
            let (board, time) = (board.to_string(), jiff::Timestamp::from_second(time).unwrap_or_default().to_string());
            ListedScore { id, player, name, title: title(api, &board), board, value, time, hidden, rank }
        });
        FoundScores { scores: listed.collect(), more }
    }
}

#[derive(Deserialize, ToSchema)]
pub struct ScoreChange {
    hidden: bool,
}

/// Find scores
#[utoipa::path(get, path = "/admin/scores", params(ScoreFilter, Paging), security(("admin" = [])), responses(
    (status = 200, description = "The newest first, also those that no board shows", body = FoundScores)))]
pub async fn find_scores(
    _: Administrator,
    State(api): State<Shared>,
    Query(ScoreFilter { player, hidden }): Query<ScoreFilter>,
    Query(paging): Query<Paging>,
) -> Answer<Json<FoundScores>> {
    let stretch = paging.stretch();
    let found = api.pool.read(move |sql| search::scores(sql, player, hidden, stretch)).await?;
    Ok(Json(FoundScores::new(&api, found)))
}

/// Hide a score, or show it again
#[utoipa::path(patch, path = "/admin/scores/{id}", params(("id" = i64, Path)), request_body = ScoreChange,
    security(("admin" = [])), responses(
    (status = 204, description = "Done"),
    (status = 404, description = "no_such_score")))]
pub async fn change_score(
    _: Administrator,
    State(api): State<Shared>,
    Path(id): Path<i64>,
    Small(change): Small<ScoreChange>,
) -> Answer<StatusCode> {
    api.desk.run(Code::NoSuchScore, move |admin| admin.hide(id, change.hidden)).await?;
    Ok(StatusCode::NO_CONTENT)
}
