//! Games of 2048, and the coach's advice on them.

use gezi_engines::twenty48::{Advice, Coach, Position, WEIGHTS_FILE, Weights};
use gezi_rules::twenty48::{KIND, Twenty48};
use gezi_rules::{Record, Session};
use std::sync::LazyLock;

pub static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights::from_bytes(WEIGHTS_FILE).unwrap());

pub fn start(setup: &str, seed: u64) -> Session {
    Session::replay(&Record::new(&KIND, setup, seed).unwrap()).unwrap()
}

pub fn game(session: &Session) -> &Twenty48 {
    session.game_as().unwrap()
}

pub fn advise(coach: &mut Coach, session: &Session, nodes: u64) -> Option<Advice> {
    coach.advise(&Position::of(game(session)), nodes, &|| true)
}
