//! Snake: eat, grow, and hit nothing.

mod pictured;
mod presets;
mod setup;
mod stones;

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
    Stone,
}

/// A game of Snake.
#[derive(Clone, Debug)]
pub struct Snake {
    setup: Setup,
    contents: Vec<Content>,
    /// Head first, each cell with the way into it from the one behind.
    body: VecDeque<(Cell, Direction)>,
    pairs: Vec<[Cell; 2]>,
    stones: Vec<Cell>,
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
        let mut snake = Snake {
            contents,
            body: VecDeque::new(),
            pairs: Vec::new(),
            stones: Vec::new(),
            heading: Direction::Right,
            chance: Chance::new(seed),
            tick_ms: setup.start_ms,
            moves: 0,
            crashed: false,
            setup,
        };
        for index in (0..snake.setup.body.len()).rev() {
            let (cell, behind) = (snake.setup.body[index], snake.setup.body.get(index + 1));
            snake.heading = behind.and_then(|&behind| snake.setup.direction(behind, cell)).unwrap_or(snake.heading);
            snake.enter(cell);
        }
        (0..snake.setup.fruits as usize).for_each(|place| snake.grow_fruit(place));
        snake
    }

    /// The rules that this game follows.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The body, head first.
    pub fn body(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator {
        self.body.iter().map(|&(cell, _)| cell)
    }

    /// The cell so far from the head, with the way into it from the one behind. That one may lie beyond a portal.
    #[doc(hidden)]
    pub fn link(&self, index: usize) -> Option<(Cell, Direction)> {
        self.body.get(index).copied()
    }

    /// The fruits of a game with portals. A pair keeps its place until it is eaten, and a lone fruit stands twice.
    #[doc(hidden)]
    pub fn pairs(&self) -> &[[Cell; 2]] {
        &self.pairs
    }

    /// Where the head comes out if it eats this fruit. Without a portal, that is the fruit's own cell.
    pub fn exit(&self, fruit: Cell) -> Cell {
        let pair = self.pairs.iter().find(|pair| pair[0] == fruit || pair[1] == fruit);
        pair.map_or(fruit, |&[first, second]| if first == fruit { second } else { first })
    }

    /// The stones, in the order in which they fell.
    pub fn stones(&self) -> &[Cell] {
        &self.stones
    }

    /// The fruits, in cell order.
    pub fn fruits(&self) -> impl Iterator<Item = Cell> {
        self.setup.grid.cells().filter(|&cell| self.content(cell) == Content::Fruit)
    }

    /// What a cell holds. Off the board, that is an obstacle.
    pub fn content(&self, cell: Cell) -> Content {
        self.contents.get(cell.index()).copied().unwrap_or(Content::Obstacle)
    }

    /// The way that the snake last went or, before the first tick and after a flip, faces.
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
        let tail = self.body[self.body.len() - 1].0;
        let ahead = self.setup.step(self.body[0].0, heading);
        match ahead.map(|cell| (cell, self.content(cell))) {
            Some((cell, Content::Fruit)) => {
                self.eat(cell);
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

    fn eat(&mut self, fruit: Cell) {
        self.contents[fruit.index()] = Content::Free;
        self.enter(self.exit(fruit));
        if self.setup.flip {
            self.flip();
        }
        let place = self.pairs.iter().position(|pair| pair[0] == fruit || pair[1] == fruit);
        if let Some(place) = place {
            self.pairs.remove(place);
        }
        self.grow_fruit(place.unwrap_or(0));
        if self.setup.stones {
            self.drop_stone();
        }
        self.tick_ms = (self.tick_ms * self.setup.speedup / 100).max(self.setup.floor_ms);
    }

    fn flip(&mut self) {
        let mut back = self.heading;
        for (cell, way) in std::mem::take(&mut self.body) {
            self.heading = std::mem::replace(&mut back, way.opposite());
            self.enter(cell);
        }
    }

    fn enter(&mut self, cell: Cell) {
        self.body.push_front((cell, self.heading));
        self.contents[cell.index()] = Content::Body;
    }

    /// With portals it grows a pair, at this place among the pairs.
    fn grow_fruit(&mut self, place: usize) {
        let Some(first) = self.pick_fruit().filter(|_| self.setup.portals) else { return };
        let second = self.pick_fruit().unwrap_or(first);
        self.pairs.insert(place, [first, second]);
    }

    fn pick_fruit(&mut self) -> Option<Cell> {
        pick_free(&mut self.chance, &self.contents).inspect(|cell| self.contents[cell.index()] = Content::Fruit)
    }
}

fn pick_free(chance: &mut Chance, cells: &[Content]) -> Option<Cell> {
    chance.pick(cells, |content| content as u8 - Content::Free as u8)
}

impl Game for Snake {
    fn status(&self) -> Status {
        if self.crashed {
            Status::Over
        } else if self.body.len() + self.stones.len() == self.setup.open_cells() {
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
        let mut result = result
            .raw("body", &cells_json(&mut self.body()))
            .raw("fruits", &cells_json(&mut self.fruits()))
            .number("tick_ms", self.tick_ms.into());
        if self.setup.stones {
            result = result.raw("stones", &cells_json(&mut self.stones.iter().copied()));
        }
        if self.setup.portals {
            result = result.raw("exits", &cells_json(&mut self.fruits().map(|fruit| self.exit(fruit))));
        }
        result
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}
