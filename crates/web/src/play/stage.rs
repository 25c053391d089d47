//! A game's board in its viewport.

use crate::games::{BoardView, GameUi};
use crate::language::fill;
use crate::ui::viewport::Viewport;
use crate::{app, text};
use gezi_rules::{Cell, Session};

pub struct Stage {
    pub viewport: Viewport,
    pub board: Box<dyn BoardView>,
}

impl Stage {
    pub fn new(game: &dyn GameUi, session: &Session) -> Self {
        let mut board = game.board();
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
        app::request_frame();
        self.viewport.reveal(self.board.layout(session), self.board.anchor(session));
        self.board.show(session, played)
    }

    /// The cell at a point of the window.
    pub fn cell_at(&self, session: &Session, at: (f64, f64)) -> Option<Cell> {
        self.viewport.cell_at(self.board.layout(session), at)
    }
}
