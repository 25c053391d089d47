//! Snake: eat, grow, and hit nothing.

mod presets;
mod setup;

pub use setup::Setup;

use crate::chance::Chance;
use crate::game::Rules;
use crate::notation::Notation;
use crate::{Action, Cell, Direction, Effect, Game, GameKind, Illegal, Status};
use gezi_json::Object;
use setup::cells_json;
use std::collections::VecDeque;

/// Snake, for making records.
pub static KIND: GameKind = GameKind {
    id: "snake",
    notation: Notation::Runs,
    start: |setup, seed| Ok(Box::new(Snake::new(Setup::read(setup)?, seed))),
    presets: presets::presets,
};

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Content {
    Free,
    Obstacle,
    Body,
    Fruit,
}

/// A game of Snake.
#[derive(Clone, Debug)]
pub struct Snake {
    setup: Setup,
    contents: Vec<Content>,
    body: VecDeque<Cell>,
    heading: Direction,
    chance: Chance,
    tick_ms: u32,
    moves: u32,
    crashed: bool,
}

impl Snake {
    fn new(setup: Setup, seed: u64) -> Self {
        let mut contents = vec![Content::Free; setup.grid.area()];
        setup.obstacles.iter().for_each(|cell| contents[cell.index()] = Content::Obstacle);
        setup.body.iter().for_each(|cell| contents[cell.index()] = Content::Body);
        let mut snake = Snake {
            contents,
            body: setup.body.clone().into(),
            heading: setup.direction(setup.body[1], setup.body[0]).unwrap_or(Direction::Right),
            chance: Chance::new(seed),
            tick_ms: setup.start_ms,
            moves: 0,
            crashed: false,
            setup,
        };
        (0..snake.setup.fruits).for_each(|_| snake.grow_fruit());
        snake
    }

    /// The rules that this game follows.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The body, head first.
    pub fn body(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator {
        self.body.iter().copied()
    }

    /// The fruits, in cell order.
    pub fn fruits(&self) -> impl Iterator<Item = Cell> {
        self.setup.grid.cells().filter(|&cell| self.content(cell) == Content::Fruit)
    }

    /// What a cell holds. Off the board, that is an obstacle.
    pub fn content(&self, cell: Cell) -> Content {
        self.contents.get(cell.index()).copied().unwrap_or(Content::Obstacle)
    }

    /// The way that the snake last went or, before the first tick, faces.
    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// How long the next tick lasts.
    pub fn tick_ms(&self) -> u32 {
        self.tick_ms
    }

    fn tick(&mut self, heading: Direction) -> Effect {
        self.heading = heading;
        self.moves += 1;
        let tail = self.body[self.body.len() - 1];
        let ahead = self.setup.step(self.body[0], heading);
        match ahead.map(|cell| (cell, self.content(cell))) {
            Some((cell, Content::Fruit)) => {
                self.enter(cell);
                self.grow_fruit();
                self.tick_ms = (self.tick_ms * self.setup.speedup / 100).max(self.setup.floor_ms);
                Effect::Scored
            }
            // The tail leaves first, so the head may take its cell.
            Some((cell, content)) if content == Content::Free || cell == tail => {
                self.body.pop_back();
                self.contents[tail.index()] = Content::Free;
                self.enter(cell);
                Effect::Moved
            }
            _ => {
                self.crashed = true;
                Effect::Crashed
            }
        }
    }

    fn enter(&mut self, cell: Cell) {
        self.body.push_front(cell);
        self.contents[cell.index()] = Content::Body;
    }

    fn grow_fruit(&mut self) {
        if let Some(cell) = self.chance.pick(&self.contents, |content| content as u8 - Content::Free as u8) {
            self.contents[cell.index()] = Content::Fruit;
        }
    }
}

impl Game for Snake {
    fn status(&self) -> Status {
        if self.crashed {
            Status::Over
        } else if self.body.len() == self.setup.open_cells() {
            Status::Won
        } else {
            Status::Playing
        }
    }

    fn score(&self) -> u64 {
        (self.body.len() - self.setup.body.len()) as u64
    }

    fn moves(&self) -> u32 {
        self.moves
    }

    fn canonical_setup(&self) -> String {
        self.setup.to_json()
    }
}

impl Rules for Snake {
    fn play(&mut self, action: Action) -> Result<Effect, Illegal> {
        match action {
            _ if self.status() != Status::Playing => Err(Illegal::Ended),
            Action::Go(heading) if heading == self.heading.opposite() => Err(Illegal::Reversal),
            Action::Go(heading) => Ok(self.tick(heading)),
            _ => Err(Illegal::NoSuchAction),
        }
    }

    fn report(&self, result: Object) -> Object {
        result
            .raw("body", &cells_json(&mut self.body()))
            .raw("fruits", &cells_json(&mut self.fruits()))
            .number("tick_ms", self.tick_ms.into())
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}
