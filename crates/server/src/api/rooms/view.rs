//! A room as everybody in it sees it, read once for all who ask.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::standings::{self, Standing, Total};
use super::{locked, no_such_room};
use crate::api::Api;
use crate::api::problem::Answer;
use crate::db::{self, Sql};
use crate::store::rooms::games::{self, Game};
use crate::store::rooms::rounds::{self, Round, Stage};
use crate::store::rooms::{self, Room, seats};

/// How many leaders' boards a stream can have.
pub const MAX_BOARDS: usize = 4;
/// While a round is played, how old the other players' scores may be in the answer to a phone's poll.
const POLL_STALENESS: Duration = Duration::from_millis(250);

/// A room at one revision.
pub struct View {
    pub room: Room,
    pub round: Option<Round>,
    pub standings: Vec<Standing>,
    /// Only if the round had ended when it was read.
    totals: Option<Vec<Total>>,
    /// The current tries of the leaders, each with its place from 0.
    pub leading: Vec<(usize, Game)>,
    read_at: Instant,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum RoomState {
    Lobby,
    Countdown,
    Playing,
    Ended,
}

/// Times are milliseconds since 1970, by the server's clock.
#[derive(Serialize, ToSchema)]
pub struct RoomHeading {
    code: String,
    title: String,
    state: RoomState,
    /// 0 in the lobby.
    round: i64,
    locked: bool,
    now: i64,
    /// The round has ended, and no more moves can count.
    settled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<&'static str>,
    /// In 2048 and Snake, with every field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    setup: Option<Box<RawValue>>,
    /// In Sokoban, how many there are.
    #[serde(skip_serializing_if = "Option::is_none")]
    levels: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    starts_at: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ends_at: Option<i64>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Room)]
pub struct Snapshot<'a> {
    #[serde(flatten)]
    heading: RoomHeading,
    /// Every player, in the latest round.
    standings: &'a [Standing],
    /// Over all rounds, once the latest has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    totals: Option<&'a [Total]>,
    /// Only in a stream that asks for them, while 2048 or Snake is played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boards: Option<Vec<&'a LeaderBoard>>,
}

/// A leader's current try.
#[derive(Serialize, ToSchema)]
#[schema(as = RoomBoard)]
pub struct LeaderBoard {
    /// The player's.
    pub id: i64,
    /// As `gezi verify` prints it.
    #[schema(value_type = Object)]
    pub result: Box<RawValue>,
}

impl View {
    fn read(sql: &mut dyn Sql, id: i64, now: i64) -> db::Result<Option<View>> {
        let Some(room) = rooms::by_id(sql, id)? else { return Ok(None) };
        let (seats, round) = (seats::all(sql, id)?, rounds::find(sql, id, room.round)?);
        let has_ended = round.as_ref().is_some_and(|round| round.has_ended(now));
        let tallies = games::tallies(sql, id, if has_ended { 1 } else { room.round }..=room.round)?;
        let standings = standings::of_round(&seats, round.as_ref(), &tallies);
        let (mut totals, mut leading) = (None, Vec::new());
        if has_ended {
            let of_round = |round| standings::of_round(&seats, Some(round), &tallies);
            totals = Some(standings::totals(&seats, &rounds::all(sql, id)?.iter().map(of_round).collect::<Vec<_>>()));
        } else if round.as_ref().is_some_and(|round| !round.has_levels()) {
            for (place, leader) in standings.iter().take(MAX_BOARDS).enumerate() {
                leading.extend(games::current(sql, id, room.round, leader.id)?.map(|game| (place, game)));
            }
        }
        Ok(Some(View { room, round, standings, totals, leading, read_at: Instant::now() }))
    }

    /// `None` in the lobby.
    pub fn stage(&self, now: i64) -> Option<Stage> {
        self.round.as_ref().map(|round| round.stage(now))
    }

    fn has_ended(&self, now: i64) -> bool {
        self.stage(now) > Some(Stage::Playing)
    }

    pub fn totals(&self, now: i64) -> Option<&[Total]> {
        self.totals.as_deref().filter(|_| self.has_ended(now))
    }

    pub fn heading(&self, now: i64) -> RoomHeading {
        let (room, round) = (&self.room, self.round.as_ref());
        RoomHeading {
            code: room.code.to_string(),
            title: room.title.clone(),
            state: match self.stage(now) {
                None => RoomState::Lobby,
                Some(Stage::Countdown) => RoomState::Countdown,
                Some(Stage::Playing) => RoomState::Playing,
                Some(Stage::Closing | Stage::Settled) => RoomState::Ended,
            },
            round: room.round,
            locked: room.locked,
            now,
            settled: self.stage(now) == Some(Stage::Settled),
            game: round.map(|round| round.game.id()),
            setup: round.and_then(|round| RawValue::from_string(round.setup.clone()).ok()),
            levels: round.filter(|round| round.has_levels()).map(|round| round.levels),
            starts_at: round.map(|round| round.starts_at),
            ends_at: round.map(|round| round.ends_at),
        }
    }

    pub fn snapshot(&self, now: i64) -> Snapshot<'_> {
        Snapshot { heading: self.heading(now), standings: &self.standings, totals: self.totals(now), boards: None }
    }
}

/// Each room's latest view. Whoever finds it too old reads it anew, and the others wait for that.
#[derive(Default)]
pub struct Views(Mutex<HashMap<i64, Arc<Latest>>>);

type Latest = tokio::sync::Mutex<Option<Arc<View>>>;

impl Views {
    pub fn tidy(&self) {
        locked(&self.0).clear();
    }
}

impl Api {
    /// With every change that `room` has seen.
    pub(super) async fn view(&self, room: &Room, now: i64) -> Answer<Arc<View>> {
        self.view_since(room, room.revision, now).await
    }

    /// With every change up to `revision`. Of the later ones, only the last moments' moves may be missing.
    pub(super) async fn view_since(&self, room: &Room, revision: i64, now: i64) -> Answer<Arc<View>> {
        let id = room.id;
        let slot = locked(&self.rooms.views.0).entry(id).or_default().clone();
        let mut latest = slot.lock().await;
        let will_do = |view: &&Arc<View>| {
            let is_complete = view.room.revision >= room.revision;
            let is_recent =
                view.room.revision >= revision.max(room.arranged) && view.read_at.elapsed() < POLL_STALENESS;
            if view.has_ended(now) { is_complete && view.totals.is_some() } else { is_complete || is_recent }
        };
        if let Some(view) = latest.as_ref().filter(will_do) {
            return Ok(view.clone());
        }
        let view = self.pool.read(move |sql| View::read(sql, id, now)).await?.ok_or_else(no_such_room)?;
        Ok(latest.insert(Arc::new(view)).clone())
    }
}
