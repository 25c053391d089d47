//! The boards of those in front, as they play.

use super::places::{name_tag, put_name};
use super::{put_text, text};
use crate::browser::element::{El, el};
use crate::games::onlooker::{self, Onlooker};
use gezi_client::room::RoomView;
use gezi_rules::Record;

pub const SHOWN: usize = 3;

pub struct Leaders {
    pub element: El,
    windows: Vec<Window>,
}

struct Window {
    element: El,
    rank: El,
    name: El,
    frame: El,
    board: Box<dyn Onlooker>,
    /// Whose game it shows, and its result.
    shown: Option<(String, String)>,
    painted_size: (f64, f64),
}

impl Leaders {
    pub fn new() -> Leaders {
        Leaders {
            element: el("div.leaders").attr("role", "group").attr("aria-label", text::leaders()),
            windows: Vec::new(),
        }
    }

    /// Makes ready for a round, which without an `opening` has no boards to show.
    pub fn start(&mut self, opening: Option<Record>) {
        self.element.clear();
        self.windows = (0..SHOWN).filter_map(|_| onlooker::of(opening.as_ref()?)).map(Window::new).collect();
        self.windows.iter().for_each(|window| self.element.add(&window.element));
        self.element.flag("hidden", self.windows.is_empty());
    }

    pub fn show(&mut self, room: &RoomView) {
        // At the bell, and between two streams, no boards come. The last ones stay.
        let last: Vec<_> = self.windows.iter().filter_map(|window| window.shown.clone()).collect();
        let boards = if room.boards.is_empty() { &last } else { &room.boards };
        let mut leaders =
            room.standings.iter().filter_map(|it| Some((it, boards.iter().find(|(id, _)| *id == it.id)?)));
        for window in &mut self.windows {
            let leader = leaders.next();
            window.element.flag("hidden", leader.is_none());
            if window.shown.as_ref() != leader.map(|(_, board)| board) {
                (window.shown, window.painted_size) = (leader.map(|(_, board)| board.clone()), (0.0, 0.0));
            }
            if let Some((standing, _)) = leader {
                let rank = if standing.score > 0 { standing.rank.to_string() } else { "–".into() };
                window.rank.set("data-rank", &rank);
                put_text(&window.rank, &rank);
                put_name(&window.name, &standing.name);
            }
        }
        self.element
            .set("data-shown", &self.windows.iter().filter(|window| window.shown.is_some()).count().to_string());
        self.windows.iter_mut().for_each(Window::paint_if_stale);
    }

    /// Paints every board afresh, as for another size or theme.
    pub fn paint(&mut self) {
        for window in &mut self.windows {
            window.painted_size = (0.0, 0.0);
            window.paint_if_stale();
        }
    }
}

impl Window {
    fn new(board: Box<dyn Onlooker>) -> Window {
        let (rank, name) = (el("span.medal"), name_tag());
        let frame = el("div.frame").attr("aria-hidden", "true").child(&el("div.picture").child(board.element()));
        let element = el("div.leader").attr("hidden", "").child(&el("p").child(&rank).child(&name)).child(&frame);
        Window { element, rank, name, frame, board, shown: None, painted_size: (0.0, 0.0) }
    }

    fn paint_if_stale(&mut self) {
        let Some((_, result)) = &self.shown else { return };
        let area = self.frame.get_bounding_client_rect();
        let size = (area.width(), area.height());
        if std::mem::replace(&mut self.painted_size, size) != size {
            self.board.show(result, size.0, size.1);
        }
    }
}
