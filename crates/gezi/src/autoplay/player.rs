//! Plays one game to its end.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use gezi_engines::snake::{self, Pilot};
use gezi_engines::twenty48::{self, Coach, Pace, WEIGHTS_FILE, Weights};
use gezi_json::Object;
use gezi_rules::snake::Snake;
use gezi_rules::twenty48::Twenty48;
use gezi_rules::{Action, Direction, Effect, MAX_ACTIONS, Record, RecordError, Session, Status};

use crate::outcome::Failure;

/// Well before this many times the board's area without eating, the pilot takes any fruit that it can reach.
const HUNGRY_LAPS: usize = 30;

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

pub struct Played {
    pub session: Session,
    pub time: Duration,
    nodes: u64,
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
        let mut session = Session::replay(&opening.clone().with_meta(r#"{"assisted":true}"#)?)?;
        let (mut nodes, start) = (0, Instant::now());
        if session.game_as::<Snake>().is_some() {
            play_out(&mut session, stop, snake_moves());
        } else {
            play_out(&mut session, stop, self.twenty48_moves(&mut nodes));
        }
        Ok(Played { session, time: start.elapsed(), nodes })
    }

    fn twenty48_moves(&self, nodes: &mut u64) -> impl FnMut(&Session) -> Option<Direction> {
        let mut coach = Coach::new(self.weights.as_ref()).with_threads(self.threads);
        let (mut pace, fixed) = match self.budget {
            Budget::Time(time) => (Pace::new(time), None),
            Budget::Nodes(nodes) => (Pace::new(Duration::ZERO), Some(nodes)),
        };
        let mut last_move = Instant::now();
        move |session| {
            let position = twenty48::Position::of(session.game_as()?);
            let advice = coach.advise(&position, fixed.unwrap_or_else(|| pace.nodes()), &|| true)?;
            let before = std::mem::replace(&mut last_move, Instant::now());
            pace.spent(advice.nodes, last_move - before);
            *nodes += advice.nodes;
            Some(advice.best)
        }
    }
}

fn snake_moves() -> impl FnMut(&Session) -> Option<Direction> {
    let (mut pilot, mut hungry) = (Pilot::new(), 0);
    move |session| {
        let game: &Snake = session.game_as()?;
        hungry = if session.steps().last().is_some_and(|step| step.effect == Effect::Scored) { 0 } else { hungry + 1 };
        (hungry <= HUNGRY_LAPS * game.setup().grid.area()).then(|| pilot.steer(&snake::Position::of(game)))
    }
}

fn play_out(session: &mut Session, stop: &AtomicBool, mut choose: impl FnMut(&Session) -> Option<Direction>) {
    while session.game().status() == Status::Playing && !stop.load(Ordering::Relaxed) {
        if choose(session).is_none_or(|direction| session.play(Action::Go(direction)).is_err()) {
            break;
        }
    }
}

impl Played {
    pub fn seed(&self) -> u64 {
        self.session.opening().seed()
    }

    pub fn met_the_limit(&self) -> bool {
        self.session.cursor() == MAX_ACTIONS && self.session.game().status() == Status::Playing
    }

    pub fn max_tile(&self) -> Option<u64> {
        Some(self.session.game_as::<Twenty48>()?.board().max_tile()?.value())
    }

    /// The share of the open cells that a snake covers.
    pub fn cover(&self) -> Option<f64> {
        let game: &Snake = self.session.game_as()?;
        Some(game.body().len() as f64 / (game.setup().grid.area() - game.setup().obstacles.len()) as f64)
    }

    pub fn to_json(&self) -> String {
        let game = self.session.game();
        let mut object = Object::new()
            .string("status", game.status().name())
            .number("score", game.score())
            .number("moves", game.moves().into())
            .raw("ms", &format!("{:.3}", self.time.as_secs_f64() * 1000.0));
        if let Some(tile) = self.max_tile() {
            object = object.number("max_tile", tile).number("nodes", self.nodes);
        }
        object.raw("record", &self.session.record().to_json()).finish()
    }
}
