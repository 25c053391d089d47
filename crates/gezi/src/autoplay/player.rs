//! The built-in engines as a player.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use gezi_engines::snake::{self, Pilot};
use gezi_engines::twenty48::{self, Coach, Pace, WEIGHTS_FILE, Weights};
use gezi_rules::snake::Snake;
use gezi_rules::twenty48::Twenty48;
use gezi_rules::{Direction, Record, RecordError, Session};

use super::played::{Cut, Played};
use crate::outcome::Failure;

#[derive(Clone, Copy)]
pub enum Budget {
    Time(Duration),
    Nodes(u64),
}

pub struct Player {
    budget: Budget,
    threads: usize,
    weights: Option<Weights>,
}

impl Player {
    /// A player for games with the setup of `start`.
    pub fn new(start: &Session, budget: Budget, threads: usize) -> Result<Self, Failure> {
        if start.game_as::<Snake>().is_some_and(|game| !game.setup().is_plain()) {
            return Err(Failure::CannotRun("--setup: the autopilot does not play with stones, portals or flip".into()));
        }
        let weights = start.game_as::<Twenty48>().map(|_| Weights::from_bytes(WEIGHTS_FILE)).transpose();
        Ok(Player { budget, threads, weights: weights.map_err(|error| Failure::CannotRun(error.to_string()))? })
    }

    pub fn play(&self, opening: &Record, stop: &AtomicBool) -> Result<Played, RecordError> {
        if opening.kind() == &gezi_rules::snake::KIND {
            return Played::by(snake_moves(), opening, stop);
        }
        let mut nodes = 0;
        let played = Played::by(self.twenty48_moves(&mut nodes), opening, stop)?;
        Ok(Played { nodes, ..played })
    }

    fn twenty48_moves(&self, nodes: &mut u64) -> impl FnMut(&Session) -> Result<Direction, Cut> {
        let mut coach = Coach::new(self.weights.as_ref()).with_threads(self.threads);
        let (mut pace, fixed) = match self.budget {
            Budget::Time(time) => (Pace::new(time), None),
            Budget::Nodes(nodes) => (Pace::new(Duration::ZERO), Some(nodes)),
        };
        let mut last_move = Instant::now();
        move |session| {
            let position = twenty48::Position::of(session.game_as().ok_or(Cut::NoMove)?);
            let advice = coach.advise(&position, fixed.unwrap_or_else(|| pace.nodes()), &|| true).ok_or(Cut::NoMove)?;
            let before = std::mem::replace(&mut last_move, Instant::now());
            pace.spent(advice.nodes, last_move - before);
            *nodes += advice.nodes;
            Ok(advice.best)
        }
    }
}

fn snake_moves() -> impl FnMut(&Session) -> Result<Direction, Cut> {
    let mut pilot = Pilot::new();
    move |session| Ok(pilot.steer(&snake::Position::of(session.game_as().ok_or(Cut::NoMove)?)))
}
