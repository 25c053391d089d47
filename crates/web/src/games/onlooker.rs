//! Somebody else's game, of which only its result so far is known.

use super::{snake, twenty48};
use crate::browser::element::El;
use gezi_rules::{Record, Session};

pub trait Onlooker {
    fn element(&self) -> &El;
    /// Shows a result's position at the largest size that fits. A result that does not suit the setup changes nothing.
    fn show(&mut self, result: &str, width: f64, height: f64);
}

/// `None` for a game that must not be watched, since its board would give the solution away.
pub fn of(opening: &Record) -> Option<Box<dyn Onlooker>> {
    let blank = Session::replay(opening).ok()?;
    match opening.kind().id() {
        "2048" => Some(twenty48::onlooker::new(blank)),
        "snake" => Some(snake::onlooker::new(blank)),
        _ => None,
    }
}
