//! The solver in the page: hints, solutions, whether a game can still be won, and new levels.
//! The functions here are the ways in from the page's core; the rest is fetched on first use.

mod coach;
mod known;
pub mod new_level;
mod offer;
pub mod search;
pub mod text;

use crate::parts;
use crate::play::{Context, Notice};
use gezi_rules::{Cell, Direction};
use std::any::Any;

/// What the player wants to know about the game on the play screen.
#[derive(Clone, Copy)]
pub enum Question {
    Hint,
    Solution,
    Solvable,
    /// Where it could last be solved.
    WayBack,
}

/// What the solver is saying or doing. It is about one position, so a move ends it.
pub struct Advice {
    pub notice: Notice,
    pub act: Act,
}

pub enum Act {
    Nothing,
    /// A job, which ends when it is dropped. Its type stays out of the core.
    Searching(#[expect(dead_code)] Box<dyn Any>),
    Showing(Push),
    /// The steps that are left, last first, and when the next is due.
    Playing(Vec<Direction>, f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Push {
    /// Where the keeper stands for it.
    pub keeper: Cell,
    pub target: Cell,
    pub direction: Direction,
}

impl Push {
    /// The walk to the crate and the push, if the keeper can get there.
    pub fn steps(self, board: &gezi_rules::sokoban::Board) -> Option<Vec<Direction>> {
        let mut steps = if board.player() == self.keeper { Vec::new() } else { board.walk_to(self.keeper)? };
        steps.push(self.direction);
        Some(steps)
    }
}

pub fn ask(question: Question) {
    parts::start(lazy!(solver, async coach::answer, question));
}

/// With a difficulty, it starts on a level at once.
pub fn open_new_level(cx: Context, difficulty: Option<u8>) {
    parts::start(lazy!(solver, new_level::open, cx, difficulty));
}
