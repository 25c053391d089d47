//! The warehouse. It keeps a picture of the position that trails the real one by an animation,
//! and repaints only the cells in which that picture changes.

use super::{art, game, text};
use crate::appearance;
use crate::browser::canvas::{Canvas, theme_colour};
use crate::browser::element::El;
use crate::games::BoardView;
use crate::language::fill;
use gezi_rules::sokoban::{Board, Square};
use gezi_rules::{Action, Cell, Direction, Effect, Grid, Session, Step};

const MAX_CELL_PX: f64 = 96.0;
const STEP_MS: f64 = 95.0;
/// A walk of many steps speeds up, so as to take no longer than this.
const WALK_MS: f64 = 600.0;
/// Smaller cells go without fine detail, in device pixels.
const DETAIL_PX: f64 = 20.0;

pub struct Warehouse {
    canvas: Canvas,
    floor: [String; 2],
    wall: [String; 2],
    /// The picture.
    crates: Vec<bool>,
    keeper: Cell,
    facing: Direction,
    /// The steps from the picture to the position, last first.
    walk: Vec<Step>,
    step_ms: f64,
    step_start: Option<f64>,
    stale: Vec<Cell>,
}

impl Warehouse {
    pub fn new() -> Self {
        let (floor, wall, crates, walk, stale) = Default::default();
        Warehouse {
            canvas: Canvas::new(),
            floor,
            wall,
            crates,
            keeper: Cell(0),
            facing: Direction::Down,
            walk,
            step_ms: 0.0,
            step_start: None,
            stale,
        }
    }

    /// The cells that a step passes through: the keeper's, the one ahead, and for a push the next.
    fn span(&self, grid: Grid, step: Step) -> Vec<Cell> {
        let cells = std::iter::successors(Some(self.keeper), |&cell| grid.step(cell, direction(step)));
        cells.take(if step.effect == Effect::Pushed { 3 } else { 2 }).collect()
    }

    fn finish_step(&mut self, grid: Grid) {
        let Some(step) = self.walk.pop() else { return };
        let span = self.span(grid, step);
        if let [_, from, to] = span[..] {
            self.crates.swap(from.index(), to.index());
        }
        (self.keeper, self.facing) = (span[1], direction(step));
        self.stale.extend(span);
    }

    fn jump_to(&mut self, board: &Board) {
        self.crates.resize(board.grid().area(), false);
        for (cell, shown) in board.grid().cells().zip(&mut self.crates) {
            if std::mem::replace(shown, board.square(cell).has_box) != *shown {
                self.stale.push(cell);
            }
        }
        self.stale.extend([std::mem::replace(&mut self.keeper, board.player()), board.player()]);
    }

    /// Paints a cell without the keeper, and without its crate if that is moving.
    fn paint_cell(&self, board: &Board, cell: Cell, with_crate: bool) {
        let (canvas, square, (x, y)) = (&self.canvas, board.square(cell), position(board.grid(), cell));
        canvas.clear_rect(x, y, 1.0, 1.0);
        if square.wall {
            return self.paint_wall(board, cell);
        }
        if square.inside {
            canvas.rectangle(&self.floor[(x + y) as usize % 2], x, y, 1.0, 1.0);
        }
        if with_crate && self.crates[cell.index()] {
            canvas.draw(if square.goal { art::CRATE_HOME } else { art::CRATE }, x, y);
        } else if square.goal {
            canvas.draw(art::GOAL, x, y);
        }
    }

    /// Walls join into one mass, with a face where no wall is below and round corners outside.
    fn paint_wall(&self, board: &Board, cell: Cell) {
        let (canvas, (x, y)) = (&self.canvas, position(board.grid(), cell));
        let beside = |direction| board.grid().step(cell, direction).map(|next| board.square(next)).unwrap_or_default();
        let [up, down, left, right] = Direction::ALL.map(beside);
        let is_outside = |square: Square| !square.wall && !square.inside;
        let corners = [(up, right, 1.0, 0.0), (down, right, 1.0, 1.0), (down, left, 0.0, 1.0), (up, left, 0.0, 0.0)];
        let mut layers = vec![(&self.wall[0], 1.0)];
        if !down.wall {
            layers = vec![(&self.wall[1], 1.0), (&self.wall[0], 0.82)];
        }
        for (colour, height) in layers {
            canvas.begin_path();
            canvas.move_to(x + 0.5, y);
            for (index, &(a, b, across, below)) in corners.iter().enumerate() {
                let (_, _, next_across, next_below) = corners[(index + 1) % 4];
                let radius = if is_outside(a) && is_outside(b) { 0.24 } else { 0.0 };
                let _ = canvas.arc_to(x + across, y + below * height, x + next_across, y + next_below * height, radius);
            }
            canvas.set_fill_style_str(colour);
            canvas.fill();
        }
        if canvas.scale >= DETAIL_PX {
            canvas.draw(art::MORTAR, x, y);
        }
    }

    /// Paints what is stale, then the step under way at `progress` from 0 to 1.
    fn paint(&mut self, board: &Board, progress: f64) {
        let grid = board.grid();
        for cell in std::mem::take(&mut self.stale) {
            self.paint_cell(board, cell, true);
        }
        let step = self.walk.last().copied();
        let span = step.map_or(vec![self.keeper], |step| self.span(grid, step));
        span.iter().for_each(|&cell| self.paint_cell(board, cell, false));
        let facing = step.map_or(self.facing, direction);
        let (down, right) = facing.offset();
        let shifted = |cell| {
            let ((x, y), share) = (position(grid, cell), if step.is_some() { progress } else { 0.0 });
            (x + right as f64 * share, y + down as f64 * share)
        };
        if let [_, from, _] = span[..] {
            let (x, y) = shifted(from);
            self.canvas.draw(art::CRATE, x, y);
        }
        let (x, y) = shifted(self.keeper);
        match facing {
            Direction::Up => self.canvas.draw(art::KEEPER_BACK, x, y),
            Direction::Down => self.canvas.draw(art::KEEPER_FRONT, x, y),
            _ => self.canvas.draw_along(art::KEEPER_SIDE, x, y, (right as f64, 0.0), right < 0),
        }
    }

    fn narrate(&self, session: &Session, step: Option<Step>) -> String {
        let board = game(session).board();
        let at = |cell| crate::text::located(&self.describe(session, cell), board.grid(), cell);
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

fn position(grid: Grid, cell: Cell) -> (f64, f64) {
    let (row, col) = grid.locate(cell);
    (col as f64, row as f64)
}

impl BoardView for Warehouse {
    fn element(&self) -> &El {
        &self.canvas.element
    }

    fn grid(&self, session: &Session) -> Grid {
        game(session).board().grid()
    }

    fn fit(&mut self, session: &Session, width: f64, height: f64) {
        let grid = self.grid(session);
        self.canvas.resize(
            grid.cols(),
            grid.rows(),
            (width / grid.cols() as f64).min(height / grid.rows() as f64).min(MAX_CELL_PX),
        );
        self.floor = ["--floor", "--floor-dark"].map(theme_colour);
        self.wall = ["--wall", "--wall-face"].map(theme_colour);
        self.stale = grid.cells().collect();
        self.paint(game(session).board(), 0.0);
    }

    fn show(&mut self, session: &Session, played: usize) -> String {
        let (board, done) = (game(session).board(), &session.steps()[..session.cursor()]);
        while !self.walk.is_empty() {
            self.finish_step(board.grid());
        }
        self.step_start = None;
        if played > 0 && appearance::motion() > 0.0 {
            self.walk = done.iter().rev().take(played).copied().collect();
            self.step_ms = STEP_MS.min(WALK_MS / played as f64) * appearance::motion();
        } else {
            self.facing = done.last().copied().map_or(Direction::Down, direction);
            self.jump_to(board);
        }
        self.narrate(session, done.last().copied().filter(|_| played > 0))
    }

    fn frame(&mut self, session: &Session, now: f64) -> bool {
        // Starting a little way in shows the move in its very first frame.
        let mut start = *self.step_start.get_or_insert(now - self.step_ms * 0.2);
        while !self.walk.is_empty() && now - start >= self.step_ms {
            self.finish_step(self.grid(session));
            start += self.step_ms;
        }
        self.step_start = Some(start);
        self.paint(game(session).board(), (now - start) / self.step_ms);
        !self.walk.is_empty()
    }

    fn describe(&self, session: &Session, cell: Cell) -> String {
        let board = game(session).board();
        match (board.square(cell), cell == board.player()) {
            (Square { wall: true, .. }, _) => crate::text::wall(),
            (Square { goal: true, .. }, true) => text::keeper_on_goal(),
            (_, true) => text::keeper(),
            (Square { has_box: true, goal: true, .. }, _) => text::crate_home(),
            (Square { has_box: true, .. }, _) => text::a_crate(),
            (Square { goal: true, .. }, _) => text::goal(),
            (Square { inside: true, .. }, _) => crate::text::empty(),
            _ => text::outside(),
        }
        .into()
    }

    fn anchor(&self, session: &Session) -> Cell {
        game(session).board().player()
    }

    fn step_ms(&self, _session: &Session) -> f64 {
        140.0
    }
}
