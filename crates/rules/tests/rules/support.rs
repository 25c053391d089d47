//! Short ways to write records and read results.

use gezi_rules::{Action, Cell, Direction, Illegal, Record, RecordError, Session};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

pub const ROOM: &str = "#######\n#  .  #\n# $$  #\n# *@. #\n#     #\n#######";

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Config::default() }
}

pub fn open(json: &str) -> Result<Session, RecordError> {
    Session::replay(&Record::from_json(json)?)
}

pub fn replay(game: &str, setup: Value, actions: &str) -> Result<Session, RecordError> {
    open(&json!({"v": 1, "game": game, "setup": setup, "seed": "1", "actions": actions}).to_string())
}

pub fn report(session: &Session) -> Value {
    serde_json::from_str(&session.report()).unwrap()
}

#[track_caller]
pub fn result(game: &str, setup: Value, actions: &str) -> Value {
    report(&replay(game, setup, actions).unwrap())
}

/// The index of the action that the rules refuse, and why.
#[track_caller]
pub fn refusal(game: &str, setup: Value, actions: &str) -> (usize, Illegal) {
    match replay(game, setup, actions) {
        Err(RecordError::Action { at, reason }) => (at, reason),
        other => panic!("expected a refused action, got {other:?}"),
    }
}

/// Any action of any game, most often a direction.
pub fn action(choice: u16) -> Action {
    match choice % 11 {
        0 | 1 => Action::Undo,
        2 => Action::Hammer(Cell(choice / 11 % 20)),
        way => Action::Go(Direction::ALL[usize::from(way % 4)]),
    }
}
