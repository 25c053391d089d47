//! A player in a room. The play screen never waits for it: it is told of moves, and sends them in the background.

mod attempt;
mod exchange;
mod outlook;
mod state;

pub use outlook::Outlook;
pub use state::{Stage, Trouble};

use super::keyring::{Keyring, Seat};
use crate::api::{self, Failure, id_in};
use crate::client::Client;
use crate::game::SavedGame;
use crate::platform::Http;
use crate::slot::Slot;
use crate::start::StartingPoint;
use crate::storage::{NotRead, Storage};
use gezi_json::Object;
use state::State;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// It is cheap to clone.
#[derive(Clone)]
pub struct Attendee(Rc<Inner>);

struct Inner {
    storage: Storage,
    http: Box<dyn Http>,
    keyring: Keyring,
    code: String,
    seat: Seat,
    on_change: Box<dyn Fn()>,
    state: RefCell<State>,
    /// How many screens show the room.
    watchers: Cell<usize>,
    is_polling: Cell<bool>,
    is_sending: Cell<bool>,
}

/// The room is asked for news for as long as one of these lives.
pub struct Watch(Attendee);

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.0.watchers.update(|watchers| watchers - 1);
    }
}

impl Attendee {
    /// Takes a seat under a name. [`open`](Self::open) follows.
    pub async fn join(
        client: &Client,
        http: &dyn Http,
        keyring: &Keyring,
        code: &str,
        name: &str,
    ) -> Result<(), Failure> {
        if !keyring.keep("round", code, Object::new()) {
            return Err(Failure::CannotStore);
        }
        let (path, name) = (["rooms/", code, "/players"].concat(), Object::new().string("name", name));
        let answer = api::send(http, client.storage(), None, ("POST", &path), Some(name)).await?;
        let (id, token) = id_in(answer.json(), "id").zip(answer.json().get_string("token")).ok_or(Failure::Away(0))?;
        keyring.keep_seat(code, &Seat { id, token }).then_some(()).ok_or(Failure::CannotStore)
    }

    /// Takes up where the last page left off, and sends what that could not. `None` without a seat in the room.
    pub async fn open(
        client: &Client,
        http: Box<dyn Http>,
        keyring: Keyring,
        code: &str,
        on_change: Box<dyn Fn()>,
    ) -> Result<Option<Attendee>, NotRead> {
        let Some(seat) = keyring.seat(code) else { return Ok(None) };
        let (storage, mut state) =
            (client.storage().clone(), State::read(&keyring.get("round", code).unwrap_or_default()));
        for attempt in &mut state.attempts {
            Slot::open(&storage, &attempt.start.slot).await?.1.inspect(|game| attempt.follow(game));
        }
        let (state, code, (watchers, is_polling, is_sending)) = (RefCell::new(state), code.into(), Default::default());
        let inner = Inner { storage, http, keyring, code, seat, on_change, state, watchers, is_polling, is_sending };
        let attendee = Attendee(Rc::new(inner));
        attendee.send_soon();
        Ok(Some(attendee))
    }

    /// Whether this is the seat that the browser has in that room.
    pub fn sits_in(&self, code: &str) -> bool {
        self.0.code == code && self.0.keyring.seat(code).as_ref() == Some(&self.0.seat)
    }

    pub fn code(&self) -> &str {
        &self.0.code
    }

    pub fn watch(&self) -> Watch {
        self.0.watchers.update(|watchers| watchers + 1);
        self.poll_soon();
        Watch(self.clone())
    }

    /// By the server's clock.
    pub fn now(&self) -> u64 {
        self.0.storage.clock().timestamp().saturating_add_signed(self.0.state.borrow().clock_offset)
    }

    pub fn stage(&self) -> Stage {
        self.0.state.borrow().stage(self.now())
    }

    /// What the server last said.
    pub fn outlook(&self) -> Option<Outlook> {
        self.0.state.borrow().outlook.clone()
    }

    /// What the player should be told.
    pub fn trouble(&self) -> Option<Trouble> {
        self.0.state.borrow().trouble()
    }

    /// How many moves have come after a bell, and the round of the last of them.
    pub fn late_moves(&self) -> (usize, u64) {
        self.0.state.borrow().late
    }

    /// Whether moves are still on their way.
    pub fn is_behind(&self) -> bool {
        self.0.state.borrow().attempts.iter().any(|attempt| attempt.has_news())
    }

    /// Where the game to show starts. Each game that is then opened there goes to [`follow`](Self::follow).
    pub fn starting_point(&self) -> Option<StartingPoint> {
        let mut state = self.0.state.borrow_mut();
        let current = state.current;
        let attempt = state.attempt_mut(current)?;
        attempt.expect_any_game();
        Some(attempt.start.clone())
    }

    /// Takes in the moves of a game that was opened at `start`.
    pub fn follow(&self, start: &StartingPoint, game: &SavedGame) {
        let mut state = self.0.state.borrow_mut();
        let Some(attempt) = state.attempts.iter_mut().find(|attempt| attempt.start.slot == start.slot) else { return };
        let before = attempt.summary();
        attempt.follow(game);
        if attempt.summary() != before {
            drop(state);
            self.keep();
        }
        self.send_soon();
    }

    /// The best score of this round's tries or, in Sokoban, the number of levels solved. It does not wait for the server.
    pub fn score(&self) -> u64 {
        self.0.state.borrow().score()
    }

    /// For each of the round's levels that has arrived, whether it is solved.
    pub fn levels(&self) -> Vec<bool> {
        self.0.state.borrow().of_this_round().map(|attempt| attempt.is_solved).collect()
    }

    /// The next unplayed try, or the next unsolved level.
    pub fn next(&self) -> Option<u64> {
        self.0.state.borrow().next()
    }

    /// The try before this one, if it can still be played on.
    pub fn unfinished_before(&self) -> Option<u64> {
        let state = self.0.state.borrow();
        let earlier = state.of_this_round().rfind(|it| it.index < state.current && it.length() > 0)?;
        (!earlier.has_ended).then_some(earlier.index)
    }

    /// Goes to a try or a level.
    pub fn turn_to(&self, index: u64) {
        self.0.state.borrow_mut().current = index;
        self.keep();
    }

    /// Gives the seat up. The games stay in the history.
    pub async fn leave(&self) -> Result<(), Failure> {
        match self.ask("DELETE", "me", None).await {
            Err((failure @ Failure::Away(_), _)) => return Err(failure),
            _ => self.0.keyring.forget_seat(&self.0.code),
        }
        self.0.state.borrow_mut().attempts.clear();
        Ok(())
    }

    fn keep(&self) {
        if self.sits_in(&self.0.code) {
            self.0.keyring.keep("round", &self.0.code, self.0.state.borrow().to_json());
        }
    }
}
