//! A game's board in its viewport.

use super::{BoardView, GameUi};
use crate::language::fill;
use crate::text;
use crate::ui::screen;
use crate::ui::viewport::Viewport;
use gezi_rules::{Cell, Direction, Session};

pub struct Stage {
    pub viewport: Viewport,
    pub board: Box<dyn BoardView>,
}

impl Stage {
    pub fn new(game: &GameUi, mut board: Box<dyn BoardView>, session: &Session) -> Self {
        board.show(session, 0);
        Stage { viewport: Viewport::new(board.element(), &fill(text::board_of(), &[game.name()])), board }
    }

    pub fn fit(&mut self, session: &Session) {
        let (width, height) = self.viewport.room();
        self.board.fit(session, width, height);
        self.viewport.painted(self.board.layout(session), self.board.can_zoom());
    }

    /// Shows the session after `played` steps forward, or with 0 after a jump. Gives words for a screen reader.
    pub fn show(&mut self, session: &Session, played: usize) -> String {
        screen::request_frame();
        self.viewport.reveal(self.board.layout(session), self.board.anchor(session));
        self.board.show(session, played)
    }

    /// The cell at a point of the window.
    pub fn cell_at(&self, session: &Session, at: (f64, f64)) -> Option<Cell> {
        self.viewport.cell_at(self.board.layout(session), at)
    }
}

/// How many steps a direction key goes through a game.
pub fn stride(direction: Direction) -> isize {
    match direction {
        Direction::Up => 10,
        Direction::Down => -10,
        Direction::Left => -1,
        Direction::Right => 1,
    }
}
