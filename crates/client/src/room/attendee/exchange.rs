//! A player's dealings with the server: news and games come, and moves go.

use super::attempt::Attempt;
use super::{Attendee, Outlook, Stage};
use crate::api::{self, Answer, Failure};
use crate::platform::Request;
use crate::slot::Slot;
use gezi_json::{Json, Object};
use gezi_rules::{Record, Session, fingerprint};

const POLL_MS: u64 = 1000;
/// Between two requests with moves. The projector is so much behind, at most.
const SEND_MS: u32 = 200;
const RETRY_MS: u32 = 700;
/// A request that was cut off with the Wi-Fi must not hold up the next.
const PATIENCE_MS: u32 = 5000;

/// With the server's count of a game's moves, where it gave one.
type Refusal = (Failure, Option<u64>);

impl Attendee {
    pub(super) async fn ask(&self, method: &'static str, route: &str, body: Option<Object>) -> Result<Answer, Refusal> {
        let (storage, path) = (&self.0.storage, ["rooms/", &self.0.code, "/", route].concat());
        let (token, body) = (Some(self.0.seat.token.clone()), body.map(Object::finish));
        let mut sent = self.0.http.send(Request { method, path: path.clone(), token, body });
        let response = storage.within(PATIENCE_MS, &mut sent).await.unwrap_or(Err("no answer came in time".into()));
        let length = response.as_ref().ok().and_then(|response| Json::parse(&response.body).ok()?.get_u64("length"));
        let answer = api::judge(storage, (method, &path), response);
        let mut state = self.0.state.borrow_mut();
        state.is_cut_off = matches!(answer, Err(Failure::Away(0)));
        state.is_gone |=
            answer.as_ref().is_err_and(|failure| *failure == Failure::SignedOut || failure.is("no_such_room"));
        answer.map_err(|failure| (failure, length))
    }

    fn is_gone(&self) -> bool {
        self.0.state.borrow().is_gone
    }

    pub(super) fn poll_soon(&self) {
        if self.0.is_polling.replace(true) {
            return;
        }
        let this = self.clone();
        self.0.storage.clock().spawn(Box::pin(async move {
            while this.0.watchers.get() > 0 && !this.is_gone() {
                // At the start, the first game matters more than the news.
                if this.stage() != Stage::Dealing || this.deal().await.is_none() {
                    this.hear_news().await;
                }
                this.deal().await;
                (this.0.on_change)();
                this.0.storage.clock().sleep(this.until_next_poll() as u32).await;
            }
            this.0.is_polling.set(false);
        }));
    }

    fn until_next_poll(&self) -> u64 {
        let starts_at = self.0.state.borrow().round().map_or(0, |round| round.starts_at);
        match self.stage() {
            Stage::Countdown => starts_at.saturating_sub(self.now()).min(POLL_MS),
            Stage::Dealing if !self.0.state.borrow().is_cut_off => POLL_MS / 4,
            _ => POLL_MS,
        }
    }

    async fn hear_news(&self) {
        let clock = self.0.storage.clock();
        let asked = clock.now();
        let Ok(answer) = self.ask("GET", "me", None).await else { return };
        let Some((outlook, then)) = Outlook::read(answer.json()).zip(answer.json().get_u64("now")) else { return };
        let mut state = self.0.state.borrow_mut();
        // The server read its clock somewhere within the round trip. A guess that agrees with that stays, so the clock is steady.
        let (earliest, trip) = (then as i64 - clock.timestamp() as i64, clock.now().saturating_sub(asked) as i64);
        let was_wrong = !(earliest..=earliest + trip).contains(&state.clock_offset);
        let correction = if was_wrong { earliest + trip / 2 - state.clock_offset } else { 0 };
        state.clock_offset += correction;
        if state.learn(outlook) || correction.unsigned_abs() > POLL_MS {
            drop(state);
            self.keep();
        }
    }

    /// Fetches the games that should be at hand. `None` if one did not come.
    async fn deal(&self) -> Option<()> {
        while matches!(self.stage(), Stage::Dealing | Stage::Playing { .. }) {
            let (round, missing) = {
                let state = self.0.state.borrow();
                (state.round()?.clone(), state.missing())
            };
            let Some(index) = missing else { break };
            let wish = Object::new().number(if round.levels.is_some() { "level" } else { "try" }, index);
            let answer = self.ask("POST", "games", Some(wish.number("round", round.number))).await.ok()?;
            let attempt = self.take_game(round.number, index, answer.json()).await?;
            let mut state = self.0.state.borrow_mut();
            // The note may have been lost, and the player is then further on.
            if attempt.length() > 0 && !attempt.is_level() {
                state.current = state.current.max(index);
            }
            state.attempts.push(attempt);
            drop(state);
            self.keep();
            (self.0.on_change)();
        }
        Some(())
    }

    /// Each game gets a slot of its own. Moves that only the server has are put there.
    async fn take_game(&self, round: u64, index: u64, json: Json<'_>) -> Option<Attempt> {
        let (storage, id) = (&self.0.storage, json.get("game")?.text());
        let mark = fingerprint(&[&self.0.seat.token, id].concat());
        let record = Record::from_json(json.get("record")?.text()).ok()?;
        let record = record.with_meta(&Object::new().string("room", &mark).finish()).ok()?;
        let mut attempt = Attempt::new(round, index, id, &record.clone().with_actions(""))?;
        match Slot::open(storage, &attempt.start.slot).await.ok()? {
            (_, Some(game)) => attempt.follow(&game),
            (_, None) if record.actions().is_empty() => {}
            (mut slot, None) => {
                let mut game = attempt.start.new_game(storage, None, Some(Session::replay(&record).ok()?));
                game.marks.copied_at = 0;
                slot.save(&mut game);
                attempt.follow(&game);
            }
        }
        self.send_soon();
        Some(attempt)
    }

    pub(super) fn send_soon(&self) {
        if self.0.is_sending.replace(true) {
            return;
        }
        let this = self.clone();
        self.0.storage.clock().spawn(Box::pin(async move {
            let mut sequence = 0;
            while this.is_behind() && !this.is_gone() {
                let waiting: Vec<_> = {
                    let state = this.0.state.borrow();
                    state.attempts.iter().filter(|it| it.has_news()).map(|it| it.id.clone()).collect()
                };
                let mut pause = SEND_MS;
                for id in waiting {
                    // By the clock, so that it also rises across a reload.
                    sequence = this.now().max(sequence + 1);
                    if this.send(&id, sequence).await.is_none() {
                        pause = RETRY_MS;
                        break;
                    }
                }
                this.0.storage.clock().sleep(pause).await;
            }
            this.0.is_sending.set(false);
        }));
    }

    /// `None` if it is worth trying again later.
    async fn send(&self, id: &str, sequence: u64) -> Option<()> {
        let (parcel, is_level) = {
            let state = self.0.state.borrow();
            let attempt = state.attempts.iter().find(|attempt| attempt.id == id)?;
            (attempt.parcel(), attempt.is_level())
        };
        let body = Object::new().raw("game", id).number("from", parcel.from as u64).string("actions", &parcel.actions);
        let answer = self.ask("POST", "moves", Some(if is_level { body.number("seq", sequence) } else { body })).await;
        let mut state = self.0.state.borrow_mut();
        let place = state.attempts.iter().position(|attempt| attempt.id == id)?;
        let attempt = &mut state.attempts[place];
        match answer {
            Ok(_) => {
                let before = attempt.summary();
                attempt.acknowledge(&parcel);
                if attempt.summary() != before {
                    drop(state);
                    self.keep();
                }
            }
            Err((Failure::Away(_), _)) => return None,
            // The round's time catches up with the snake.
            Err((failure, _)) if failure.is("too_fast") => return None,
            Err((failure, _)) if failure.is("gap") && parcel.from > 0 => attempt.start_over(),
            Err((failure, length)) if failure.is("round_over") => {
                let (missed, round) = (attempt.missed(length.unwrap_or(0) as usize), attempt.round);
                if missed > 0 {
                    state.late = (state.late.0 * usize::from(state.late.1 == round) + missed, round);
                }
                state.attempts.remove(place);
                drop(state);
                self.keep();
                (self.0.on_change)();
            }
            Err(_) => attempt.is_refused = true,
        }
        Some(())
    }
}
