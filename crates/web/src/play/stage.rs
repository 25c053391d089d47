//! A game's board in the room that the layout leaves for it.

use crate::browser::element::{El, el};
use crate::games::{BoardView, GameUi};
use crate::language::fill;
use crate::{app, text};
use gezi_rules::{Cell, Session};

pub struct Stage {
    pub element: El,
    pub board: Box<dyn BoardView>,
    /// Holds the board, and takes the focus.
    frame: El,
    cursor: El,
}

impl Stage {
    pub fn new(game: &dyn GameUi, session: &Session) -> Self {
        let mut board = game.board();
        board.show(session, 0);
        let cursor = el("div.cursor").attr("hidden", "");
        let frame = el("div.board")
            .attr("data-testid", "board")
            .attr("data-autofocus", "")
            .attr("tabindex", "0")
            // So that a screen reader hands the arrow keys to the game.
            .attr("role", "application")
            .attr("aria-label", &fill(text::board_of(), &[game.name()]))
            .attr("aria-describedby", "hint")
            .child(&board.element().clone().attr("aria-hidden", "true"))
            .child(&cursor);
        Stage { element: el("div.stage").child(&frame), board, frame, cursor }
    }

    pub fn fit(&mut self, session: &Session) {
        let room = self.element.get_bounding_client_rect();
        self.board.fit(session, room.width(), room.height());
    }

    /// Shows the session after `played` steps forward, or with 0 after a jump. Gives words for a screen reader.
    pub fn show(&mut self, session: &Session, played: usize) -> String {
        app::request_frame();
        self.board.show(session, played)
    }

    /// The cell at a point in the viewport.
    pub fn cell_at(&self, session: &Session, (x, y): (f64, f64)) -> Option<Cell> {
        let area = self.board.element().get_bounding_client_rect();
        let (x, y) = ((x - area.left()) / area.width(), (y - area.top()) / area.height());
        let grid = self.board.grid(session);
        (x >= 0.0 && y >= 0.0)
            .then(|| grid.cell((y * grid.rows() as f64) as usize, (x * grid.cols() as f64) as usize))?
    }

    /// Rings a cell.
    pub fn point_at(&self, session: &Session, cell: Option<Cell>) {
        self.cursor.flag("hidden", cell.is_none());
        let Some(cell) = cell else { return };
        let grid = self.board.grid(session);
        let (row, col) = grid.locate(cell);
        for (name, value) in [("--x", col), ("--y", row), ("--cols", grid.cols()), ("--rows", grid.rows())] {
            self.cursor.style_number(name, value as f64);
        }
        self.frame.take_focus();
    }
}
