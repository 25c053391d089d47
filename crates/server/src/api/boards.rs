//! The list of boards, and a page of one.

use axum::Json;
use axum::extract::State;
use gezi_protocol::BoardId;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Shared;
use super::extract::{Path, Query, SignedIn};
use super::problem::{Answer, Code};
use super::replays::why_hidden;
use crate::board;
use crate::calendar::{Now, Period};
use crate::catalogue::SOLVED_TITLE;
use crate::db::{self, Sql};
use crate::store::ranking::{Ranking, Standing};
use crate::store::scores;

const MAX_BOARDS: u32 = 1000;
const ENTRIES: u32 = 20;
const MAX_ENTRIES: u32 = 100;

/// What a board ranks by.
#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Measure {
    Score,
    Moves,
    Pushes,
    Solved,
}

impl From<gezi_protocol::Measure> for Measure {
    fn from(measure: gezi_protocol::Measure) -> Self {
        match measure {
            gezi_protocol::Measure::Score => Measure::Score,
            gezi_protocol::Measure::Moves => Measure::Moves,
            gezi_protocol::Measure::Pushes => Measure::Pushes,
            gezi_protocol::Measure::Solved => Measure::Solved,
        }
    }
}

#[derive(Clone, Serialize, ToSchema)]
pub struct BoardInfo {
    id: String,
    game: String,
    title: String,
    measure: Measure,
    /// A daily's date.
    #[schema(required, format = Date)]
    date: Option<String>,
}

impl BoardInfo {
    fn new(board: &BoardId, title: &str) -> Self {
        let (game, date) = (board.game().id().into(), board.date().map(|date| date.to_string()));
        BoardInfo { id: board.to_string(), game, title: title.into(), measure: board.measure().into(), date }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ListQuery {
    /// Only this game's boards.
    game: Option<String>,
    #[param(format = Int64, maximum = 4_294_967_295_u32)]
    offset: Option<u32>,
    #[param(minimum = 1, maximum = 1000, default = 1000)]
    limit: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub struct BoardList {
    boards: Vec<BoardInfo>,
    total: usize,
}

#[derive(Clone, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Around {
    Me,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PageQuery {
    #[param(inline)]
    period: Option<Period>,
    #[param(format = Int64, maximum = 4_294_967_295_u32)]
    offset: Option<u32>,
    #[param(minimum = 1, maximum = 100, default = 20)]
    limit: Option<u32>,
    /// The page with the viewer in its middle, if they are on the board.
    #[param(inline)]
    around: Option<Around>,
}

/// A player's best.
#[derive(Clone, Serialize, ToSchema)]
pub struct Entry {
    rank: i64,
    /// For `/scores/{id}`.
    id: i64,
    player: i64,
    name: String,
    /// What the board ranks by.
    value: i64,
    /// As replayed; on the board of levels solved, their number.
    score: i64,
    moves: i64,
    pushes: i64,
    #[schema(format = DateTime)]
    time: String,
    mine: bool,
    /// Whether the viewer may open its replay.
    replay: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Page {
    board: BoardInfo,
    period: Period,
    total: i64,
    entries: Vec<Entry>,
    #[schema(required)]
    me: Option<Entry>,
}

fn limit(asked: Option<u32>, default: u32, most: u32) -> Answer<u32> {
    let limit = Some(asked.unwrap_or(default)).filter(|limit| (1..=most).contains(limit));
    limit.ok_or_else(|| Code::BadRequest.because(format!("limit must be from 1 to {most}.")))
}

/// List the boards
///
/// Of the dailies, it has those whose date it is somewhere. Earlier ones can still be read.
#[utoipa::path(get, path = "/boards", params(ListQuery), responses(
    (status = 200, description = "Presets, dailies, then levels", body = BoardList)))]
pub async fn list_boards(State(api): State<Shared>, Query(query): Query<ListQuery>) -> Answer<Json<BoardList>> {
    let is_wanted = |board: &BoardId| query.game.as_deref().is_none_or(|game| board.game().id() == game);
    let all: Vec<_> = api.catalogue.boards(&api.now()).filter(|(board, _)| is_wanted(board)).collect();
    let page =
        all.iter().skip(query.offset.unwrap_or(0) as usize).take(limit(query.limit, MAX_BOARDS, MAX_BOARDS)? as usize);
    Ok(Json(BoardList { boards: page.map(|(board, title)| BoardInfo::new(board, title)).collect(), total: all.len() }))
}

/// Read a board
#[utoipa::path(get, path = "/boards/{id}", params(("id" = String, Path, example = "2048-classic-4x4"), PageQuery),
    security((), ("token" = [])), responses(
    (status = 200, description = "Each player's best", body = Page),
    (status = 404, description = "no_such_board")))]
pub async fn read_board(
    State(api): State<Shared>,
    me: Option<SignedIn>,
    Path(id): Path<String>,
    Query(query): Query<PageQuery>,
) -> Answer<Json<Page>> {
    let (viewer, now) = (me.map(|me| me.player.id), api.now());
    let (board, offer) = api.board(&id, &now)?;
    let info = BoardInfo::new(&board, offer.as_ref().map_or(SOLVED_TITLE, |offer| &offer.title));
    let period = board::period(&board, query.period.unwrap_or_default());
    let limit = i64::from(limit(query.limit, ENTRIES, MAX_ENTRIES)?);
    let page = api.pool.read(move |sql| {
        let ranking = Ranking { period: now.window(period).key, board: board.as_str() };
        let my_rank = viewer.map(|viewer| ranking.rank_of(sql, viewer)).transpose()?.flatten();
        let around_me = query.around.and(my_rank).map(|rank| (rank - 1 - limit / 2).max(0));
        let standings = ranking.page(sql, around_me.unwrap_or(query.offset.unwrap_or(0).into()), limit)?;
        let entries = entries(sql, standings, &board, viewer, &now)?;
        let me = match (entries.iter().find(|entry| entry.mine), my_rank) {
            (None, Some(rank)) => {
                let mine = ranking.page(sql, rank - 1, 1)?;
                self::entries(sql, mine, &board, viewer, &now)?.pop()
            }
            (on_this_page, _) => on_this_page.cloned(),
        };
        Ok(Page { board: info, period, total: ranking.total(sql)?, entries, me })
    });
    Ok(Json(page.await?))
}

fn entries(
    sql: &mut dyn Sql,
    standings: Vec<Standing>,
    board: &BoardId,
    viewer: Option<i64>,
    now: &Now,
) -> db::Result<Vec<Entry>> {
    let mut is_open = std::collections::HashMap::new();
    let entry = |Standing { rank, place, player, name, contest, time, score, moves, pushes }| {
        let contest = scores::contest(&contest)?;
        if !is_open.contains_key(&contest) {
            is_open.insert(contest.clone(), why_hidden(sql, &contest, viewer, now)?.is_none());
        }
        let (mine, value) = (viewer == Some(player), board::sort_key(board, place.sort_key));
        let score = if board.measure() == gezi_protocol::Measure::Solved { value } else { score };
        let time = jiff::Timestamp::from_second(time).unwrap_or_default().to_string();
        let replay = mine || is_open[&contest];
        Ok(Entry { rank, id: place.score_id, player, name, value, score, moves, pushes, time, mine, replay })
    };
    standings.into_iter().map(entry).collect()
}
