//! The field and the snake. A frame repaints only around the head and the tail, so a long snake
//! costs no more than a short one.

use super::{art, game, text};
use crate::browser::canvas::{Canvas, theme_colour};
use crate::browser::element::El;
use crate::browser::time;
use crate::play::BoardView;
use crate::ui::appearance;
use crate::ui::layout::Layout;
use gezi_rules::snake::{Content, Snake};
use gezi_rules::{Cell, Direction, Effect, Game, Grid, Session, Status};

const MAX_CELL_PX: f64 = 64.0;
/// How far from the head or the tail a frame can differ from the one before, in cells.
const REACH: isize = 3;

pub struct Field {
    canvas: Canvas,
    grass: [String; 2],
    tail: Cell,
    glide: Option<Glide>,
    /// More has changed than the two ends.
    stale: bool,
}

/// The way from the position before the last tick to the present one.
#[derive(Clone, Copy)]
struct Glide {
    /// A glide starts with the first frame that shows it.
    start: Option<f64>,
    ms: f64,
    /// The cell that the tail is leaving, unless the snake grew.
    leaving: Option<Cell>,
}

/// A block of cells, the right and bottom ones excluded.
#[derive(Clone, Copy)]
struct Area {
    left: isize,
    top: isize,
    right: isize,
    bottom: isize,
}

impl Field {
    pub fn new() -> Self {
        let canvas = Canvas::new();
        canvas.element.set("class", "field");
        Field { canvas, grass: Default::default(), tail: Cell(0), glide: None, stale: true }
    }

    /// Paints around a cell and, with wrap, around its images beyond the edges.
    fn paint_around(&self, snake: &Snake, cell: Cell, progress: f64) {
        let grid = snake.setup().grid;
        let (x, y) = position(grid, cell);
        let shifts: &[isize] = if snake.setup().wrap { &[0, -1, 1] } else { &[0] };
        for y in shifts.iter().map(|shift| y + shift * grid.rows() as isize) {
            for x in shifts.iter().map(|shift| x + shift * grid.cols() as isize) {
                self.paint(
                    snake,
                    Area { left: x - REACH, top: y - REACH, right: x + REACH + 1, bottom: y + REACH + 1 },
                    progress,
                );
            }
        }
    }

    fn paint(&self, snake: &Snake, area: Area, progress: f64) {
        let (canvas, grid) = (&self.canvas, snake.setup().grid);
        let (left, top) = (area.left.max(0), area.top.max(0));
        let (right, bottom) = (area.right.min(grid.cols() as isize), area.bottom.min(grid.rows() as isize));
        if left >= right || top >= bottom {
            return;
        }
        canvas.save();
        canvas.begin_path();
        canvas.rect(left as f64, top as f64, (right - left) as f64, (bottom - top) as f64);
        canvas.clip();
        canvas.rectangle(&self.grass[0], 0.0, 0.0, grid.cols() as f64, grid.rows() as f64);
        let cells = (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y)));
        canvas.set_fill_style_str(&self.grass[1]);
        cells
            .clone()
            .filter(|(x, y)| (x + y) % 2 == 1)
            .for_each(|(x, y)| canvas.fill_rect(x as f64, y as f64, 1.0, 1.0));
        for (x, y) in cells {
            match grid.cell(y as usize, x as usize).map(|cell| snake.content(cell)) {
                Some(Content::Fruit) => canvas.draw(art::FRUIT, x as f64, y as f64),
                Some(Content::Obstacle) => canvas.draw(art::STONE, x as f64, y as f64),
                _ => {}
            }
        }
        self.paint_snake(snake, area, progress);
        canvas.restore();
    }

    fn paint_snake(&self, snake: &Snake, area: Area, progress: f64) {
        let (canvas, grid) = (&self.canvas, snake.setup().grid);
        let leaving = self.glide.and_then(|glide| glide.leaving).filter(|_| progress < 1.0);
        let last = snake.body().len() - 2 + usize::from(leaving.is_some());
        let (mut heads, mut spots) = (Vec::new(), Vec::new());
        canvas.begin_path();
        for (index, (ahead, behind)) in snake.body().zip(snake.body().skip(1).chain(leaving)).enumerate() {
            let (front, back) = (position(grid, ahead), position(grid, behind));
            if !area.is_near(front) && !area.is_near(back) {
                continue;
            }
            let (down, right) = snake.setup().direction(behind, ahead).unwrap_or(Direction::Right).offset();
            let from = if index == last && leaving.is_some() { progress } else { 0.0 };
            let to = if index == 0 { progress } else { 1.0 };
            // A link across an edge shows on both sides.
            let entering = Some((front.0 - right, front.1 - down)).filter(|&origin| origin != back);
            for (x, y) in entering.into_iter().chain([back]) {
                let along = |share: f64| (x as f64 + 0.5 + right as f64 * share, y as f64 + 0.5 + down as f64 * share);
                let (start, end) = (along(from), along(to));
                canvas.move_to(start.0, start.1);
                canvas.line_to(end.0 + 0.001, end.1);
                if index == 0 {
                    heads.push(end);
                } else if from < 0.5 {
                    spots.push(along(0.5));
                }
            }
        }
        canvas.outline(art::EDGE, 0.78);
        canvas.outline(art::SKIN, 0.66);
        canvas.begin_path();
        for (x, y) in spots {
            canvas.move_to(x, y);
            canvas.line_to(x + 0.001, y);
        }
        canvas.outline(art::SPOT, 0.2);
        heads.into_iter().for_each(|(x, y)| self.paint_head(snake, x - 0.5, y - 0.5));
    }

    fn paint_head(&self, snake: &Snake, x: f64, y: f64) {
        let (down, right) = snake.heading().offset();
        let crashed = snake.status() == Status::Over;
        let next = |cell| snake.setup().step(cell, snake.heading());
        let ahead = std::iter::successors(snake.body().next(), |&cell| next(cell));
        let hungry = ahead.take(3).any(|cell| snake.content(cell) == Content::Fruit);
        let tongue = if hungry || crashed { art::TONGUE } else { &[] };
        for part in [tongue, art::HEAD, if crashed { art::DAZED_EYES } else { art::EYES }] {
            self.canvas.draw_along(part, x, y, (right as f64, down as f64), false);
        }
    }
}

impl Area {
    /// Whether what is drawn for a cell can reach into the area.
    fn is_near(self, (x, y): (isize, isize)) -> bool {
        (self.left - 1..=self.right).contains(&x) && (self.top - 1..=self.bottom).contains(&y)
    }
}

fn position(grid: Grid, cell: Cell) -> (isize, isize) {
    let (row, col) = grid.locate(cell);
    (col as isize, row as isize)
}

impl BoardView for Field {
    fn element(&self) -> &El {
        &self.canvas.element
    }

    fn layout(&self, session: &Session) -> Layout {
        Layout::upright(game(session).setup().grid)
    }

    fn fit(&mut self, session: &Session, width: f64, height: f64) {
        let grid = game(session).setup().grid;
        self.canvas.resize(
            grid.cols(),
            grid.rows(),
            (width / grid.cols() as f64).min(height / grid.rows() as f64).min(MAX_CELL_PX),
        );
        self.canvas.element.flag("data-wrap", game(session).setup().wrap);
        self.grass = ["--grass", "--grass-dark"].map(theme_colour);
        self.stale = true;
        self.frame(session, time::now());
    }

    fn show(&mut self, session: &Session, played: usize) -> String {
        let snake = game(session);
        let effect = (played == 1).then(|| session.steps()[session.cursor() - 1].effect);
        let left = std::mem::replace(&mut self.tail, snake.body().next_back().unwrap_or(Cell(0)));
        // Two ticks within one frame would leave a trail.
        self.stale |= effect != Some(Effect::Moved) || self.glide.is_some_and(|glide| glide.start.is_none());
        let ms = if appearance::motion() > 0.0 { snake.tick_ms().into() } else { 0.0 };
        self.glide = match effect {
            Some(Effect::Moved) => Some(Glide { start: None, ms, leaving: Some(left) }),
            Some(Effect::Scored) => Some(Glide { start: None, ms, leaving: None }),
            _ => None,
        };
        String::new()
    }

    fn frame(&mut self, session: &Session, now: f64) -> bool {
        let snake = game(session);
        let progress = self
            .glide
            .as_mut()
            .filter(|glide| glide.ms > 0.0)
            .map_or(1.0, |glide| ((now - *glide.start.get_or_insert(now)) / glide.ms).min(1.0));
        if std::mem::take(&mut self.stale) {
            self.paint(snake, Area { left: 0, top: 0, right: 64, bottom: 64 }, progress);
        } else if self.glide.is_some() {
            snake.body().take(1).chain([self.tail]).for_each(|end| self.paint_around(snake, end, progress));
        }
        if progress >= 1.0 {
            self.glide = None;
        }
        self.glide.is_some()
    }

    fn describe(&self, session: &Session, cell: Cell) -> String {
        match game(session).content(cell) {
            Content::Body => text::body(),
            Content::Fruit => text::fruit(),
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
