//! The record format.

use crate::fields::{Fields, field_error};
use crate::notation::MAX_ACTION_BYTES;
use crate::{GameKind, Problem, RecordError};
use gezi_json::{Json, Object};

/// The most JSON that a record may be.
pub const MAX_JSON_BYTES: usize = 8 << 20;
/// The most actions that a record may hold.
pub const MAX_ACTIONS: usize = 1_000_000;

const VERSION: u64 = 1;
const GAME_IDS: &str = r#""2048", "snake" or "sokoban""#;
/// Ample for a record's field names, game and seed, and for the clock and the mark that the page adds to its `meta`.
const FRAME_BYTES: usize = 256;

/// A whole game as it was written down. Only [`Session::replay`](crate::Session::replay) checks
/// its setup and actions against the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    kind: &'static GameKind,
    setup: String,
    seed: u64,
    actions: String,
    meta: Option<String>,
}

impl Record {
    /// A game with no actions yet. `setup` is a JSON object.
    pub fn new(kind: &'static GameKind, setup: &str, seed: u64) -> Result<Self, RecordError> {
        Ok(Record { kind, setup: object("setup", parse(setup)?)?, seed, actions: String::new(), meta: None })
    }

    /// Reads a record's JSON.
    pub fn from_json(text: &str) -> Result<Self, RecordError> {
        // Editors on Windows may save a byte order mark.
        let json = parse(text.strip_prefix('\u{feff}').unwrap_or(text))?;
        if !json.is_object() {
            return Err(field_error("record", NOT_AN_OBJECT));
        }
        // The version comes first, since a newer one may have fields that this one does not know.
        match json.get("v").ok_or(field_error("v", Problem::Missing))?.as_u64() {
            Some(VERSION) => {}
            Some(newer) if newer > VERSION => return Err(RecordError::NewerVersion(newer)),
            _ => return Err(field_error("v", Problem::Expected("1"))),
        }
        let fields = Fields::of_record(json, &["v", "game", "setup", "seed", "actions", "meta"])?;
        let game = fields.string("game")?.ok_or(field_error("game", Problem::Missing))?;
        Ok(Record {
            kind: GameKind::find(&game).ok_or(field_error("game", Problem::Expected(GAME_IDS)))?,
            setup: object("setup", fields.get("setup").unwrap_or(Json::EMPTY_OBJECT))?,
            seed: fields.read("seed", seed)?.unwrap_or(0),
            actions: fields.string("actions")?.unwrap_or_default(),
            meta: fields.get("meta").map(|meta| object("meta", meta)).transpose()?,
        })
    }

    /// The record as JSON, on one line. Where that would pass [`MAX_JSON_BYTES`], it has no default and its runs are
    /// counted, so the record of any [`Session`](crate::Session) can be read back.
    pub fn to_json(&self) -> String {
        let json = self.write(&self.actions, true);
        if json.len() <= MAX_JSON_BYTES {
            return json;
        }
        self.kind.notation.shortest(&self.actions).map_or(json, |actions| self.write(&actions, false))
    }

    fn write(&self, actions: &str, with_defaults: bool) -> String {
        let mut json = Object::new().number("v", VERSION).string("game", self.kind.id);
        if with_defaults || self.setup != "{}" {
            json = json.raw("setup", &self.setup);
        }
        if with_defaults || self.seed != 0 {
            json = json.string("seed", &self.seed.to_string());
        }
        if with_defaults || !actions.is_empty() {
            json = json.string("actions", actions);
        }
        self.meta.iter().fold(json, |json, meta| json.raw("meta", meta)).finish()
    }

    /// How many actions are sure to fit beside the setup and the `meta`.
    pub(crate) fn room_for_actions(&self) -> usize {
        (self.spare_bytes() / MAX_ACTION_BYTES).min(MAX_ACTIONS)
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.actions.len() >= self.spare_bytes() && self.to_json().len() > MAX_JSON_BYTES
    }

    fn spare_bytes(&self) -> usize {
        MAX_JSON_BYTES.saturating_sub(FRAME_BYTES + self.setup.len() + self.meta().map_or(0, str::len))
    }

    /// The same game with other actions.
    #[must_use]
    pub fn with_actions(self, actions: impl Into<String>) -> Self {
        Record { actions: actions.into(), ..self }
    }

    /// The same game with this JSON object as its `meta`, if the whole stays within a record's limits.
    pub fn with_meta(self, meta: &str) -> Result<Self, RecordError> {
        let record = Record { meta: Some(object("meta", parse(meta)?)?), ..self };
        parse(&record.to_json())?;
        Ok(record)
    }

    /// Which game it is.
    pub fn kind(&self) -> &'static GameKind {
        self.kind
    }

    /// The setup, as a JSON object.
    pub fn setup(&self) -> &str {
        &self.setup
    }

    /// The seed of all chance in the game.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The actions, in the game's notation.
    pub fn actions(&self) -> &str {
        &self.actions
    }

    /// How many actions there are once counts are expanded, without playing them.
    pub fn action_count(&self) -> Result<usize, RecordError> {
        self.kind.notation.count(&self.actions)
    }

    /// Whether the actions start with those of `earlier`, however each is spelt. It plays none of them.
    #[doc(hidden)]
    pub fn extends(&self, earlier: &str) -> bool {
        match [&self.actions, earlier].map(|actions| self.kind.notation.read(actions)) {
            [Ok(mut own), Ok(mut earlier)] => earlier.all(|action| own.next() == Some(action)),
            _ => false,
        }
    }

    /// Whether its `meta` says that the player had help.
    #[doc(hidden)]
    pub fn is_assisted(&self) -> bool {
        self.meta().and_then(|meta| parse(meta).ok()?.get_bool("assisted")) == Some(true)
    }

    /// The JSON object that travels with the record and never affects play.
    pub fn meta(&self) -> Option<&str> {
        self.meta.as_deref()
    }
}

const NOT_AN_OBJECT: Problem = Problem::Expected("a JSON object");

fn parse(text: &str) -> Result<Json<'_>, RecordError> {
    if text.len() > MAX_JSON_BYTES {
        return Err(RecordError::TooLarge);
    }
    Ok(Json::parse(text)?)
}

fn object(field: &str, value: Json) -> Result<String, RecordError> {
    if value.is_object() { Ok(value.compact()) } else { Err(field_error(field, NOT_AN_OBJECT)) }
}

fn seed(value: Json) -> Result<u64, Problem> {
    let digits = value.as_string().filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
    let problem = Problem::Expected("a string of decimal digits, at most \"18446744073709551615\"");
    digits.and_then(|digits| digits.parse().ok()).ok_or(problem)
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_unknown_game_is_told_every_choice() {
        let error = super::Record::from_json(r#"{"v":1,"game":"chess"}"#).unwrap_err().to_string();
        assert!(crate::GAMES.iter().all(|game| error.contains(game.id)), "{error}");
    }
}
