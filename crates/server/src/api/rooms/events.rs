//! A room as a stream of server-sent events.

use std::convert::Infallible;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{HeaderName, header};
use axum::response::IntoResponse;
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use tokio::time::{Instant, timeout};
use utoipa::IntoParams;

use super::access::{Role, RoomCode, Visitor};
use super::allowance::StreamPermit;
use super::view::MAX_BOARDS;
use super::watchers::{Frame, Frames, Moment, Watchers};
use super::{no_such_room, now};
use crate::api::Shared;
use crate::api::extract::Query;
use crate::api::problem::{Answer, Code};
use crate::db::Lock;
use crate::store::rooms::{self, Room};

/// Well within the minute after which a proxy gives up on a quiet answer.
const KEEP_ALIVE: Duration = Duration::from_secs(15);
/// How often a host's stream keeps its room awake, and a stranger's is ended if the room has become idle.
const REVIEW_EVERY: Duration = Duration::from_secs(300);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Wanted {
    /// Of how many leaders to show the boards.
    #[serde(default)]
    #[param(maximum = 4, required = false)]
    boards: usize,
}

struct Reader {
    api: Shared,
    room: Room,
    role: Role,
    boards: usize,
    frames: Frames,
    sent: Moment,
    reviewed: Instant,
    _permit: StreamPermit,
}

/// Watch a room
#[utoipa::path(get, path = "/rooms/{code}/events", params(RoomCode, Wanted), security((), ("token" = [])), responses(
    (status = 200, description = "Server-sent events, each with the whole `Room` as its data",
        content_type = "text/event-stream"),
    (status = 404, description = "no_such_room")))]
pub async fn watch_room(
    State(api): State<Shared>,
    Visitor { room, role, client, .. }: Visitor,
    Query(Wanted { boards }): Query<Wanted>,
) -> Answer<impl IntoResponse> {
    if boards > MAX_BOARDS {
        return Err(Code::BadRequest.because(format!("`boards` is at most {MAX_BOARDS}.")));
    }
    let permit = api.rooms.allowance.open_stream(client)?;
    if let Role::Host = role {
        keep_awake(&api, &room).await?;
    }
    let frames = Watchers::subscribe(&api, room.id);
    let first = Frame::of(&api, &room).await?;
    let reader =
        Reader { api, room, role, boards, frames, sent: first.moment(), reviewed: Instant::now(), _permit: permit };
    let later = stream::unfold(reader, |mut reader| async move { Some((reader.next().await?, reader)) });
    let events = stream::iter([first.event(boards)]).chain(later).map(Ok::<_, Infallible>);
    // Without the second, nginx would hold the events back.
    let headers = [(header::CONTENT_TYPE, "text/event-stream"), (HeaderName::from_static("x-accel-buffering"), "no")];
    Ok((headers, Body::from_stream(events)))
}

/// A room that its host is showing can be joined, however long ago it was opened.
async fn keep_awake(api: &Shared, room: &Room) -> Answer<()> {
    let id = room.id;
    Ok(api.pool.write(Lock::Room(room.code), move |sql| rooms::keep_awake(sql, id, now())).await?)
}

impl Reader {
    /// It is asked only when the connection can take more.
    async fn next(&mut self) -> Option<Bytes> {
        if self.reviewed.elapsed() > REVIEW_EVERY {
            self.reviewed = Instant::now();
            self.review().await.ok()?;
        }
        let sent = self.sent;
        let newer = self.frames.wait_for(|frame| frame.as_ref().is_some_and(|frame| frame.moment() > sent));
        let Ok(frame) = timeout(KEEP_ALIVE, newer).await else { return Some(Bytes::from_static(b":\n\n")) };
        let frame = frame.ok()?.clone()?;
        self.sent = frame.moment();
        Some(frame.event(self.boards))
    }

    async fn review(&self) -> Answer<()> {
        let id = self.room.id;
        match self.role {
            Role::Host => keep_awake(&self.api, &self.room).await,
            Role::Player(_) => Ok(()),
            Role::Stranger => {
                let room = self.api.pool.read(move |sql| rooms::by_id(sql, id)).await?;
                room.filter(|room| !room.is_idle(now())).map(drop).ok_or_else(no_such_room)
            }
        }
    }
}
