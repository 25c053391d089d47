//! What every game has in common.

use crate::notation::Notation;
use crate::{Cell, Direction, GAMES, Illegal, RecordError, Step};
use gezi_json::{Json, Object};
use std::any::Any;
use std::fmt;

/// Something that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// A slide in 2048, a tick in Snake, a step or push in Sokoban.
    Go(Direction),
    /// Spends a hammer on a tile.
    Hammer(Cell),
    /// Spends an undo.
    Undo,
}

/// What an action did, for sound, animation and announcements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Something moved, and nothing else happened.
    Moved,
    /// Tiles merged, or the snake ate.
    Scored,
    /// A box moved.
    Pushed,
    /// A tile was removed.
    Hammered,
    /// An earlier action was taken back.
    Undone,
    /// The snake hit something.
    Crashed,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It can go on.
    Playing,
    /// The goal is reached, and nothing more is allowed.
    Won,
    /// It is lost.
    Over,
}

impl Status {
    /// The word for it in a result.
    pub fn name(self) -> &'static str {
        match self {
            Status::Playing => "playing",
            Status::Won => "won",
            Status::Over => "over",
        }
    }
}

/// A game in progress. [`Session::game_as`](crate::Session::game_as) gives the concrete type.
pub trait Game: Rules {
    /// How the game stands.
    fn status(&self) -> Status;
    /// The score so far.
    fn score(&self) -> u64;
    /// The number of moves so far.
    fn moves(&self) -> u32;
    /// The setup with its defaults spelt out, so that equal setups give equal text.
    fn canonical_setup(&self) -> String;
    /// Whether scores with this setup are worth comparing. With unlimited undo they are not.
    fn is_rankable(&self) -> bool {
        true
    }
}

/// The half of a game that only a session drives. It has no public name, so it is free to change.
#[doc(hidden)]
pub trait Rules: Any + Send + Sync {
    /// Plays an action, or changes nothing.
    fn play(&mut self, action: Action) -> Result<Effect, Illegal>;
    /// Adds the game's own result fields.
    fn report(&self, result: Object) -> Object;
    fn boxed_clone(&self) -> Box<dyn Game>;
    /// Whether the game can reverse its steps. If not, the session keeps copies of it, and replays from the nearest.
    fn takes_back(&self) -> bool {
        false
    }
    /// Reverses the last step of a game that can.
    fn take_back(&mut self, _step: Step) {}
    /// The whole position as numbers, for a game that is slow to replay and has no past to keep.
    fn snapshot(&self) -> Option<Vec<u64>> {
        None
    }
    /// Takes a new game to a position that [`snapshot`](Self::snapshot) gave.
    fn restore(&mut self, _snapshot: &[u64]) -> Option<()> {
        None
    }
}

/// Checks a setup, and deals the first position from a seed.
type Start = fn(Json, u64) -> Result<Box<dyn Game>, RecordError>;

/// One of the [`GAMES`].
pub struct GameKind {
    pub(crate) id: &'static str,
    pub(crate) notation: Notation,
    pub(crate) start: Start,
    pub(crate) presets: fn() -> Vec<Preset>,
}

impl GameKind {
    /// The game that records call `id`.
    pub fn find(id: &str) -> Option<&'static GameKind> {
        GAMES.iter().copied().find(|kind| kind.id == id)
    }

    /// The game's name in records and routes.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// The game's ready-made setups. Those of one family stand together.
    pub fn presets(&self) -> Vec<Preset> {
        (self.presets)()
    }

    /// How many actions a text in the game's notation has, once counts are expanded.
    #[doc(hidden)]
    pub fn count_actions(&self, text: &str) -> Result<usize, RecordError> {
        self.notation.count(text)
    }

    /// The actions of a text in the game's notation. It plays none of them.
    #[doc(hidden)]
    pub fn read_actions(&self, text: &str) -> Result<impl Iterator<Item = Action>, RecordError> {
        self.notation.read(text)
    }
}

impl PartialEq for GameKind {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for GameKind {}

impl fmt::Debug for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.id)
    }
}

/// A ready-made setup.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preset {
    /// Such as `classic`.
    pub family: &'static str,
    /// Such as `4x4`; empty where the family has one member.
    pub variant: &'static str,
    /// The setup, as JSON.
    pub setup: String,
}

impl Preset {
    pub(crate) fn new(family: &'static str, variant: &'static str, setup: &str) -> Self {
        Preset { family, variant, setup: setup.into() }
    }
}
