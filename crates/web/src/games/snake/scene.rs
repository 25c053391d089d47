//! What moves on the field after each tick, and how far it has come. Nothing here paints.

use super::shape::{Ends, INTO_GATE, Link, Point};
use gezi_rules::snake::Snake;
use gezi_rules::{Cell, Direction, Effect, Game, Status};

/// A bulge has melted away after so many cells, so a long body costs no more than a short one.
const BULGE_CELLS: f64 = 14.0;
/// The mouth starts to open at this distance from a fruit, and is wide open at half of it.
const APPETITE: f64 = 3.2;

/// Something that takes a while.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The fruit shrinks into the mouth.
    Swallow,
    Crumbs,
    Bulge,
    Sprout,
    Fall,
    Dust,
    Portal,
    Flip,
    Crash,
}

struct Timed {
    event: Event,
    cell: Cell,
    start: f64,
    ms: f64,
}

/// The way from the position before the last tick to the present one.
struct Glide {
    start: f64,
    ms: f64,
    effect: Effect,
    before: Landmarks,
}

/// As much of a position as the animation of the next tick needs.
#[derive(Clone, Copy)]
struct Landmarks {
    head: Cell,
    tail: Cell,
    heading: Direction,
    stones: usize,
}

#[derive(Default)]
pub struct Scene {
    shown: Option<Landmarks>,
    fruits: Vec<Cell>,
    glide: Option<Glide>,
    events: Vec<Timed>,
    now: f64,
}

#[derive(Debug)]
pub struct Face {
    /// Its length is the head's size.
    pub facing: Point,
    pub gaze: Point,
    /// From 0, shut, to 1.
    pub mouth: f64,
}

impl Scene {
    /// Takes in a position, and the tick that led to it unless it was a jump. `motion` stretches the events.
    pub fn show(&mut self, snake: &Snake, tick: Option<(Direction, Effect)>, now: f64, motion: f64) {
        let mut body = snake.body();
        let (Some(head), Some(tail)) = (body.next(), body.next_back()) else { return };
        let before =
            self.shown.replace(Landmarks { head, tail, heading: snake.heading(), stones: snake.stones().len() });
        let tick = tick.zip(before).filter(|_| motion > 0.0);
        let old_fruits = match tick {
            Some(((_, Effect::Moved), _)) => Vec::new(),
            _ => std::mem::replace(&mut self.fruits, snake.fruits().collect()),
        };
        self.now = now;
        let Some(((way, effect), before)) = tick else {
            self.glide = None;
            return self.events.clear();
        };
        let tick_ms = f64::from(snake.tick_ms());
        self.glide = (effect != Effect::Crashed).then_some(Glide { start: now, ms: tick_ms, effect, before });
        if effect == Effect::Scored && snake.setup().flip {
            self.events.retain(|timed| timed.event != Event::Bulge);
        }
        let mut add = |event, cell, delay: f64, ms| self.events.push(Timed { event, cell, start: now + delay, ms });
        if effect == Effect::Crashed {
            add(Event::Crash, head, 0.0, 420.0 * motion);
        }
        let Some(fruit) = snake.setup().step(before.head, way).filter(|_| effect == Effect::Scored) else { return };
        add(Event::Swallow, fruit, 0.0, tick_ms);
        add(Event::Crumbs, fruit, tick_ms * 0.5, 340.0 * motion);
        add(Event::Bulge, fruit, tick_ms * 0.6, BULGE_CELLS * 55.0 * motion);
        let exit = if snake.setup().flip { tail } else { head };
        if exit != fruit {
            add(Event::Portal, exit, 0.0, 450.0 * motion);
        }
        if snake.setup().flip {
            add(Event::Flip, head, 0.0, 450.0 * motion);
        }
        for &new in self.fruits.iter().filter(|&cell| *cell == fruit || !old_fruits.contains(cell)) {
            add(Event::Sprout, new, 0.0, 280.0 * motion);
        }
        if let Some(&stone) = snake.stones().get(before.stones) {
            add(Event::Fall, stone, 0.0, 200.0 * motion);
            add(Event::Dust, stone, 200.0 * motion, 320.0 * motion);
        }
    }

    /// Moves on to a moment, and says whether anything still moves after it.
    pub fn advance(&mut self, now: f64) -> bool {
        self.now = self.now.max(now);
        self.events.retain(|timed| now < timed.start + timed.ms);
        self.glide.take_if(|glide| now >= glide.start + glide.ms);
        self.glide.is_some() || !self.events.is_empty()
    }

    /// The events that have begun, each with the share of it that has passed.
    pub fn events(&self) -> impl Iterator<Item = (Event, Cell, f64)> {
        let begun = self.events.iter().filter(|timed| timed.start <= self.now);
        begun.map(|timed| (timed.event, timed.cell, (self.now - timed.start) / timed.ms))
    }

    fn share_of(&self, event: Event) -> Option<f64> {
        self.events().filter(|under_way| under_way.0 == event).last().map(|(.., share)| share)
    }

    fn progress(&self) -> f64 {
        self.glide.as_ref().map_or(1.0, |glide| (self.now - glide.start) / glide.ms)
    }

    fn has_flipped(&self, snake: &Snake) -> bool {
        snake.setup().flip && self.glide.as_ref().is_some_and(|glide| glide.effect == Effect::Scored)
    }

    pub fn ends(&self, snake: &Snake) -> Ends {
        let (Some(glide), progress) = (&self.glide, self.progress()) else { return Ends::AT_REST };
        if glide.effect == Effect::Moved {
            Ends { head: progress, tail: progress, leaving: Some(glide.before.tail) }
        } else if self.has_flipped(snake) {
            // What was the head goes on to the fruit.
            Ends { tail: 1.0 - progress, ..Ends::AT_REST }
        } else if Link::of(snake, 0, Ends::AT_REST).is_some_and(|link| link.is_portal) {
            // The player must see at once where the head has gone.
            Ends { head: 1.0 - INTO_GATE * (1.0 - progress), ..Ends::AT_REST }
        } else {
            Ends { head: progress, ..Ends::AT_REST }
        }
    }

    /// How far a head that has crashed is from the middle of its cell: it runs into the thing, and bounces back.
    pub fn lunge(&self, snake: &Snake) -> f64 {
        let share = self.share_of(Event::Crash).unwrap_or(1.0);
        match snake.status() {
            Status::Over if share < 0.15 => share * 2.0,
            Status::Over => 0.3 - 0.48 * overshoot((share - 0.15) / 0.85),
            _ => 0.0,
        }
    }

    /// The size of the mark where the head has hit something. It stays.
    pub fn bang(&self) -> f64 {
        self.share_of(Event::Crash).map_or(1.0, |share| overshoot((share * 2.0 - 0.25).clamp(0.0, 1.0)))
    }

    /// The face of a head at this point.
    pub fn face(&self, snake: &Snake, at: Point) -> Face {
        let mut facing = Point::step(snake.heading());
        if let Some(glide) = self.glide.as_ref().filter(|_| !self.has_flipped(snake)) {
            let turned = (self.progress() * 2.0).min(1.0);
            facing = (Point::step(glide.before.heading) * (1.0 - turned) + facing * turned).unit();
        }
        let arrival = self.share_of(Event::Flip).or(self.share_of(Event::Portal));
        let in_mouth = self.events().filter(|&(event, ..)| event == Event::Swallow && arrival.is_none());
        let fruits = self.fruits.iter().copied().chain(in_mouth.map(|(_, cell, _)| cell));
        let ways = fruits.map(|fruit| Point::of(snake, fruit) - at);
        let nearest = ways.reduce(|a, b| if a.dot(a) <= b.dot(b) { a } else { b }).unwrap_or(facing * APPETITE);
        let (gaze, distance) = (nearest.unit(), nearest.length());
        let nearness = ((1.0 - distance / APPETITE) * 2.0).min(distance * 2.5).clamp(0.0, 1.0);
        let is_ahead = (gaze.dot(facing) * 1.5).clamp(0.0, 1.0);
        let mouth = if snake.status() == Status::Playing { nearness * is_ahead } else { 0.0 };
        Face {
            facing: facing * arrival.map_or(1.0, |share| 1.0 + 3.0 * share * (1.0 - share) * (1.0 - share)),
            gaze,
            mouth,
        }
    }

    /// The size of the fruit or stone in a cell.
    pub fn size(&self, cell: Cell) -> f64 {
        let size = |(event, at, share): (Event, Cell, f64)| match event {
            Event::Sprout if at == cell => Some(0.2 + 0.8 * overshoot(share)),
            Event::Fall if at == cell => Some(2.2 - 1.2 * share * share),
            _ => None,
        };
        self.events().find_map(size).unwrap_or(1.0)
    }

    /// Each fruit on its way down the body, and how wide it makes the body there.
    pub fn bulges(&self, snake: &Snake) -> Vec<(Point, f64)> {
        let (ends, mut bulges) = (self.ends(snake), Vec::new());
        // From the front of the head's link to the back of the tail's.
        let links = (ends.last(snake) + 1) as f64;
        let length = links - ends.tail - (1.0 - ends.head);
        for (.., share) in self.events().filter(|&(event, ..)| event == Event::Bulge) {
            let come = share * BULGE_CELLS;
            let left = length.min(BULGE_CELLS) - come;
            let along = if snake.setup().flip { length - come } else { come } + 1.0 - ends.head;
            if let Some(link) = Link::of(snake, along as usize, ends).filter(|_| left > 0.0) {
                link.at(1.0 - along.fract(), &mut |at| bulges.push((at, 0.78 + 0.42 * (left / 2.0).min(1.0))));
            }
        }
        bulges
    }

    /// The places around which the picture may differ from the last frame's.
    pub fn stirring(&self, snake: &Snake) -> Vec<Point> {
        let ends = self.shown.iter().chain(self.glide.as_ref().map(|glide| &glide.before));
        let events = self.events.iter().filter(|timed| timed.event != Event::Bulge).map(|timed| timed.cell);
        let cells = ends.flat_map(|ends| [ends.head, ends.tail]).chain(events);
        let bulges = self.bulges(snake).into_iter().map(|(at, _)| Point(at.0.round(), at.1.round()));
        cells.map(|cell| Point::of(snake, cell)).chain(bulges).collect()
    }
}

/// From 0 to 1, and a little beyond on the way.
fn overshoot(share: f64) -> f64 {
    let left = share - 1.0;
    1.0 + left * left * (3.4 * left + 2.4)
}

#[cfg(test)]
mod tests {
    use super::*;
    use gezi_rules::snake::KIND;
    use gezi_rules::{Action, Record, Session};

    /// With this seed, the default board's first fruit lies in row 9, column 3: two cells below the head.
    const SEED: u64 = 1;

    struct Watched(Session, Scene, f64);

    impl Watched {
        /// Plays a tick each second. The scene stands at the start of the last.
        fn after(setup: &str, ticks: &str, motion: f64) -> Watched {
            let mut session = Session::replay(&Record::new(&KIND, setup, SEED).unwrap()).unwrap();
            let (mut scene, mut now) = (Scene::default(), 0.0);
            scene.show(session.game_as().unwrap(), None, now, motion);
            for letter in ticks.chars() {
                let way = Direction::from_letter(letter).unwrap();
                let effect = session.play(Action::Go(way)).unwrap();
                now += 1000.0;
                scene.advance(now);
                scene.show(session.game_as().unwrap(), Some((way, effect)), now, motion);
            }
            Watched(session, scene, now)
        }

        fn snake(&self) -> &Snake {
            self.0.game_as().unwrap()
        }

        fn later(&mut self, ms: f64) -> bool {
            self.1.advance(self.2 + ms)
        }

        fn face(&self) -> Face {
            self.1.face(self.snake(), Point::of(self.snake(), self.snake().body().next().unwrap()))
        }

        fn has(&self, event: Event) -> bool {
            self.1.share_of(event).is_some()
        }
    }

    #[test]
    fn the_eyes_follow_the_fruit_and_the_mouth_opens_only_towards_a_near_one() {
        let face = |ticks| Watched::after("{}", ticks, 0.0).face();
        assert_eq!((face("").gaze, face("").mouth), (Point(0.0, 1.0), 0.0));
        assert_eq!(face("D").mouth, 1.0);
        assert_eq!(face("RRRRDD").gaze, Point(-1.0, 0.0));
        let mouths = ["RRRRRDDL", "RRRRRDDLL", "RRRRRDDLLL", "RRRRRDDLLLL"].map(|ticks| face(ticks).mouth);
        assert!(mouths[0] == 0.0 && mouths.is_sorted_by(|a, b| a < b), "{mouths:?}");
    }

    #[test]
    fn a_bulge_goes_from_the_head_to_the_tail_and_then_all_is_still() {
        let mut watched = Watched::after("{}", "DD", 1.0);
        let places = [140.0, 200.0, 260.0].map(|ms| {
            assert!(watched.later(ms));
            watched.1.bulges(watched.snake())[0].0
        });
        assert!(places[0].1 > places[1].1 && places[1].0 > places[2].0, "{places:?}");
        assert!(!watched.later(1000.0));
        assert!(watched.1.bulges(watched.snake()).is_empty());
    }

    #[test]
    fn each_mode_has_its_event_and_without_motion_there_is_none() {
        let modes = [("stones", Event::Fall), ("portals", Event::Portal), ("flip", Event::Flip)];
        for (mode, own) in modes {
            let setup = format!(r#"{{"{mode}":true}}"#);
            let watched = Watched::after(&setup, "DD", 1.0);
            assert!(modes.iter().all(|&(_, event)| watched.has(event) == (event == own)), "{mode}");
            assert!(!Watched::after(&setup, "DD", 0.0).later(0.0), "{mode}");
        }
    }

    #[test]
    fn a_crash_runs_into_the_thing_and_its_mark_stays() {
        let mut watched = Watched::after("{}", "UUUUUUUU", 1.0);
        watched.later(60.0);
        assert!(watched.1.lunge(watched.snake()) > 0.2);
        assert!(!watched.later(500.0));
        assert!(watched.1.lunge(watched.snake()) < 0.0 && watched.1.bang() == 1.0);
    }
}
