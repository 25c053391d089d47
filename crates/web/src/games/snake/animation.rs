//! Paints a [`Scene`]. A frame repaints only around what stirs, so a long snake costs no more than a short one.

use super::board::Animator;
use super::painter::Painter;
use super::scene::{Event, Face, Scene};
use super::shape::{Area, Ends, Link, Point};
use super::{art, game};
use crate::browser::time;
use crate::ui::appearance;
use gezi_rules::snake::Snake;
use gezi_rules::{Action, Effect, Game, Session, Status};
use std::cell::RefCell;
use std::f64::consts::TAU;

/// Nothing that is drawn for a place reaches beyond so many cells around it.
const REACH: f64 = 2.0;
/// The tongue flicks out once in so many ticks.
const TICKS_A_FLICK: u32 = 14;
const JOLT: &str = r#"{"translate":["0 0","4px -2px","-3px 2px","1px 0","0 0"]}"#;
/// Where crumbs and dust fly.
const SPRAY: [Point; 7] = [
    Point(1.0, 0.2),
    Point(0.4, 0.8),
    Point(-0.4, 1.0),
    Point(-0.8, 0.2),
    Point(-0.8, -0.6),
    Point(0.0, -0.9),
    Point(0.7, -0.7),
];

#[derive(Default)]
struct Animation {
    scene: Scene,
    /// What stirred in the last frame, and has to be painted over.
    stirred: Vec<Point>,
    is_moving: bool,
    has_news: bool,
    has_jumped: bool,
}

pub fn animator() -> Box<dyn Animator> {
    Box::new(RefCell::new(Animation::default()))
}

impl Animator for RefCell<Animation> {
    fn show(&self, painter: &Painter, session: &Session, played: usize) {
        let (mut animation, motion) = (self.borrow_mut(), appearance::motion());
        let step = (played == 1).then(|| session.steps()[session.cursor() - 1]);
        let tick =
            step.and_then(|step| if let Action::Go(way) = step.action { Some((way, step.effect)) } else { None });
        let effect = tick.map(|(_, effect)| effect);
        // Two ticks within one frame would leave a trail, and without motion no event marks where a fruit has grown.
        animation.has_jumped |=
            animation.has_news || tick.is_none() || (motion == 0.0 && effect != Some(Effect::Moved));
        animation.has_news = true;
        animation.scene.show(game(session), tick, time::now(), motion);
        if effect == Some(Effect::Crashed) && motion > 0.0 {
            painter.canvas.element.animate(JOLT, 50.0 * motion, 280.0 * motion);
        }
    }

    fn frame(&self, painter: &Painter, snake: &Snake, now: f64, everything: bool) -> bool {
        let animation = &mut *self.borrow_mut();
        let everything = std::mem::take(&mut animation.has_jumped) || everything;
        if !(std::mem::take(&mut animation.has_news) || animation.is_moving || everything) {
            return false;
        }
        animation.is_moving = animation.scene.advance(now);
        let stirring = animation.scene.stirring(snake);
        let stirred = std::mem::replace(&mut animation.stirred, stirring);
        let frame = Frame { painter, snake, scene: &animation.scene, ends: animation.scene.ends(snake) };
        if everything {
            frame.paint(Area::ALL);
        } else {
            let places = animation.stirred.iter().chain(&stirred);
            Area::covering(places.copied(), REACH).into_iter().for_each(|area| frame.repaint(area));
        }
        animation.is_moving
    }
}

struct Frame<'a> {
    painter: &'a Painter,
    snake: &'a Snake,
    scene: &'a Scene,
    ends: Ends,
}

impl Frame<'_> {
    /// With wrap, it also paints the area's images beyond the edges.
    fn repaint(&self, area: Area) {
        let (setup, canvas) = (self.snake.setup(), &self.painter.canvas);
        let (cols, rows) = (setup.grid.cols() as f64, setup.grid.rows() as f64);
        let shifts: &[f64] = if setup.wrap { &[0.0, -1.0, 1.0] } else { &[0.0] };
        for down in shifts {
            for right in shifts {
                let shift = Point(right * cols, down * rows);
                let (first, last) = (area.0 + shift, area.1 + shift);
                if last.0 >= 0.0 && last.1 >= 0.0 && first.0 < cols && first.1 < rows {
                    canvas.save();
                    canvas.begin_path();
                    canvas.rect(first.0, first.1, last.0 - first.0 + 1.0, last.1 - first.1 + 1.0);
                    canvas.clip();
                    self.paint(Area(first, last));
                    canvas.restore();
                }
            }
        }
    }

    fn paint(&self, area: Area) {
        let Frame { painter, snake, scene, ends } = *self;
        painter.ground(snake, area, &|cell| scene.size(cell));
        self.number_pairs(area);
        let bulges = scene.bulges(snake);
        bulges.iter().for_each(|&(at, width)| self.dot(at, art::EDGE, width));
        painter.body(snake, area, ends);
        for &(at, width) in &bulges {
            self.dot(at, art::SKIN, width - 0.12);
            self.dot(at, art::SPOT, width - 0.7);
        }
        if let Some(link) = Link::of(snake, 0, ends) {
            self.mark_what_was_hit(link.front);
            link.at(ends.head, &mut |at| self.head(at, area));
        }
        let wider = Area(area.0 - Point(2.0, 2.0), area.1 + Point(2.0, 2.0));
        for (event, cell, share) in scene.events().filter(|&(_, cell, _)| wider.is_near(Point::of(snake, cell))) {
            self.flourish(event, Point::of(snake, cell), share);
        }
    }

    fn head(&self, at: Point, area: Area) {
        let Frame { painter, snake, scene, .. } = *self;
        let Face { facing, gaze, mouth } = scene.face(snake, at);
        let (bang, at) = (at + facing * 0.5, at + facing * scene.lunge(snake));
        if !area.is_near(at) && !area.is_near(at + facing) && !area.is_near(at - facing) {
            return;
        }
        if snake.moves() % TICKS_A_FLICK == TICKS_A_FLICK - 1 && mouth == 0.0 && snake.status() == Status::Playing {
            let out = 4.0 * self.ends.head * (1.0 - self.ends.head);
            painter.draw(art::TONGUE, at - facing * (0.3 * (1.0 - out)), facing);
        }
        painter.draw(art::HEAD, at, facing);
        if mouth > 0.2 {
            painter.draw(art::MOUTH, at + facing * (0.26 + 0.1 * mouth), facing * (0.3 + 0.7 * mouth));
        }
        painter.eyes(snake, at - facing * (0.14 * mouth), facing, gaze);
        if snake.status() == Status::Over && scene.bang() > 0.0 {
            painter.draw(art::BANG, bang - facing * 0.1, facing * (0.62 * scene.bang()));
        }
    }

    /// Rings the stone, wall or piece of body, or reddens the stretch of the edge.
    fn mark_what_was_hit(&self, head: Point) {
        let Frame { painter, snake, scene, .. } = *self;
        let (way, size) = (Point::step(snake.heading()), scene.bang());
        if snake.status() != Status::Over || size <= 0.0 {
            return;
        }
        if let Some(cell) = snake.body().next().and_then(|head| snake.setup().step(head, snake.heading())) {
            let at = Point::of(snake, cell);
            painter.canvas.set_global_alpha(0.3);
            self.dot(at, art::ALARM, 1.2 * size);
            painter.canvas.set_global_alpha(1.0);
            self.ring(at, art::ALARM, 0.62 * size, 0.16);
        } else {
            let (edge, along) = (head + way * 0.5, way.turned() * (1.5 * size));
            painter.canvas.begin_path();
            painter.line(edge - along, edge + along);
            painter.canvas.outline(art::ALARM, 0.5);
        }
    }

    /// Where there are several pairs of portals, a number tells which two belong together.
    fn number_pairs(&self, area: Area) {
        let canvas = &self.painter.canvas;
        for (number, pair) in (1_u64..).zip(self.snake.pairs()).filter(|_| self.snake.setup().fruits > 1) {
            for at in pair.map(|cell| Point::of(self.snake, cell)) {
                if pair[0] != pair[1] && area.is_near(at) {
                    canvas.save();
                    // Browsers round very small fonts up.
                    let _ = canvas.transform(0.01, 0.0, 0.0, 0.01, at.0 + 0.5, at.1 + 0.5);
                    canvas.set_font("900 54px sans-serif");
                    canvas.set_text_align("center");
                    canvas.set_fill_style_str("#fff");
                    let _ = canvas.fill_text(&number.to_string(), 0.0, 23.0);
                    canvas.restore();
                }
            }
        }
    }

    fn flourish(&self, event: Event, at: Point, share: f64) {
        let (left, eased) = (1.0 - share, share * (2.0 - share));
        match event {
            Event::Swallow if left > 0.15 => self.painter.draw(art::FRUIT, at, Point::RIGHT * (1.0 - share * share)),
            Event::Crumbs => self.spray(at, art::PULP, 0.5 + 0.9 * eased, 0.26 * left),
            Event::Dust => self.spray(at, art::DUST, 0.6 + 0.6 * eased, 0.34 * left),
            // These close in, to draw the eye to where the head now is.
            Event::Portal => self.ring(at, art::VIOLET, 2.2 - 1.6 * eased, 0.34 * left),
            Event::Flip => self.ring(at, art::BLUE, 2.2 - 1.6 * eased, 0.34 * left),
            _ => {}
        }
    }

    fn spray(&self, at: Point, colour: &str, distance: f64, size: f64) {
        self.painter.canvas.begin_path();
        SPRAY.iter().map(|&way| at + way * distance).for_each(|speck| self.painter.line(speck, speck));
        self.painter.canvas.outline(colour, size);
    }

    fn dot(&self, at: Point, colour: &str, size: f64) {
        self.painter.canvas.begin_path();
        self.painter.line(at, at);
        self.painter.canvas.outline(colour, size);
    }

    fn ring(&self, at: Point, colour: &str, radius: f64, width: f64) {
        self.painter.canvas.begin_path();
        let _ = self.painter.canvas.arc(at.0 + 0.5, at.1 + 0.5, radius, 0.0, TAU);
        self.painter.canvas.outline(colour, width);
    }
}
