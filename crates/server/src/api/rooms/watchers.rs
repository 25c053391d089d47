//! One task for each room that has a stream on this instance. It notices changes, and writes each down once.
//!
//! This instance's writes wake it at once. It finds another instance's by asking for the room's revision, since a
//! connection pooler passes on no notifications.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use serde_json::value::RawValue;
use tokio::sync::{Notify, watch};

use super::view::{LeaderBoard, MAX_BOARDS, View};
use super::{locked, now};
use crate::api::problem::Answer;
use crate::api::{Api, Shared};
use crate::store::rooms::games::Game;
use crate::store::rooms::rounds::Stage;
use crate::store::rooms::{self, Room};

const POLL_IN_A_ROUND: Duration = Duration::from_millis(150);
const POLL_BETWEEN_ROUNDS: Duration = Duration::from_millis(400);
/// Between two events, so that a busy room's moves are shown together.
const PAUSE: Duration = Duration::from_millis(100);

/// Orders a room's frames: its revision, then how far time has taken it.
pub type Moment = (i64, Option<Stage>);

/// A room at one moment.
pub struct Frame {
    view: Arc<View>,
    now: i64,
    /// Each with its player's place from 0. `None` unless boards are shown at this moment.
    boards: Option<Vec<(usize, LeaderBoard)>>,
    /// By the number of boards.
    events: [OnceLock<Bytes>; MAX_BOARDS + 1],
}

impl Frame {
    pub async fn of(api: &Api, room: &Room) -> Answer<Frame> {
        let now = now();
        let view = api.view(room, now).await?;
        let has_boards =
            view.round.as_ref().is_some_and(|round| !round.has_levels() && round.stage(now) == Stage::Playing);
        let mut boards = Vec::new();
        for (place, game) in view.leading.iter().filter(|_| has_boards) {
            // The standings are worth showing without it.
            let result = result_of(api, game).await.ok().and_then(|result| RawValue::from_string(result).ok());
            boards.extend(result.map(|result| (*place, LeaderBoard { id: game.player, result })));
        }
        Ok(Frame { view, now, boards: has_boards.then_some(boards), events: Default::default() })
    }

    pub fn moment(&self) -> Moment {
        (self.view.room.revision, self.view.stage(self.now))
    }

    pub fn event(&self, boards: usize) -> Bytes {
        let write = || {
            let mut snapshot = self.view.snapshot(self.now);
            snapshot.boards = self
                .boards
                .as_ref()
                .filter(|_| boards > 0)
                .map(|all| all.iter().filter(|(place, _)| *place < boards).map(|(_, board)| board).collect());
            format!("data: {}\n\n", serde_json::to_string(&snapshot).unwrap_or_default()).into()
        };
        self.events[boards].get_or_init(write).clone()
    }
}

async fn result_of(api: &Api, game: &Game) -> Answer<String> {
    let mut turn = api.rooms.games.turn(game.player, game.id).await;
    if let Some(replayed) = turn.at_least(game.version) {
        return Ok(replayed.session.report());
    }
    let replayed = turn.load(api).await?.replayed;
    let result = replayed.session.report();
    turn.keep(replayed);
    Ok(result)
}

/// Only the latest frame is kept, so a slow reader skips some. It closes when the room does.
pub type Frames = watch::Receiver<Option<Arc<Frame>>>;

struct Watcher {
    frames: watch::Sender<Option<Arc<Frame>>>,
    wake: Arc<Notify>,
}

#[derive(Default)]
struct Watched {
    by_room: HashMap<i64, Watcher>,
    is_stopping: bool,
}

#[derive(Default)]
pub struct Watchers(Mutex<Watched>);

impl Watchers {
    pub(super) fn subscribe(api: &Shared, room: i64) -> Frames {
        let mut watched = locked(&api.rooms.watchers.0);
        if let Some(watcher) = watched.by_room.get(&room) {
            return watcher.frames.subscribe();
        }
        let ((frames, receiver), wake) = (watch::channel(None), Arc::new(Notify::new()));
        if !watched.is_stopping {
            watched.by_room.insert(room, Watcher { frames, wake: wake.clone() });
            tokio::spawn(keep_watch(api.clone(), room, wake));
        }
        receiver
    }

    pub(super) fn wake(&self, room: i64) {
        if let Some(watcher) = locked(&self.0).by_room.get(&room) {
            watcher.wake.notify_one();
        }
    }

    /// Ends every stream, so that the server need not wait for them.
    pub fn stop(&self) {
        *locked(&self.0) = Watched { by_room: HashMap::new(), is_stopping: true };
    }

    fn publish(&self, room: i64, frame: Arc<Frame>) {
        if let Some(watcher) = locked(&self.0).by_room.get(&room) {
            watcher.frames.send_replace(Some(frame));
        }
    }

    /// Whether the watch goes on. If not, its streams end.
    fn go_on(&self, room: i64, is_open: bool) -> bool {
        let mut watched = locked(&self.0);
        let goes_on = is_open && watched.by_room.get(&room).is_some_and(|watcher| !watcher.frames.is_closed());
        if !goes_on {
            watched.by_room.remove(&room);
        }
        goes_on
    }
}

async fn keep_watch(api: Shared, id: i64, wake: Arc<Notify>) {
    let (watchers, mut latest) = (&api.rooms.watchers, None::<Arc<Frame>>);
    loop {
        let started = Instant::now();
        // While the database is away, the streams wait.
        let found = api.pool.read(move |sql| rooms::by_id(sql, id)).await;
        let found = found.map(|room| room.filter(|room| !room.has_expired(now())));
        if !watchers.go_on(id, !matches!(found, Ok(None))) {
            return;
        }
        if let Ok(Some(room)) = found
            && latest.as_ref().is_none_or(|frame| frame.moment() < (room.revision, frame.view.stage(now())))
            && let Ok(frame) = Frame::of(&api, &room).await
        {
            watchers.publish(id, latest.insert(Arc::new(frame)).clone());
            tokio::time::sleep(PAUSE).await;
        }
        // Measured from the last frame, so that a change of stage since then is due at once.
        let next_change = latest.as_ref().and_then(|frame| frame.view.round.as_ref()?.next_change(frame.now));
        let wait = match next_change.map(|time| u64::try_from(time - now())) {
            Some(Ok(left)) => POLL_IN_A_ROUND.saturating_sub(started.elapsed()).min(Duration::from_millis(left)),
            Some(Err(_)) => PAUSE.saturating_sub(started.elapsed()),
            None => POLL_BETWEEN_ROUNDS,
        };
        let _ = tokio::time::timeout(wait, wake.notified()).await;
    }
}
