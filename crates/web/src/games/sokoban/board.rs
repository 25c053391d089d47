//! The warehouse in play. Its scene trails the real position by an animation.

use super::scene::{self, Mark, Scene};
use super::{TURN_WIDE_LEVELS, art, game, text};
use crate::browser::element::El;
use crate::browser::time;
use crate::language::fill;
use crate::play::BoardView;
use crate::ui::layout::Layout;
use crate::ui::{appearance, screen};
use gezi_rules::{Action, Cell, Direction, Effect, Session, Step};

const STEP_MS: f64 = 95.0;
/// A walk of many steps speeds up, so as to take no longer than this.
const WALK_MS: f64 = 600.0;
/// A level with more columns turns on a tall screen, if that makes its cells larger by this factor.
const MAX_UPRIGHT_COLUMNS: f64 = 14.0;
const WORTH_TURNING: f64 = 1.05;

/// The keeper in one frame.
pub struct Figure<'a> {
    /// The cells of the step under way, which are three for a push. At rest, the keeper's alone.
    pub span: &'a [Cell],
    /// How much of that step is done, from 0 to 1.
    pub progress: f64,
    pub at: (f64, f64),
    /// On the screen.
    pub facing: Direction,
}

pub enum Happening {
    Walked,
    /// With the cell that the crate has reached.
    Pushed(Cell),
    Blocked,
    /// Another position has taken the place of the one that was shown.
    Jumped,
}

/// Brings the board to life. It comes with a later part, and the board does without it until then.
pub trait Actor {
    fn react(&mut self, scene: &Scene, happening: Happening);
    /// Paints the keeper and whatever else moves, and says whether another frame is needed.
    fn paint(&mut self, scene: &mut Scene, figure: &Figure, now: f64) -> bool;
}

pub struct Warehouse {
    pub scene: Scene,
    pub actor: Option<Box<dyn Actor>>,
    keeper: Cell,
    facing: Direction,
    /// The steps from the scene to the position, last first.
    walk: Vec<Step>,
    step_ms: f64,
    step_start: Option<f64>,
}

impl Warehouse {
    pub fn new() -> Self {
        Warehouse {
            scene: Scene::new(),
            actor: None,
            keeper: Cell(0),
            facing: Direction::Down,
            walk: Vec::new(),
            step_ms: 0.0,
            step_start: None,
        }
    }

    pub fn mark(&mut self, marks: &[(Cell, Mark)]) {
        self.scene.mark(marks);
        screen::request_frame();
    }

    /// The keeper tried to step where there is no way.
    pub fn bump(&mut self, direction: Direction) {
        self.finish_walk();
        self.facing = direction;
        self.tell(Happening::Blocked);
    }

    fn tell(&mut self, happening: Happening) {
        if let Some(actor) = &mut self.actor {
            actor.react(&self.scene, happening);
        }
    }

    fn finish_walk(&mut self) {
        while !self.walk.is_empty() {
            self.finish_step();
        }
    }

    /// The cells that a step passes through: the keeper's, the one ahead, and for a push the next.
    fn span(&self, step: Step) -> Vec<Cell> {
        let cells =
            std::iter::successors(Some(self.keeper), |&cell| self.scene.layout.grid.step(cell, direction(step)));
        cells.take(if step.effect == Effect::Pushed { 3 } else { 2 }).collect()
    }

    fn finish_step(&mut self) {
        let Some(step) = self.walk.pop() else { return };
        let span = self.span(step);
        for (index, &cell) in span.iter().enumerate() {
            let mut square = self.scene.square(cell);
            square.has_box = index == 2;
            self.scene.set(cell, square);
            self.scene.touch(cell);
        }
        (self.keeper, self.facing) = (span[1], direction(step));
        self.tell(span.get(2).map_or(Happening::Walked, |&cell| Happening::Pushed(cell)));
    }

    /// Paints what is stale, then the step under way at `progress` from 0 to 1. Says whether the actor goes on.
    fn paint(&mut self, progress: f64, now: f64) -> bool {
        self.scene.paint_stale();
        let step = self.walk.last().copied();
        let span = step.map_or(vec![self.keeper], |step| self.span(step));
        span.iter().for_each(|&cell| self.scene.paint_cell(cell, false));
        let facing = self.scene.layout.on_screen(step.map_or(self.facing, direction));
        let (down, right) = facing.offset();
        let shifted = |cell| {
            let ((x, y), share) = (self.scene.position(cell), if step.is_some() { progress } else { 0.0 });
            (x + right as f64 * share, y + down as f64 * share)
        };
        if let [_, from, _] = span[..] {
            self.scene.paint_piece(art::CRATE, shifted(from));
        }
        let at = shifted(self.keeper);
        match &mut self.actor {
            Some(actor) => actor.paint(&mut self.scene, &Figure { span: &span, progress, at, facing }, now),
            None => {
                self.scene.paint_keeper(at, facing);
                false
            }
        }
    }

    fn narrate(&self, session: &Session, step: Option<Step>) -> String {
        let board = game(session).board();
        let at = |cell| self.scene.layout.located(&self.describe(session, cell), cell);
        match step
            .filter(|step| step.effect == Effect::Pushed)
            .and_then(|step| board.grid().step(board.player(), direction(step)))
        {
            Some(pushed) => {
                fill(text::pushed(), &[&at(pushed), &board.boxes_home().to_string(), &board.box_count().to_string()])
            }
            None => at(board.player()),
        }
    }
}

fn direction(step: Step) -> Direction {
    if let Action::Go(direction) = step.action { direction } else { Direction::Down }
}

impl BoardView for Warehouse {
    fn element(&self) -> &El {
        &self.scene.canvas.element
    }

    fn layout(&self, _session: &Session) -> Layout {
        self.scene.layout
    }

    fn fit(&mut self, session: &Session, width: f64, height: f64) {
        let grid = self.scene.layout.grid;
        let (cols, rows) = (grid.cols() as f64, grid.rows() as f64);
        let gains = (width / rows).min(height / cols) > (width / cols).min(height / rows) * WORTH_TURNING;
        self.scene.layout.turned = gains && cols > rows.max(MAX_UPRIGHT_COLUMNS) && TURN_WIDE_LEVELS.is_on();
        if session.cursor() == 0 {
            self.facing = self.scene.layout.on_board(Direction::Down);
        }
        self.scene.fit(width, height);
        self.paint(0.0, time::now());
    }

    fn show(&mut self, session: &Session, played: usize) -> String {
        let (board, done) = (game(session).board(), &session.steps()[..session.cursor()]);
        self.finish_walk();
        self.step_start = None;
        if played > 0 && appearance::motion() > 0.0 {
            self.walk = done.iter().rev().take(played).copied().collect();
            self.step_ms = STEP_MS.min(WALK_MS / played as f64) * appearance::motion();
        } else {
            self.scene.update(board.grid(), &|cell| board.square(cell));
            self.facing = done.last().copied().map_or(self.scene.layout.on_board(Direction::Down), direction);
            self.scene.touch(std::mem::replace(&mut self.keeper, board.player()));
            self.tell(Happening::Jumped);
        }
        self.narrate(session, done.last().copied().filter(|_| played > 0))
    }

    fn frame(&mut self, _session: &Session, now: f64) -> bool {
        // Starting a little way in shows the move in its very first frame.
        let mut start = *self.step_start.get_or_insert(now - self.step_ms * 0.2);
        while !self.walk.is_empty() && now - start >= self.step_ms {
            self.finish_step();
            start += self.step_ms;
        }
        self.step_start = Some(start);
        self.paint((now - start) / self.step_ms, now) || !self.walk.is_empty()
    }

    fn describe(&self, session: &Session, cell: Cell) -> String {
        let board = game(session).board();
        scene::describe(board.square(cell), cell == board.player()).into()
    }

    fn anchor(&self, session: &Session) -> Cell {
        game(session).board().player()
    }

    fn can_zoom(&self) -> bool {
        true
    }

    fn step_ms(&self, _session: &Session) -> f64 {
        140.0
    }
}
