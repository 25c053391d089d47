//! Sokoban: push every box onto a goal.

mod board;
mod deadlock;
mod reach;
mod walk;

pub use board::{Board, BoardError, MAX_SIDE, Square};
pub use deadlock::Deadlocks;
pub use reach::Reach;

use crate::fields::Fields;
use crate::game::Rules;
use crate::notation::Notation;
use crate::{Action, Direction, Effect, Game, GameKind, Illegal, Problem, RecordError, Status, Step};
use gezi_json::{Json, Object};

/// Sokoban, for making records.
pub static KIND: GameKind = GameKind {
    id: "sokoban",
    notation: Notation::Lurd,
    start: |setup, _| Ok(Box::new(Sokoban::new(setup)?)),
    presets: Vec::new,
};

/// The setup, as JSON, of the level with these rows.
pub fn setup(board: &str) -> String {
    Object::new().string("board", board).finish()
}

/// A game of Sokoban.
#[derive(Clone, Debug)]
pub struct Sokoban {
    level: Board,
    board: Board,
    moves: u32,
    pushes: u32,
}

impl Sokoban {
    fn new(setup: Json) -> Result<Self, RecordError> {
        let fields = Fields::of_setup(setup, &["board"])?;
        let text = fields.string("board")?.ok_or(fields.error("board", Problem::Missing))?;
        let level: Board = text.parse().map_err(|error| fields.error("board", Problem::Board(error)))?;
        Ok(Sokoban { board: level.clone(), level, moves: 0, pushes: 0 })
    }

    /// The position at the start.
    pub fn level(&self) -> &Board {
        &self.level
    }

    /// The position now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// How many of the moves were pushes.
    pub fn pushes(&self) -> u32 {
        self.pushes
    }

    fn step(&mut self, direction: Direction) -> Result<Effect, Illegal> {
        let ahead = self.board.floor_beyond(self.board.player(), direction).ok_or(Illegal::Wall)?;
        let pushing = self.board.square(ahead).has_box;
        if pushing {
            let free = self.board.floor_beyond(ahead, direction).filter(|&cell| !self.board.square(cell).has_box);
            self.board.move_box(ahead, free.ok_or(Illegal::BoxBlocked)?);
            self.pushes += 1;
        }
        self.board.move_player(ahead);
        self.moves += 1;
        Ok(if pushing { Effect::Pushed } else { Effect::Moved })
    }
}

impl Game for Sokoban {
    fn status(&self) -> Status {
        // A level that starts with every box home asks the player to move them and bring them back.
        if self.pushes > 0 && self.board.boxes_home() == self.board.box_count() { Status::Won } else { Status::Playing }
    }

    fn score(&self) -> u64 {
        self.board.boxes_home() as u64
    }

    fn moves(&self) -> u32 {
        self.moves
    }

    fn canonical_setup(&self) -> String {
        setup(&self.level.rows())
    }
}

impl Rules for Sokoban {
    fn play(&mut self, action: Action) -> Result<Effect, Illegal> {
        match action {
            _ if self.status() == Status::Won => Err(Illegal::Ended),
            Action::Go(direction) => self.step(direction),
            _ => Err(Illegal::NoSuchAction),
        }
    }

    fn takes_back(&self) -> bool {
        true
    }

    fn take_back(&mut self, Step { action, effect }: Step) {
        let Action::Go(direction) = action else { return };
        let (grid, player) = (self.board.grid(), self.board.player());
        if effect == Effect::Pushed {
            self.board.move_box(grid.step_wrapping(player, direction), player);
            self.pushes -= 1;
        }
        self.board.move_player(grid.step_wrapping(player, direction.opposite()));
        self.moves -= 1;
    }

    fn report(&self, result: Object) -> Object {
        result.number("pushes", self.pushes.into()).string("board", &self.board.to_string())
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}
