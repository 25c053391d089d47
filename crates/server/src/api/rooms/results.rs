//! What is left of a round: its winner's game, and a spreadsheet.

use std::cmp::Reverse;

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use gezi_rules::Record;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::access::{Host, RoomCode, Visitor};
use super::now;
use super::replayed::Replayed;
use super::standings::{self, Standing};
use crate::admin::spreadsheet::{BYTE_ORDER_MARK, as_text};
use crate::api::Shared;
use crate::api::extract::Path;
use crate::api::limits::Cost;
use crate::api::problem::{Answer, Code};
use crate::api::record::RecordJson;
use crate::db::{self, Sql};
use crate::store::rooms::games::{self, Batch, Tally};
use crate::store::rooms::rounds::{self, Round, Stage};
use crate::store::rooms::seats::{self, Seat};

const HEADING: &str = "round,game,rank,name,score,pushes,ms,points,total_points,total_rank,player_id\r\n";
/// Writing a line is about the work of replaying so many actions.
const ACTIONS_A_LINE: usize = 10;

#[derive(Deserialize)]
pub struct RoundNumber {
    round: i64,
}

#[derive(Serialize, ToSchema)]
pub struct Winner {
    id: i64,
    name: String,
    score: i64,
    /// The best try. In Sokoban, the solution that arrived last.
    record: RecordJson,
}

struct WinningGame {
    winner: Standing,
    opening: Record,
    batches: Vec<Batch>,
    actions: usize,
}

/// Get a round's winning game
#[utoipa::path(get, path = "/rooms/{code}/rounds/{round}/winner", params(RoomCode, ("round" = i64, Path)),
    security((), ("token" = [])), responses(
    (status = 200, description = "Of equals, the player who joined first", body = Winner),
    (status = 404, description = "no_such_room, no_winner"),
    (status = 409, description = "round_running")))]
pub async fn read_winner(
    State(api): State<Shared>,
    Visitor { room, client, .. }: Visitor,
    Path(RoundNumber { round }): Path<RoundNumber>,
) -> Answer<Json<Winner>> {
    let found = api.pool.read(move |sql| winning_game(sql, room.id, round));
    let WinningGame { winner: Standing { id, name, score, .. }, opening, batches, actions } = found.await??;
    let size = actions + opening.setup().len();
    api.limits.charge(client, Cost::Work(size))?;
    let write = move || RecordJson::new(Replayed::start(&opening)?.catch_up(&batches)?.session.record().to_json());
    Ok(Json(Winner { id, name, score, record: api.lanes.run(size, write).await? }))
}

fn winning_game(sql: &mut dyn Sql, room: i64, number: i64) -> db::Result<Answer<WinningGame>> {
    let Some(round) = rounds::find(sql, room, number)? else {
        return Ok(Err(Code::NoWinner.because("This room has had no such round.")));
    };
    if round.stage(now()) != Stage::Settled {
        return Ok(Err(Code::RoundRunning.because("The winner is known once the round is settled.")));
    }
    let nobody = || Ok(Err(Code::NoWinner.because("Nobody scored in this round.")));
    let standings =
        standings::of_round(&seats::all(sql, room)?, Some(&round), &games::tallies(sql, room, number..=number)?);
    let Some(winner) = standings.into_iter().next().filter(|first| first.score > 0) else { return nobody() };
    let own = games::of_player(sql, room, number, winner.id)?.into_iter();
    let best = match round.has_levels() {
        true => own.max_by_key(|game| game.solution.map(|solution| solution.ms)),
        false => own.min_by_key(|game| Reverse(game.score)),
    };
    let Some(game) = best else { return nobody() };
    let batches = games::batches(sql, game.id, 1..=game.solution.map_or(game.version, |solution| solution.version))?;
    let opening = rounds::opening(sql, room, &round, game.number)?;
    Ok(Ok(WinningGame { winner, opening, batches, actions: game.played as usize }))
}

/// Download the results (host)
#[utoipa::path(get, path = "/rooms/{code}/results.csv", params(RoomCode), security(("token" = [])), responses(
    (status = 200, description = "A line for each round and player", content_type = "text/csv", body = String),
    (status = 403, description = "wrong_role"),
    (status = 404, description = "no_such_room")))]
pub async fn export_results(State(api): State<Shared>, Host(room): Host) -> Answer<impl IntoResponse> {
    let (id, latest) = (room.id, room.round);
    let read = api
        .pool
        .read(move |sql| Ok((seats::all(sql, id)?, rounds::all(sql, id)?, games::tallies(sql, id, 1..=latest)?)));
    let (seats, rounds, tallies) = read.await?;
    let size = seats.len() * rounds.len() * ACTIONS_A_LINE;
    api.rooms.allowance.count_actions(&room.host_hash, size)?;
    let failed = |error| Code::Unavailable.because(format!("The results cannot be written: {error}"));
    let file = api.lanes.run(size, move || spreadsheet(&seats, &rounds, &tallies).map_err(failed)).await?;
    let name = format!("attachment; filename=\"gezi-room-{}.csv\"", room.code);
    Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8".into()), (header::CONTENT_DISPOSITION, name)], file))
}

/// Before the first round, it lists the players under round 0.
fn spreadsheet(seats: &[Seat], rounds: &[Round], tallies: &[Tally]) -> std::io::Result<Vec<u8>> {
    let rounds: Vec<_> = if rounds.is_empty() { vec![None] } else { rounds.iter().map(Some).collect() };
    let results: Vec<_> = rounds.iter().map(|round| standings::of_round(seats, *round, tallies)).collect();
    let totals = standings::totals(seats, &results);
    let start = [BYTE_ORDER_MARK, HEADING].concat().into_bytes();
    let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(start);
    for (round, standings) in rounds.iter().zip(&results) {
        let (number, game) = round.map_or((0, ""), |round| (round.number, round.game.id()));
        for Standing { rank, id, name, score, pushes, ms, points, .. } in standings {
            let total = totals.iter().find(|total| total.id == *id).map_or((0, 0), |total| (total.points, total.rank));
            csv.serialize((number, game, rank, as_text(name), score, pushes, ms, points, total.0, total.1, id))?;
        }
    }
    csv.into_inner().map_err(|error| error.into_error())
}
