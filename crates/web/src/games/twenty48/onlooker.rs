//! Somebody else's tiles.

use super::board::Tiles;
use crate::browser::element::El;
use crate::games::onlooker::Onlooker;
use crate::play::BoardView;
use gezi_json::{Json, Object};
use gezi_rules::twenty48::KIND;
use gezi_rules::{Record, Session};

struct Watched {
    tiles: Tiles,
    blank: Session,
}

pub fn new(blank: Session) -> Box<dyn Onlooker> {
    Box::new(Watched { tiles: Tiles::new(), blank })
}

fn position(result: &str) -> Option<Session> {
    let setup = Object::new().raw("board", Json::parse(result).ok()?.get("board")?.text()).finish();
    Session::replay(&Record::new(&KIND, &setup, 0).ok()?).ok()
}

impl Onlooker for Watched {
    fn element(&self) -> &El {
        self.tiles.element()
    }

    fn show(&mut self, result: &str, width: f64, height: f64) {
        if let Some(session) = position(result).filter(|it| self.tiles.layout(it) == self.tiles.layout(&self.blank)) {
            self.tiles.show(&session, 0);
            self.tiles.fit(&session, width, height);
        }
    }
}
