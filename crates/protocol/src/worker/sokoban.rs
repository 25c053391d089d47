//! Solving levels, shortening solutions and generating levels. A board travels as its rows.

use gezi_json::{Json, Object};
use gezi_rules::Direction;

use super::{Message, Task, argument, json, number, parse_arguments};

/// Searches for a solution, for at most so many seconds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solve {
    pub board: String,
    pub seconds: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchProgress {
    pub ms: u64,
    pub positions: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchResult {
    pub finding: Finding,
    pub ms: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Solved {
        steps: Vec<Direction>,
        pushes: u64,
    },
    /// Proven.
    Unsolvable,
    /// Out of time or memory, which says nothing about the level.
    GaveUp,
}

impl Task for Solve {
    const NAME: &'static str = "solve";
    type Progress = SearchProgress;
    type Answer = SearchResult;

    fn arguments(&self) -> String {
        Object::new().string("board", &self.board).number("seconds", self.seconds).finish()
    }

    fn read(arguments: &str, _: Vec<u8>) -> Result<Self, String> {
        let arguments = parse_arguments(arguments)?;
        let board = argument(arguments, "board", Json::as_string)?;
        Ok(Solve { board, seconds: argument(arguments, "seconds", number)? })
    }
}

impl Message for SearchProgress {
    fn write(&self) -> String {
        Object::new().number("ms", self.ms).number("positions", self.positions).finish()
    }

    fn read(text: &str) -> Option<Self> {
        let report = json(text)?;
        Some(SearchProgress { ms: report.get_u64("ms")?, positions: report.get_u64("positions")? })
    }
}

impl Message for SearchResult {
    fn write(&self) -> String {
        let answer = Object::new().number("ms", self.ms);
        match &self.finding {
            Finding::Solved { steps, pushes } => with_solution(answer.string("status", "solved"), steps, *pushes),
            Finding::Unsolvable => answer.string("status", "unsolvable").finish(),
            Finding::GaveUp => answer.string("status", "gave_up").finish(),
        }
    }

    fn read(text: &str) -> Option<Self> {
        let answer = json(text)?;
        let finding = match answer.get_string("status")?.as_str() {
            "solved" => Finding::Solved { steps: steps(answer)?, pushes: answer.get_u64("pushes")? },
            "unsolvable" => Finding::Unsolvable,
            "gave_up" => Finding::GaveUp,
            _ => return None,
        };
        Some(SearchResult { finding, ms: answer.get_u64("ms")? })
    }
}

/// Shortens a solution, for at most so many seconds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shorten {
    pub board: String,
    pub steps: Vec<Direction>,
    /// Pushes count first and moves break ties. Otherwise it is the reverse.
    pub for_pushes: bool,
    pub seconds: u64,
}

/// The best solution so far, which the rules have replayed. It is never worse than the one that was sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortened {
    pub steps: Vec<Direction>,
    pub pushes: u64,
    pub ms: u64,
}

impl Task for Shorten {
    const NAME: &'static str = "shorten";
    type Progress = Shortened;
    type Answer = Shortened;

    fn arguments(&self) -> String {
        Object::new()
            .string("board", &self.board)
            .string("steps", &Direction::letters(&self.steps))
            .bool("for_pushes", self.for_pushes)
            .number("seconds", self.seconds)
            .finish()
    }

    fn read(arguments: &str, _: Vec<u8>) -> Result<Self, String> {
        let arguments = parse_arguments(arguments)?;
        Ok(Shorten {
            board: argument(arguments, "board", Json::as_string)?,
            steps: argument(arguments, "steps", |_| steps(arguments))?,
            for_pushes: argument(arguments, "for_pushes", Json::as_bool)?,
            seconds: argument(arguments, "seconds", number)?,
        })
    }
}

impl Message for Shortened {
    fn write(&self) -> String {
        with_solution(Object::new().number("ms", self.ms), &self.steps, self.pushes)
    }

    fn read(text: &str) -> Option<Self> {
        let answer = json(text)?;
        Some(Shortened { steps: steps(answer)?, pushes: answer.get_u64("pushes")?, ms: answer.get_u64("ms")? })
    }
}

/// Makes a level, the same for the same request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Generate {
    /// From 1 to 5.
    pub difficulty: u8,
    pub seed: u64,
}

/// A level with its solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewLevel {
    pub board: String,
    pub steps: Vec<Direction>,
    pub pushes: u64,
}

impl Task for Generate {
    const NAME: &'static str = "generate";
    type Progress = ();
    type Answer = NewLevel;

    fn arguments(&self) -> String {
        Object::new().number("difficulty", self.difficulty.into()).number("seed", self.seed).finish()
    }

    fn read(arguments: &str, _: Vec<u8>) -> Result<Self, String> {
        let arguments = parse_arguments(arguments)?;
        let difficulty = arguments.get("difficulty").and_then(number).filter(|difficulty| (1..=5).contains(difficulty));
        let difficulty = difficulty.ok_or("the difficulty must be 1 to 5")?;
        Ok(Generate { difficulty, seed: argument(arguments, "seed", number)? })
    }
}

impl Message for NewLevel {
    fn write(&self) -> String {
        with_solution(Object::new().string("board", &self.board), &self.steps, self.pushes)
    }

    fn read(text: &str) -> Option<Self> {
        let answer = json(text)?;
        Some(NewLevel { board: answer.get_string("board")?, steps: steps(answer)?, pushes: answer.get_u64("pushes")? })
    }
}

fn with_solution(answer: Object, steps: &[Direction], pushes: u64) -> String {
    answer.string("steps", &Direction::letters(steps)).number("pushes", pushes).finish()
}

fn steps(answer: Json) -> Option<Vec<Direction>> {
    answer.get_string("steps")?.chars().map(Direction::from_letter).collect()
}
