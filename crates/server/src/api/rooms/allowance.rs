//! The rooms' own limits on an address or a token. Each instance counts for itself.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::locked;
use crate::api::bucket::{Bucket, Rate};
use crate::api::limits::Client;
use crate::api::problem::{Answer, Problem};

const MINUTE: Duration = Duration::from_secs(60);
const WRONG_CODES: Rate = Rate { at_once: 60, then_every: MINUTE, what: "wrong room codes from this address" };
const NEW_ROOMS: Rate = Rate { at_once: 60, then_every: MINUTE, what: "new rooms from this address" };
const JOINS: Rate =
    Rate { at_once: 2000, then_every: Duration::from_millis(500), what: "new players from this address" };
const OF_A_TOKEN: Rate = Rate { at_once: 400, then_every: Duration::from_millis(25), what: "requests with this token" };
/// Replaying so many actions counts as a request.
const ACTIONS_A_REQUEST: usize = 1000;
const MAX_STREAMS: usize = 400;
/// A token that is quiet for longer counts against its address once more.
const TOKEN_MEMORY: Duration = Duration::from_secs(3600);

#[derive(Default)]
struct Address {
    guesses: Bucket,
    /// The latest that were counted.
    wrong_codes: VecDeque<i64>,
    rooms: Bucket,
    joins: Bucket,
    /// Each open stream has a clone.
    streams: Arc<()>,
}

/// Counts as one of its address's streams until it is dropped.
pub struct StreamPermit {
    _counted: Option<Arc<()>>,
}

pub struct Allowance {
    is_limited: bool,
    addresses: Mutex<HashMap<Client, Address>>,
    /// By hash, the tokens that have turned out to be a room's.
    tokens: Mutex<HashMap<String, Bucket>>,
}

impl Allowance {
    pub fn new(is_limited: bool) -> Self {
        Allowance { is_limited, addresses: Mutex::default(), tokens: Mutex::default() }
    }

    fn of_address(&self, client: Client, check: impl FnOnce(&mut Address) -> Answer<()>) -> Answer<()> {
        if self.is_limited { check(locked(&self.addresses).entry(client).or_default()) } else { Ok(()) }
    }

    /// When a room closes, all its phones ask for it again. With a token, those count as one wrong code.
    pub(super) fn count_wrong_code(&self, client: Client, code: i64, has_token: bool) -> Answer<()> {
        self.of_address(client, |address| {
            if !(has_token && address.wrong_codes.contains(&code)) {
                address.guesses.spend(&WRONG_CODES, 1)?;
                address.wrong_codes.truncate(WRONG_CODES.at_once as usize - 1);
                address.wrong_codes.push_front(code);
            }
            Ok(())
        })
    }

    pub(super) fn check_may_guess(&self, client: Client) -> Answer<()> {
        self.of_address(client, |address| address.guesses.after_spending(&WRONG_CODES, 1, Instant::now()).map(drop))
    }

    pub(super) fn count_room(&self, client: Client) -> Answer<()> {
        self.of_address(client, |address| address.rooms.spend(&NEW_ROOMS, 1))
    }

    pub(super) fn count_join(&self, client: Client) -> Answer<()> {
        self.of_address(client, |address| address.joins.spend(&JOINS, 1))
    }

    pub(super) fn open_stream(&self, client: Client) -> Answer<StreamPermit> {
        let mut counted = None;
        self.of_address(client, |address| {
            if Arc::strong_count(&address.streams) > MAX_STREAMS {
                return Err(Problem::too_many("open streams from this address", Duration::from_secs(5)));
            }
            counted = Some(address.streams.clone());
            Ok(())
        })?;
        Ok(StreamPermit { _counted: counted })
    }

    /// From now on, this token's requests count against it and not against its address.
    pub(super) fn recognise(&self, token_hash: &str) {
        if self.is_limited {
            locked(&self.tokens).entry(token_hash.into()).or_default();
        }
    }

    /// `None` for a token that has not been recognised.
    pub fn count_request(&self, token_hash: &str) -> Option<Answer<()>> {
        locked(&self.tokens).get_mut(token_hash).map(|bucket| bucket.spend(&OF_A_TOKEN, 1))
    }

    pub(super) fn count_actions(&self, token_hash: &str, actions: usize) -> Answer<()> {
        let units = (actions / ACTIONS_A_REQUEST) as u32;
        locked(&self.tokens).get_mut(token_hash).map_or(Ok(()), |bucket| bucket.spend(&OF_A_TOKEN, units))
    }

    pub(super) fn tidy(&self) {
        let now = Instant::now();
        locked(&self.tokens).retain(|_, bucket| bucket.0 + TOKEN_MEMORY > now);
        locked(&self.addresses).retain(|_, address| {
            [address.guesses, address.rooms, address.joins].iter().any(|bucket| bucket.0 > now)
                || Arc::strong_count(&address.streams) > 1
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sixty_wrong_codes_are_followed_by_one_a_minute() {
        let start = Instant::now();
        let mut bucket = Bucket(start);
        let mut allowed_at = |seconds| {
            let now = start + Duration::from_secs(seconds);
            (0..)
                .take_while(|_| bucket.after_spending(&WRONG_CODES, 1, now).map(|after| bucket = after).is_ok())
                .count()
        };
        assert_eq!([0, 59, 60, 119, 240, 100_000].map(&mut allowed_at), [60, 0, 1, 0, 3, 60]);
    }
}
