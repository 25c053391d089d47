//! Live rooms, under `/rooms`.
//!
//! The database has all that is true of a room. What an instance keeps in memory only saves work, so any instance can
//! answer any request.

mod access;
mod allowance;
mod cache;
mod events;
mod games;
mod lobby;
mod moves;
mod replayed;
mod results;
mod rounds;
mod seats;
mod standings;
mod view;
mod watchers;

use std::sync::{Mutex, MutexGuard, PoisonError};

use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::problem::{Answer, Code, Problem};
use super::{Api, Shared};
use crate::RoomOpeners;
use crate::calendar::now_ms as now;
use crate::db::{self, Lock, Sql};
use crate::store::rooms::{self, Room};
pub(super) use access::{RoomCode, parse_code};

/// What the levels, games and moves of one room may take.
const MAX_ROOM_BYTES: i64 = 256 << 20;

pub struct Rooms {
    openers: RoomOpeners,
    pub allowance: allowance::Allowance,
    games: cache::GameCache,
    views: view::Views,
    pub watchers: watchers::Watchers,
}

impl Rooms {
    pub fn new(openers: RoomOpeners, is_limited: bool) -> Self {
        let (games, views, watchers) = Default::default();
        Rooms { openers, allowance: allowance::Allowance::new(is_limited), games, views, watchers }
    }

    pub fn routes(&self) -> OpenApiRouter<Shared> {
        if self.openers == RoomOpeners::Nobody {
            return OpenApiRouter::new();
        }
        OpenApiRouter::new()
            .routes(routes!(lobby::open_room))
            .routes(routes!(lobby::read_room, lobby::change_room, lobby::close_own_room))
            .routes(routes!(events::watch_room))
            .routes(routes!(seats::join_room))
            .routes(routes!(seats::rename_in_room, seats::remove_from_room))
            .routes(routes!(seats::read_own_place, seats::leave_room))
            .routes(routes!(rounds::start_round))
            .routes(routes!(rounds::end_round))
            .routes(routes!(games::take_game))
            .routes(routes!(moves::send_moves))
            .routes(routes!(results::read_winner))
            .routes(routes!(results::export_results))
    }
}

impl Api {
    /// Forgets what has not been used, and deletes the rooms that are closed or have expired.
    pub(super) async fn tidy_rooms(&self) {
        self.rooms.allowance.tidy();
        self.rooms.games.tidy();
        self.rooms.views.tidy();
        let now = now();
        while let Ok(Some(code)) = self.pool.read(move |sql| rooms::next_to_sweep(sql, now)).await
            && self.pool.write(Lock::Room(code), move |sql| rooms::sweep(sql, code, now)).await.is_ok()
        {}
    }

    /// Changes a room in a way that its watchers see. `work` gets the room as it is under its lock, and the time.
    pub(super) async fn rearrange<T: Send + 'static>(
        &self,
        room: &Room,
        work: impl FnOnce(&mut dyn Sql, Room, i64) -> db::Result<Answer<T>> + Clone + Send + 'static,
    ) -> Answer<T> {
        let id = room.id;
        let change = self.pool.write(Lock::Room(room.code), move |sql| {
            let Some(room) = rooms::by_id(sql, id)? else { return Ok(Err(no_such_room())) };
            let now = now();
            let answer = work(sql, room, now)?;
            if answer.is_ok() {
                rooms::rearrange(sql, id, now)?;
            }
            Ok(answer)
        });
        change.await?.inspect(|_| self.rooms.watchers.wake(id))
    }
}

pub(super) fn no_such_room() -> Problem {
    Code::NoSuchRoom.because("No open room has this code.")
}

fn check_space(room_bytes: i64) -> Answer<()> {
    let full = || Code::LimitReached.because(format!("A room stores {} MiB. Open a new one.", MAX_ROOM_BYTES >> 20));
    (room_bytes < MAX_ROOM_BYTES).then_some(()).ok_or_else(full)
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
