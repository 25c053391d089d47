//! Snake's board. It paints still pictures until it has an animator, which a screen that only shows a position never needs.

use super::painter::Painter;
use super::{animation, game, text};
use crate::browser::element::El;
use crate::browser::{spawn, time};
use crate::play::BoardView;
use crate::ui::layout::Layout;
use gezi_rules::snake::{Content, Snake};
use gezi_rules::{Cell, Session};
use std::cell::OnceCell;
use std::rc::Rc;

/// Its type stays out of the part `board_snake`.
pub trait Animator {
    /// As [`BoardView::show`].
    fn show(&self, painter: &Painter, session: &Session, played: usize);
    /// Paints what has changed or, if asked, everything. Says whether another frame is needed.
    fn frame(&self, painter: &Painter, snake: &Snake, now: f64, everything: bool) -> bool;
}

pub struct Field {
    painter: Painter,
    animator: Rc<OnceCell<Box<dyn Animator>>>,
    has_animator_coming: bool,
    /// The canvas does not show the position.
    is_stale: bool,
}

impl Field {
    pub fn still() -> Self {
        Field { painter: Painter::new(), animator: Rc::default(), has_animator_coming: false, is_stale: true }
    }

    pub fn animated() -> Self {
        Field { animator: Rc::new(animation::animator().into()), ..Field::still() }
    }
}

impl BoardView for Field {
    fn element(&self) -> &El {
        &self.painter.canvas.element
    }

    fn layout(&self, session: &Session) -> Layout {
        Layout::upright(game(session).setup().grid)
    }

    fn fit(&mut self, session: &Session, width: f64, height: f64) {
        self.painter.fit(game(session), width, height);
        self.is_stale = true;
        self.frame(session, time::now());
    }

    fn show(&mut self, session: &Session, played: usize) -> String {
        if let Some(animator) = self.animator.get() {
            animator.show(&self.painter, session, played);
            return String::new();
        }
        self.is_stale = true;
        // A replay has begun to move.
        if played > 0 && !std::mem::replace(&mut self.has_animator_coming, true) {
            let place = self.animator.clone();
            spawn(async move { _ = lazy!(game_snake, animation::animator).await.map(|animator| place.set(animator)) });
        }
        String::new()
    }

    fn frame(&mut self, session: &Session, now: f64) -> bool {
        let is_stale = std::mem::take(&mut self.is_stale);
        match self.animator.get() {
            Some(animator) => return animator.frame(&self.painter, game(session), now, is_stale),
            None if is_stale => self.painter.still_picture(game(session)),
            None => {}
        }
        false
    }

    fn describe(&self, session: &Session, cell: Cell) -> String {
        match game(session).content(cell) {
            Content::Body => text::body(),
            Content::Fruit => text::fruit(),
            Content::Stone => text::stone(),
            Content::Obstacle => crate::text::wall(),
            _ => crate::text::empty(),
        }
        .into()
    }

    fn anchor(&self, session: &Session) -> Cell {
        game(session).body().next().unwrap_or(Cell(0))
    }

    fn step_ms(&self, session: &Session) -> f64 {
        game(session).tick_ms().into()
    }
}
