//! Paints the field and what lies on it.

use super::art;
use super::shape::{Area, Ends, Link, Point};
use crate::browser::canvas::{Canvas, Layer, theme_colour};
use gezi_rules::snake::{Content, Snake};
use gezi_rules::{Cell, Game, Status};

const MAX_CELL_PX: f64 = 64.0;
/// In smaller cells a wall is a plain block, in device pixels.
const DETAIL_PX: f64 = 14.0;
/// How far a pupil moves from the middle of its eye.
const GLANCE: f64 = 0.085;

pub struct Painter {
    pub canvas: Canvas,
    grass: [String; 2],
}

impl Painter {
    pub fn new() -> Self {
        let canvas = Canvas::new();
        canvas.element.set("class", "field");
        Painter { canvas, grass: Default::default() }
    }

    /// Clears the canvas, and gives it the largest size that fits.
    pub fn fit(&mut self, snake: &Snake, width: f64, height: f64) {
        let (cols, rows) = (snake.setup().grid.cols(), snake.setup().grid.rows());
        self.canvas.resize(cols, rows, (width / cols as f64).min(height / rows as f64).min(MAX_CELL_PX));
        self.canvas.element.flag("data-wrap", snake.setup().wrap);
        self.grass = ["--grass", "--grass-dark"].map(theme_colour);
    }

    pub fn still_picture(&self, snake: &Snake) {
        self.ground(snake, Area::ALL, &|_| 1.0);
        self.body(snake, Area::ALL, Ends::AT_REST);
        if let Some(Link { front, .. }) = Link::of(snake, 0, Ends::AT_REST) {
            let facing = Point::step(snake.heading());
            self.draw(art::HEAD, front, facing);
            self.eyes(snake, front, facing, facing);
        }
    }

    /// The length of `along` is the picture's size.
    pub fn draw(&self, picture: &[Layer], at: Point, along: Point) {
        self.canvas.draw_along(picture, at.0, at.1, (along.0, along.1), false);
    }

    /// Adds a line between the middles of two cells to the current path.
    pub fn line(&self, start: Point, end: Point) {
        self.canvas.move_to(start.0 + 0.5, start.1 + 0.5);
        self.canvas.line_to(end.0 + 0.501, end.1 + 0.5);
    }

    /// The grass, with its fruits, stones and walls at the sizes given.
    pub fn ground(&self, snake: &Snake, area: Area, size: &dyn Fn(Cell) -> f64) {
        let (canvas, grid, mut things) = (&self.canvas, snake.setup().grid, Vec::new());
        canvas.rectangle(&self.grass[0], 0.0, 0.0, 64.0, 64.0);
        canvas.set_fill_style_str(&self.grass[1]);
        let Area(Point(left, top), Point(right, bottom)) = area;
        for row in (top - 1.0) as usize..(bottom + 2.0) as usize {
            for col in (left - 1.0) as usize..(right + 2.0) as usize {
                let Some(cell) = grid.cell(row, col) else { break };
                let (x, y) = (col as f64, row as f64);
                let is_inside = x >= left && x <= right && y >= top && y <= bottom;
                if is_inside && (row + col) % 2 == 1 {
                    canvas.fill_rect(x, y, 1.0, 1.0);
                }
                // A fruit or a stone may reach in from the next cell, but a wall never does.
                match snake.content(cell) {
                    Content::Fruit | Content::Stone => things.push(cell),
                    Content::Obstacle if is_inside => things.push(cell),
                    _ => {}
                }
            }
        }
        for cell in things {
            let (at, size) = (Point::of(snake, cell), Point::RIGHT * size(cell));
            match snake.content(cell) {
                Content::Stone => self.draw(art::STONE, at, size),
                Content::Obstacle if canvas.scale < DETAIL_PX => canvas.rectangle(art::WALL[0].0, at.0, at.1, 1.0, 1.0),
                Content::Obstacle => self.draw(art::WALL, at, size),
                _ if snake.exit(cell) == cell && !snake.setup().flip => self.draw(art::FRUIT, at, size),
                _ => {
                    self.draw(if snake.exit(cell) == cell { art::ARROWS } else { art::PORTAL }, at, size);
                    self.draw(art::FRUIT, at, size * 0.74);
                }
            }
        }
    }

    /// All of the snake but its head.
    pub fn body(&self, snake: &Snake, area: Area, ends: Ends) {
        let (canvas, last, mut links) = (&self.canvas, ends.last(snake), Vec::new());
        canvas.begin_path();
        for index in 0..last + 1 {
            let Some(link) = Link::of(snake, index, ends) else { break };
            if area.is_near(link.front) || area.is_near(link.back) {
                let (from, to) =
                    (if index == last { ends.tail } else { 0.0 }, if index == 0 { ends.head } else { 1.0 });
                link.stretch(from, to, &mut |start, end| self.line(start, end));
                links.push((link, from < 0.5 && to > 0.5 && !link.is_portal));
            }
        }
        canvas.outline(art::EDGE, 0.78);
        canvas.outline(art::SKIN, 0.66);
        canvas.begin_path();
        for &(link, has_spot) in &links {
            if has_spot {
                link.at(0.5, &mut |at| self.line(at, at));
            }
        }
        canvas.outline(art::SPOT, 0.2);
        for &(Link { back, front, way, is_portal }, _) in &links {
            if is_portal {
                self.draw(art::GATE, back + way * 0.5, way);
                self.draw(art::GATE, front - way * 0.5, way);
            }
        }
        if let Some(link) = Link::of(snake, last, ends).filter(|_| snake.setup().flip) {
            link.at(ends.tail, &mut |at| self.draw(art::SLEEPER, at, link.way * -1.0));
        }
    }

    pub fn eyes(&self, snake: &Snake, at: Point, facing: Point, gaze: Point) {
        self.draw(art::EYES, at, facing);
        if snake.status() == Status::Over {
            self.draw(art::DAZED_PUPILS, at, facing);
        } else {
            self.draw(art::PUPILS, at + gaze * GLANCE, facing);
        }
    }
}
