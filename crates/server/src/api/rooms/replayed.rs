//! A game in memory, to which batches of moves are added at a cost that does not depend on its length.

use gezi_rules::snake::Snake;
use gezi_rules::sokoban::Sokoban;
use gezi_rules::twenty48::Twenty48;
use gezi_rules::{Action, Record, RecordError, Session, Status, Step};

use crate::api::problem::{Answer, Code};
use crate::store::rooms::games::Batch;

/// What a session takes at the least, for each cell of its board, and for each action that 2048 can undo.
const BASE_BYTES: usize = 2048;
const CELL_BYTES: usize = 32;
const UNDO_BYTES: usize = 128;
/// A session keeps a copy of its game for about so many actions.
const ACTIONS_A_COPY: usize = 4096;

pub struct Replayed {
    /// The game ends at its cursor.
    pub session: Session,
    /// How many stored batches it has had.
    pub version: i64,
}

/// Actions that were played, and can be taken back if they cannot be stored.
pub struct Trial {
    pub kept: usize,
    replaced: Vec<Action>,
    /// How long a snake took over them.
    pub ticks_ms: i64,
}

impl Replayed {
    pub fn start(opening: &Record) -> Answer<Self> {
        Ok(Replayed { session: Session::replay(opening).map_err(damaged)?, version: 0 })
    }

    /// Plays the stored batches that follow its version.
    pub fn catch_up(mut self, batches: &[Batch]) -> Answer<Self> {
        for Batch { kept, actions } in batches {
            let actions: Vec<_> = self.session.kind().read_actions(actions).map_err(damaged)?.collect();
            self.try_out(*kept, &actions).map_err(damaged)?;
            self.version += 1;
        }
        Ok(self)
    }

    pub fn length(&self) -> usize {
        self.session.cursor()
    }

    /// How many of these actions are the game's own, from action `from` on.
    pub fn overlap(&self, from: usize, actions: &[Action]) -> usize {
        self.steps_from(from).iter().zip(actions).take_while(|(step, action)| step.action == **action).count()
    }

    fn steps_from(&self, from: usize) -> &[Step] {
        self.session.steps().get(from..self.length()).unwrap_or_default()
    }

    /// Plays actions in place of all that follow the first `kept`. An error changes nothing.
    pub fn try_out(&mut self, kept: usize, actions: &[Action]) -> Result<Trial, RecordError> {
        let mut trial =
            Trial { kept, replaced: self.steps_from(kept).iter().map(|step| step.action).collect(), ticks_ms: 0 };
        self.session.seek(kept);
        for (at, &action) in (kept..).zip(actions) {
            trial.ticks_ms += self.session.game_as::<Snake>().map_or(0, |snake| snake.tick_ms().into());
            if let Err(reason) = self.session.play(action) {
                self.take_back(trial);
                return Err(RecordError::Action { at, reason });
            }
        }
        Ok(trial)
    }

    pub fn take_back(&mut self, trial: Trial) {
        self.session.seek(trial.kept);
        for action in trial.replaced {
            let played = self.session.play(action);
            debug_assert!(played.is_ok(), "this action was allowed before");
        }
    }

    pub fn score(&self) -> i64 {
        self.session.game().score().try_into().unwrap_or(i64::MAX)
    }

    /// The pushes, if it is a level and stands solved.
    pub fn solved_in(&self) -> Option<i64> {
        let level = self.session.game_as::<Sokoban>().filter(|_| self.session.game().status() == Status::Won);
        level.map(|level| level.pushes().into())
    }

    /// A generous estimate of its memory.
    pub fn bytes(&self) -> usize {
        let (session, actions) = (&self.session, self.session.steps().len());
        let snake = session.game_as::<Snake>().map(|snake| snake.setup().grid);
        let cells =
            snake.or(session.game_as::<Sokoban>().map(|level| level.board().grid())).map_or(0, |grid| grid.area());
        let can_undo = session.game_as::<Twenty48>().is_some_and(|game| game.setup().undos != Some(0));
        let copies = 1 + if session.game().takes_back() { 0 } else { actions / ACTIONS_A_COPY };
        (BASE_BYTES + session.opening().setup().len() + cells * CELL_BYTES) * copies
            + actions * (2 * size_of::<Step>() + if can_undo { UNDO_BYTES } else { 0 })
    }
}

fn damaged(error: RecordError) -> crate::api::problem::Problem {
    Code::Unavailable.because(format!("A stored game is damaged: {error}"))
}
