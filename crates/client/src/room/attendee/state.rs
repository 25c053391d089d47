//! What a player's page knows of its room. It is kept in a note, so that a reload needs no network.

use super::attempt::Attempt;
use super::outlook::Outlook;
use crate::room::view::{Phase, Round};
use gezi_json::{Json, Object, array};

/// How many tries are kept at hand beyond the last one played.
const TRIES_AHEAD: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// The server has not answered yet.
    Connecting,
    Lobby,
    Countdown,
    /// The round is on, but the game to play has not arrived.
    Dealing,
    Playing {
        round: u64,
        index: u64,
    },
    Results,
    /// The host has removed the player, or the room is closed.
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    CutOff,
    /// The game in play has had help, and counts only up to there.
    Assisted,
    /// The server takes no more moves for the game in play.
    Refused,
}

#[derive(Default)]
pub struct State {
    pub outlook: Option<Outlook>,
    /// What the server's clock is ahead of this device's.
    pub clock_offset: i64,
    /// This round's in order, after any of earlier rounds that the server has not heard the last of.
    pub attempts: Vec<Attempt>,
    pub current: u64,
    /// How many moves have come after a bell, and the round of the last of them.
    pub late: (usize, u64),
    pub is_cut_off: bool,
    pub is_gone: bool,
}

impl State {
    /// What cannot be read is fetched from the server again.
    pub fn read(note: &str) -> State {
        let json = Json::parse_around_records(note).unwrap_or(Json::EMPTY_OBJECT);
        let number = |name| json.get_u64(name).unwrap_or(0);
        State {
            outlook: json.get("outlook").and_then(Outlook::read),
            clock_offset: number("ahead") as i64 - number("behind") as i64,
            attempts: json.get("games").and_then(Json::items).into_iter().flatten().filter_map(Attempt::read).collect(),
            current: number("current"),
            late: (number("late") as usize, number("late_in")),
            ..State::default()
        }
    }

    pub fn to_json(&self) -> Object {
        Object::new()
            .raw("outlook", self.outlook.as_ref().map_or("null", |outlook| &outlook.text))
            .number(if self.clock_offset < 0 { "behind" } else { "ahead" }, self.clock_offset.unsigned_abs())
            .number("current", self.current)
            .number("late", self.late.0 as u64)
            .number("late_in", self.late.1)
            .raw("games", &array(&mut self.attempts.iter().map(Attempt::to_json)))
    }

    pub fn round(&self) -> Option<&Round> {
        self.outlook.as_ref()?.round.as_ref()
    }

    fn round_number(&self) -> u64 {
        self.round().map_or(0, |round| round.number)
    }

    pub fn of_this_round(&self) -> impl DoubleEndedIterator<Item = &Attempt> + Clone {
        self.attempts.iter().filter(|attempt| attempt.round == self.round_number())
    }

    fn attempt(&self, index: u64) -> Option<&Attempt> {
        self.of_this_round().find(|attempt| attempt.index == index)
    }

    pub fn attempt_mut(&mut self, index: u64) -> Option<&mut Attempt> {
        let round = self.round_number();
        self.attempts.iter_mut().find(|attempt| (attempt.round, attempt.index) == (round, index))
    }

    /// Says whether the note is now out of date.
    pub fn learn(&mut self, outlook: Outlook) -> bool {
        let (before, number) = (self.round().cloned(), self.round_number());
        let is_news = self.outlook.as_ref().is_none_or(|known| known.phase != outlook.phase) || before != outlook.round;
        self.outlook = Some(outlook);
        if self.round_number() != number {
            self.current = 0;
            self.attempts.retain(Attempt::has_news);
        }
        is_news
    }

    pub fn stage(&self, now: u64) -> Stage {
        match (&self.outlook, self.round()) {
            _ if self.is_gone => Stage::Gone,
            (None, _) => Stage::Connecting,
            (_, None) => Stage::Lobby,
            (Some(outlook), Some(round)) if outlook.phase == Phase::Ended || now >= round.ends_at => Stage::Results,
            (_, Some(round)) if now < round.starts_at && self.attempt(self.current).is_none() => Stage::Countdown,
            (_, Some(round)) if self.attempt(self.current).is_some() => {
                Stage::Playing { round: round.number, index: self.current }
            }
            _ => Stage::Dealing,
        }
    }

    pub fn trouble(&self) -> Option<Trouble> {
        match self.attempt(self.current) {
            Some(attempt) if attempt.is_assisted => Some(Trouble::Assisted),
            Some(attempt) if attempt.is_refused => Some(Trouble::Refused),
            _ => self.is_cut_off.then_some(Trouble::CutOff),
        }
    }

    /// The first try or level that should be at hand, and is not.
    pub fn missing(&self) -> Option<u64> {
        let count = self.round()?.levels.unwrap_or(self.first_unplayed() + TRIES_AHEAD);
        (0..count).find(|&index| self.attempt(index).is_none())
    }

    fn first_unplayed(&self) -> u64 {
        self.of_this_round().rfind(|attempt| attempt.length() > 0).map_or(0, |attempt| attempt.index + 1)
    }

    pub fn next(&self) -> Option<u64> {
        let Some(levels) = self.round()?.levels else { return Some(self.first_unplayed()) };
        let mut others = (1..levels).map(|step| (self.current + step) % levels);
        others.find(|&index| self.attempt(index).is_none_or(|level| !level.is_solved))
    }

    pub fn score(&self) -> u64 {
        let attempts = self.of_this_round();
        match self.round().and_then(|round| round.levels) {
            Some(_) => attempts.filter(|level| level.is_solved).count() as u64,
            None => attempts.map(Attempt::score).max().unwrap_or(0),
        }
    }
}
