//! Somebody else's snake.

use super::game;
use super::painter::Painter;
use crate::browser::element::El;
use crate::games::onlooker::Onlooker;
use gezi_rules::Session;

struct Watched {
    painter: Painter,
    blank: Session,
}

pub fn new(blank: Session) -> Box<dyn Onlooker> {
    Box::new(Watched { painter: Painter::new(), blank })
}

impl Onlooker for Watched {
    fn element(&self) -> &El {
        &self.painter.canvas.element
    }

    fn show(&mut self, result: &str, width: f64, height: f64) {
        if let Some(snake) = game(&self.blank).pictured(result) {
            self.painter.fit(&snake, width, height);
            self.painter.still_picture(&snake);
        }
    }
}
