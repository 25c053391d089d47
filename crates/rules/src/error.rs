//! Why a record or an action is refused.

use crate::sokoban::BoardError;
use gezi_json::{Object, SyntaxError};
use thiserror::Error;

/// Why a record cannot be read or replayed.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The JSON is longer than [`MAX_JSON_BYTES`](crate::MAX_JSON_BYTES).
    #[error("the record is larger than the limit of 8 MiB")]
    TooLarge,
    /// The text is not JSON.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    /// The link does not unpack.
    #[error("the link is damaged or cut short")]
    BrokenLink,
    /// `v` is a version that this one does not know.
    #[error("v: version {0} is newer than this program, which reads version 1")]
    NewerVersion(u64),
    /// A field of the record or its setup is wrong.
    #[error("{field}: {problem}")]
    Field {
        /// The field's name, such as `seed` or `setup.rows`.
        field: String,
        /// What is wrong with it.
        problem: Problem,
    },
    /// `actions` does not match the game's pattern.
    #[error("actions: not this game's notation at character {0}")]
    Notation(usize),
    /// There are more than [`MAX_ACTIONS`](crate::MAX_ACTIONS).
    #[error("actions: more than the limit of 1,000,000")]
    TooManyActions,
    /// The rules do not allow an action.
    #[error("action {at} is not allowed: {reason}")]
    Action {
        /// The action's index, from 0, after counts are expanded.
        at: usize,
        /// Why not.
        reason: Illegal,
    },
}

impl RecordError {
    /// The result of replaying a record with this error, as JSON.
    pub fn report(&self) -> String {
        let result = Object::new().bool("ok", false).string("error", &self.to_string());
        match self {
            RecordError::Action { at, .. } => result.number("at", *at as u64).finish(),
            _ => result.finish(),
        }
    }
}

/// What is wrong with a field.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Problem {
    /// There is no such field.
    #[error("unknown field")]
    Unknown,
    /// The field has no default.
    #[error("missing")]
    Missing,
    /// The field, or a value in it, stands twice.
    #[error("given twice")]
    Repeated,
    /// Not a whole number within these bounds.
    #[error("must be a whole number from {0} to {1}")]
    Range(u64, u64),
    /// Not a power of two within these bounds.
    #[error("must be a power of two from {0} to {1}")]
    PowerOfTwo(u64, u64),
    /// Not a list with a length within these bounds.
    #[error("must be a list of {0} to {1} items")]
    Length(usize, usize),
    /// Not what these words describe.
    #[error("must be {0}")]
    Expected(&'static str),
    /// Not a Sokoban level.
    #[error(transparent)]
    Board(BoardError),
}

/// Why the rules do not allow an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Illegal {
    #[error("the game has ended")]
    Ended,
    #[error("this game has no such action")]
    NoSuchAction,
    #[error("the limit of 1,000,000 actions or 8 MiB is reached")]
    LimitReached,
    #[error("the slide changes nothing")]
    NothingSlides,
    #[error("no hammer is left")]
    NoHammerLeft,
    #[error("there is no tile to hammer in that cell")]
    NoTile,
    #[error("the only tile cannot be hammered")]
    OnlyTile,
    #[error("no undo is left")]
    NoUndoLeft,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("the snake cannot turn back on itself")]
    Reversal,
    #[error("a wall is in the way")]
    Wall,
    #[error("the box is blocked")]
    BoxBlocked,
}
