//! The autopilot's route, as the worker plans it. It is fetched on first use.

use super::controls::SnakeControls;
use crate::play::coaching::{Engine, Overlay};
use crate::play::{self, PlayArea};
use gezi_protocol::worker::Route;
use gezi_rules::snake::Snake;
use gezi_rules::{Action, Cell, Direction};
use std::collections::VecDeque;

/// The pilot of the game on the play screen. Its type stays out of the core.
pub trait Pilot {
    /// Keeps the route up with the game, and draws it if asked. Gives its next tick, unless that is not known yet.
    fn follow(&mut self, area: &mut PlayArea, shows_path: bool) -> Result<Option<Direction>, Failed>;
    fn hide_path(&mut self);
}

/// The player has been told why.
pub struct Failed;

#[derive(Default)]
struct Navigator {
    engine: Engine<Route>,
    /// The ticks from the position at `cursor` on.
    route: VecDeque<Direction>,
    cursor: usize,
    /// The engine is at work on the position at `cursor`.
    waiting: bool,
    overlay: Option<Overlay>,
}

pub fn summon() {
    crate::browser::spawn(async {
        let pilot = lazy!(coach, new_pilot).await;
        play::with_controls(|controls: &mut SnakeControls, _| controls.welcome(pilot));
    });
}

fn new_pilot() -> Box<dyn Pilot> {
    Box::new(Navigator::default())
}

impl Navigator {
    /// Drops what has been played from the route, or all of it if the snake went another way.
    fn catch_up(&mut self, area: &PlayArea) {
        for step in &area.session().steps()[self.cursor..] {
            if self.route.pop_front().map(Action::Go) != Some(step.action) {
                self.route.clear();
            }
        }
        self.cursor = area.session().cursor();
    }
}

impl Pilot for Navigator {
    fn follow(&mut self, area: &mut PlayArea, shows_path: bool) -> Result<Option<Direction>, Failed> {
        let mut changed = self.cursor != area.session().cursor();
        if let Some(route) = self.engine.answer() {
            self.waiting = false;
            (self.route, changed) = (route.ok_or(Failed)?.0.into(), true);
        }
        if !self.waiting {
            self.catch_up(area);
            if self.route.is_empty() {
                self.engine.ask(&Route::new(area.game()), |()| {});
                self.waiting = true;
            } else {
                area.assist();
            }
        }
        if shows_path && (changed || self.overlay.is_none()) {
            let overlay = self.overlay.get_or_insert_with(|| Overlay::on(&area.stage));
            overlay.0.set_inner_html(&drawing(area.game(), &self.route));
        }
        Ok(self.route.front().copied())
    }

    fn hide_path(&mut self) {
        self.overlay = None;
    }
}

/// SVG markup, in half cells. A tick is drawn as two halves, so that one across an edge shows on both sides.
fn drawing(snake: &Snake, route: &VecDeque<Direction>) -> String {
    let (setup, mut path) = (snake.setup(), String::new());
    let mut add_half = |cell: Cell, way: Direction| {
        let ((row, col), (down, right)) = (setup.grid.locate(cell), way.offset());
        path += &format!("M{} {}l{right} {down}", col * 2 + 1, row * 2 + 1);
    };
    let mut at = snake.body().next().unwrap_or(Cell(0));
    for (index, &way) in route.iter().enumerate() {
        let Some(next) = setup.step(at, way) else { break };
        if index > 0 {
            add_half(at, way);
        }
        add_half(next, way.opposite());
        at = next;
    }
    format!(
        "<svg class='path' viewBox='0 0 {} {}'><path d='{path}'/></svg>",
        setup.grid.cols() * 2,
        setup.grid.rows() * 2
    )
}
