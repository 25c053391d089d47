//! A game together with the actions that led to it.

use crate::{Action, Effect, Game, GameKind, Illegal, Record, RecordError};
use gezi_json::{Json, Object};
use std::any::Any;
use std::ops::Range;

/// The most actions that a step back replays.
const CHECKPOINT_SPACING: usize = 4096;

/// An action that was played, and what it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What the player did.
    pub action: Action,
    /// What came of it.
    pub effect: Effect,
}

/// A checked record, a cursor into its actions, and the game as it stands at the cursor.
pub struct Session {
    /// The record without its actions.
    opening: Record,
    start: Box<dyn Game>,
    game: Box<dyn Game>,
    steps: Vec<Step>,
    cursor: usize,
    /// A game that cannot take an action back, as it stood at the first multiples of the spacing.
    checkpoints: Vec<Box<dyn Game>>,
}

impl Session {
    fn new(opening: Record, start: Box<dyn Game>) -> Self {
        Session { opening, game: start.boxed_clone(), start, steps: Vec::new(), cursor: 0, checkpoints: Vec::new() }
    }

    /// Checks a record against the rules by playing it. The cursor ends up after its last action.
    pub fn replay(record: &Record) -> Result<Self, RecordError> {
        Session::resume(record, "")
    }

    /// The same, but skips the actions that a [`shortcut`](Self::shortcut) covers, if it was made from these very actions.
    /// Their effects are then all [`Effect::Moved`]. A shortcut guards against damage, not forgery: give only your own.
    #[doc(hidden)]
    pub fn resume(record: &Record, shortcut: &str) -> Result<Self, RecordError> {
        let kind = record.kind();
        let start = (kind.start)(Json::parse(record.setup())?, record.seed())?;
        let actions = kind.notation.read(record.actions())?;
        if record.is_too_large() {
            return Err(RecordError::TooLarge);
        }
        let opening = record.clone().with_actions(String::new());
        let mut session = Session::new(opening, start);
        let skipped = session.take_shortcut(record.actions(), shortcut).unwrap_or(0);
        for (at, action) in actions.enumerate() {
            if at < skipped {
                session.steps.push(Step { action, effect: Effect::Moved });
                session.cursor += 1;
            } else {
                session.step(action).map_err(|reason| RecordError::Action { at, reason })?;
            }
        }
        Ok(session)
    }

    /// A text by which [`resume`](Self::resume) reaches the cursor without a replay, in the games that offer one: a
    /// checksum, the cursor, the length of the actions' text, and the position.
    #[doc(hidden)]
    pub fn shortcut(&self) -> Option<String> {
        let (snapshot, actions) = (self.game.snapshot()?, self.write_actions(0..self.cursor));
        let mut numbers = String::new();
        for number in [&[self.cursor as u64, actions.len() as u64][..], &snapshot].concat() {
            numbers.extend([" ", &number.to_string()]);
        }
        Some(self.checksum(&actions, &numbers) + &numbers)
    }

    /// Gives the cursor that the game now stands at.
    fn take_shortcut(&mut self, actions: &str, shortcut: &str) -> Option<usize> {
        let (checksum, text) = shortcut.split_at(shortcut.find(' ')?);
        let mut numbers = Vec::new();
        for number in text[1..].split(' ') {
            numbers.push(number.parse().ok()?);
        }
        let &[cursor, length, ref snapshot @ ..] = &numbers[..] else { return None };
        let mut game = self.start.boxed_clone();
        (self.checksum(actions.get(..length as usize)?, text) == checksum).then(|| game.restore(snapshot))??;
        self.game = game;
        Some(cursor as usize)
    }

    fn checksum(&self, actions: &str, numbers: &str) -> String {
        crate::fingerprint(&[&self.opening.to_json(), actions, numbers].concat())
    }

    /// The same game before its first action.
    #[must_use]
    pub fn restarted(&self) -> Self {
        Session::new(self.opening.clone(), self.start.boxed_clone())
    }

    /// Plays an action at the cursor, in place of any that followed. An error changes nothing.
    pub fn play(&mut self, action: Action) -> Result<Effect, Illegal> {
        if self.cursor >= self.opening.room_for_actions() {
            return Err(Illegal::LimitReached);
        }
        self.checkpoints.truncate(self.cursor / CHECKPOINT_SPACING);
        self.step(action)
    }

    fn step(&mut self, action: Action) -> Result<Effect, Illegal> {
        let effect = self.game.play(action)?;
        self.steps.truncate(self.cursor);
        self.steps.push(Step { action, effect });
        self.advance();
        Ok(effect)
    }

    fn advance(&mut self) {
        self.cursor += 1;
        if self.cursor == (self.checkpoints.len() + 1) * CHECKPOINT_SPACING && !self.game.takes_back() {
            self.checkpoints.push(self.game.boxed_clone());
        }
    }

    /// Moves the cursor to after so many actions, or to the end.
    pub fn seek(&mut self, cursor: usize) {
        while self.cursor > cursor && self.game.takes_back() {
            self.cursor -= 1;
            self.game.take_back(self.steps[self.cursor]);
        }
        if self.cursor > cursor {
            let passed = self.checkpoints.len().min(cursor / CHECKPOINT_SPACING);
            self.game = self.checkpoints[..passed].last().unwrap_or(&self.start).boxed_clone();
            self.cursor = passed * CHECKPOINT_SPACING;
        }
        while self.cursor < cursor.min(self.steps.len()) {
            let played = self.game.play(self.steps[self.cursor].action);
            debug_assert!(played.is_ok(), "this step was allowed before");
            self.advance();
        }
    }

    /// How many actions lie before the cursor.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Every step, those after the cursor too.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Which game it is.
    pub fn kind(&self) -> &'static GameKind {
        self.opening.kind()
    }

    /// The game at the cursor.
    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// The game at the cursor, if it is a `G`.
    pub fn game_as<G: Game>(&self) -> Option<&G> {
        (self.game() as &dyn Any).downcast_ref()
    }

    /// The record before any action.
    pub fn opening(&self) -> &Record {
        &self.opening
    }

    /// The record up to the cursor.
    pub fn record(&self) -> Record {
        self.opening.clone().with_actions(self.write_actions(0..self.cursor))
    }

    /// Those of the steps that lie in a range, in the game's notation. The texts of adjoining ranges can be joined.
    pub fn write_actions(&self, range: Range<usize>) -> String {
        let steps = self.steps.get(range.start..range.end.min(self.steps.len()));
        self.kind().notation.write(steps.unwrap_or_default())
    }

    /// The result at the cursor, as JSON.
    pub fn report(&self) -> String {
        let result = Object::new()
            .bool("ok", true)
            .string("game", self.kind().id)
            .string("status", self.game.status().name())
            .number("score", self.game.score())
            .number("moves", self.game.moves().into());
        self.game.report(result).finish()
    }
}

impl Clone for Session {
    fn clone(&self) -> Self {
        Session {
            opening: self.opening.clone(),
            start: self.start.boxed_clone(),
            game: self.game.boxed_clone(),
            steps: self.steps.clone(),
            cursor: self.cursor,
            // Most copies never step back. One that does lays them again on its first way forward.
            checkpoints: Vec::new(),
        }
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Session").field(&self.record()).finish()
    }
}
