//! The autopilot of Snake.

use gezi_json::{Json, Object, numbers};
use gezi_rules::snake::Snake;
use gezi_rules::{Cell, Direction};

use super::{Message, Task, argument, direction, json, list, number, parse_arguments};

/// Plans the next ticks. It holds all that the engine learns of a game, and so no seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The JSON of a setup whose body is the snake as it lies now.
    pub setup: String,
    pub fruits: Vec<Cell>,
}

impl Route {
    pub fn new(snake: &Snake) -> Route {
        let setup = snake.setup();
        let setup = Object::new()
            .number("cols", setup.grid.cols() as u64)
            .number("rows", setup.grid.rows() as u64)
            .number("fruits", setup.fruits.into())
            .bool("wrap", setup.wrap)
            .raw("obstacles", &cells(&mut setup.obstacles.iter().copied()))
            .raw("body", &cells(&mut snake.body()));
        Route { setup: setup.finish(), fruits: snake.fruits().collect() }
    }
}

/// The direction of each tick to come. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ticks(pub Vec<Direction>);

impl Task for Route {
    const NAME: &'static str = "route";
    type Progress = ();
    type Answer = Ticks;

    fn arguments(&self) -> String {
        Object::new().raw("setup", &self.setup).raw("fruits", &cells(&mut self.fruits.iter().copied())).finish()
    }

    fn read(arguments: &str, _: Vec<u8>) -> Result<Self, String> {
        let arguments = parse_arguments(arguments)?;
        Ok(Route {
            setup: argument(arguments, "setup", |setup| Some(setup.text().into()))?,
            fruits: argument(arguments, "fruits", |fruits| list(fruits, |cell: Json| number(cell).map(Cell)))?,
        })
    }
}

impl Message for Ticks {
    fn write(&self) -> String {
        Object::new().raw("route", &numbers(&mut self.0.iter().map(|&tick| tick as u64))).finish()
    }

    fn read(text: &str) -> Option<Self> {
        list(json(text)?.get("route")?, direction).filter(|ticks| !ticks.is_empty()).map(Ticks)
    }
}

fn cells(cells: &mut dyn Iterator<Item = Cell>) -> String {
    numbers(&mut cells.map(|cell| cell.0.into()))
}
