//! One game, played to its end.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use gezi_json::Object;
use gezi_rules::snake::Snake;
use gezi_rules::twenty48::Twenty48;
use gezi_rules::{Action, Direction, Effect, Illegal, MAX_ACTIONS, Record, RecordError, Session, Status};

/// Well before this many times the board's area without eating, the pilot takes any fruit that it can reach.
const HUNGRY_LAPS: usize = 30;

pub struct Played {
    pub session: Session,
    pub time: Duration,
    pub(super) nodes: u64,
    pub(super) cut: Option<Cut>,
}

/// Why a game stopped before its end.
pub(super) enum Cut {
    Limit,
    /// A snake went so many ticks without a fruit.
    Hunger(usize),
    /// What a bot did wrong.
    Fault(String),
    NoMove,
}

impl Played {
    /// Plays an assisted game with the moves that `choose` gives.
    pub(super) fn by(
        mut choose: impl FnMut(&Session) -> Result<Direction, Cut>,
        opening: &Record,
        stop: &AtomicBool,
    ) -> Result<Played, RecordError> {
        let mut session = Session::replay(&opening.clone().with_meta(r#"{"assisted":true}"#)?)?;
        let patience = session.game_as::<Snake>().map_or(usize::MAX, |game| HUNGRY_LAPS * game.setup().grid.area());
        let (mut hungry, start) = (0, Instant::now());
        let mut play_out = || {
            while session.game().status() == Status::Playing && !stop.load(Ordering::Relaxed) {
                if hungry >= patience {
                    return Err(Cut::Hunger(hungry));
                }
                let direction = choose(&session)?;
                hungry = match session.play(Action::Go(direction)) {
                    Ok(Effect::Scored) => 0,
                    Ok(_) => hungry + 1,
                    Err(Illegal::LimitReached) => return Err(Cut::Limit),
                    Err(_) => return Err(Cut::NoMove),
                };
            }
            Ok(())
        };
        let cut = play_out().err();
        Ok(Played { session, time: start.elapsed(), nodes: 0, cut })
    }

    pub fn seed(&self) -> u64 {
        self.session.opening().seed()
    }

    /// Why the game stopped early, where the user should hear of it.
    pub fn warning(&self) -> Option<String> {
        let (seed, next) = (self.seed(), self.session.game().moves() + 1);
        match self.cut.as_ref()? {
            Cut::Limit => Some(format!("seed {seed} stopped at the limit of {MAX_ACTIONS} moves")),
            Cut::Hunger(ticks) => Some(format!("seed {seed} stopped: the snake has not eaten for {ticks} moves")),
            Cut::Fault(fault) => Some(format!("seed {seed}, move {next}: {fault}")),
            Cut::NoMove => None,
        }
    }

    pub fn has_fault(&self) -> bool {
        matches!(self.cut, Some(Cut::Fault(_)))
    }

    pub fn max_tile(&self) -> Option<u64> {
        Some(self.session.game_as::<Twenty48>()?.board().max_tile()?.value())
    }

    /// The share of the open cells that a snake covers.
    pub fn cover(&self) -> Option<f64> {
        let game: &Snake = self.session.game_as()?;
        Some(game.body().len() as f64 / (game.setup().grid.area() - game.setup().obstacles.len()) as f64)
    }

    pub fn to_json(&self) -> Object {
        let game = self.session.game();
        let mut object = Object::new()
            .string("status", game.status().name())
            .number("score", game.score())
            .number("moves", game.moves().into())
            .raw("ms", &format!("{:.3}", self.time.as_secs_f64() * 1000.0));
        if let Some(tile) = self.max_tile() {
            object = object.number("max_tile", tile).number("nodes", self.nodes);
        }
        if let Some(Cut::Fault(fault)) = &self.cut {
            object = object.string("error", fault);
        }
        object.raw("record", &self.session.record().to_json())
    }
}
