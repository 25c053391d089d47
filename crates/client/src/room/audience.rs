//! What anybody may ask about a room, and following it as it changes.

use super::framing::Framing;
use super::{Keyring, RoomView};
use crate::api::{self, Answer, Failure};
use crate::client::Client;
use crate::platform::{Http, Task};
use gezi_json::Json;
use gezi_rules::{Record, Session};
use std::cell::RefCell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

/// The server sends a comment on a quiet stream well within this time.
const SILENCE_MS: u32 = 25_000;
const RETRY_MS: u32 = 1500;

/// A response that is read as it comes. Dropping it ends the request.
pub trait Stream {
    /// `None` once it has ended, failed or been refused.
    fn next(&mut self) -> Task<Option<Vec<u8>>>;
}

/// Starts a `GET` of what follows `api/v1/`, perhaps with a bearer token.
pub type OpenStream = dyn Fn(&str, Option<&str>) -> Box<dyn Stream>;

#[derive(Debug, PartialEq)]
pub enum Sighting {
    /// With what to add to [`Clock::now`](crate::platform::Clock::now) to get the server's time.
    Room(Box<RoomView>, i64),
    CutOff,
    /// There is no such room, or no longer. Nothing follows.
    Gone,
}

pub struct Audience {
    client: Client,
    http: Rc<dyn Http>,
    keyring: Keyring,
    code: String,
    /// A room that has long been idle answers only to its own tokens.
    token: RefCell<Option<String>>,
}

impl Audience {
    pub fn new(client: &Client, http: Rc<dyn Http>, keyring: &Keyring, code: &str) -> Audience {
        let token = keyring.host_token(code).or_else(|| Some(keyring.seat(code)?.token)).into();
        Audience { client: client.clone(), http, keyring: keyring.clone(), code: code.into(), token }
    }

    /// `None` if there is no such room.
    pub async fn look(&self) -> Result<Option<RoomView>, Failure> {
        match self.get("").await {
            Ok(answer) => RoomView::read(answer.json()).map(Some).ok_or(Failure::Away(0)),
            Err(failure) if failure.is("no_such_room") => Ok(None),
            Err(failure) => Err(failure),
        }
    }

    /// The winner's game of a settled round. It keeps asking while the server is away.
    pub async fn winning_game(&self, round: u64) -> Option<Session> {
        loop {
            match self.get(&format!("/rounds/{round}/winner")).await {
                Ok(answer) => {
                    return Session::replay(&Record::from_json(answer.json().get("record")?.text()).ok()?).ok();
                }
                Err(Failure::Away(seconds)) => self.pause(seconds).await,
                Err(_) => return None,
            }
        }
    }

    /// Where other devices reach the site that this page has at `own`, with a slash at the end. `None` if they cannot.
    pub async fn address_for_others(&self, own: &str) -> Option<String> {
        if !is_loopback(own) {
            return Some(own.into());
        }
        loop {
            match api::send(&*self.http, self.client.storage(), None, ("GET", "address"), None).await {
                Ok(answer) => return Some([answer.json().get_string("url")?.trim_end_matches('/'), "/"].concat()),
                Err(Failure::Away(seconds)) => self.pause(seconds).await,
                Err(_) => return None,
            }
        }
    }

    /// Tells each change until the room is gone. Before each stream it asks plainly, which tells a closed room from a
    /// broken network, and keeps the room in sight where streams are refused.
    pub async fn follow(&self, open: &OpenStream, boards: usize, tell: &dyn Fn(Sighting)) {
        let clock = self.client.storage().clock();
        loop {
            let first = match self.look().await {
                Ok(Some(room)) => room,
                Ok(None) => {
                    self.keyring.forget_host_token(&self.code);
                    return tell(Sighting::Gone);
                }
                Err(failure) => {
                    tell(Sighting::CutOff);
                    self.pause(if let Failure::Away(seconds) = failure { seconds } else { 0 }).await;
                    continue;
                }
            };
            // Every message is late by its way here, so the one that was quickest says the time best.
            let mut offset = i64::MIN;
            let mut show = |room: RoomView| {
                offset = offset.max((room.now as i64).saturating_sub(clock.now() as i64));
                tell(Sighting::Room(room.into(), offset));
            };
            show(first);
            let mut stream =
                open(&format!("rooms/{}/events?boards={boards}", self.code), self.token.borrow().as_deref());
            let mut framing = Framing::default();
            loop {
                let Some(piece) = unless(clock.sleep(SILENCE_MS), stream.next()).await else {
                    break tell(Sighting::CutOff);
                };
                let Some(Ok(data)) = piece.map(|piece| framing.latest(&piece)) else { break };
                data.and_then(|data| RoomView::read(Json::parse(&data).ok()?)).into_iter().for_each(&mut show);
            }
            drop(stream);
            self.pause(0).await;
        }
    }

    async fn get(&self, rest: &str) -> Result<Answer, Failure> {
        let path = ["rooms/", &self.code, rest].concat();
        loop {
            let token = self.token.borrow().clone();
            match api::send(&*self.http, self.client.storage(), token, ("GET", &path), None).await {
                // A player who was removed may still watch.
                Err(Failure::SignedOut) if self.token.take().is_some() => {}
                outcome => return outcome,
            }
        }
    }

    fn pause(&self, at_least_seconds: u32) -> Task<()> {
        self.client.storage().clock().sleep(RETRY_MS.max(at_least_seconds.min(600) * 1000))
    }
}

/// `None` if the alarm rings first.
async fn unless<T>(mut alarm: Task<()>, mut work: Task<T>) -> Option<T> {
    poll_fn(|context| match work.as_mut().poll(context) {
        Poll::Ready(result) => Poll::Ready(Some(result)),
        Poll::Pending => alarm.as_mut().poll(context).map(|()| None),
    })
    .await
}

/// Whether an address, as a browser spells it, leads each device to itself.
pub(crate) fn is_loopback(address: &str) -> bool {
    let authority = address.split('/').nth(2).unwrap_or_default();
    let name = authority.split(':').next().unwrap_or_default();
    let is_numeric = name.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit());
    name.rsplit('.').next() == Some("localhost")
        || (is_numeric && (name.starts_with("127.") || name == "0.0.0.0"))
        || ["[::1]", "[::]"].iter().any(|own| authority.starts_with(own))
}
