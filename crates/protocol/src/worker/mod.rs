//! What the page asks of its worker, and what comes back.
//!
//! A request is a [`Task`]. It travels as its name, JSON arguments and bytes. Progress reports and the answer travel as
//! text. Nothing here lists the tasks, so a part of the page links only those that it starts.
//!
//! ```
//! use gezi_protocol::worker::{Failure, Generate, Task, failure_text, read_answer};
//!
//! let request = Generate { difficulty: 9, seed: 1 };
//! let cause = Generate::read(&request.arguments(), request.bytes().into()).unwrap_err();
//! assert_eq!(read_answer::<Generate>(&failure_text(&cause)), Err(Failure::Refused(cause)));
//! ```

mod levels;
mod reason;
mod snake;
mod sokoban;
mod twenty48;

use std::fmt;

use gezi_json::{Json, Object};
use gezi_rules::Direction;

pub use levels::{
    BrokenLevel, FileContent, FileDoubt, FileRefusal, Guess, LevelFile, NumericMap, ReadLevels, WriteLevels,
};
pub use reason::Reason;
pub use snake::{Route, Ticks};
pub use sokoban::{Finding, Generate, NewLevel, SearchProgress, SearchResult, Shorten, Shortened, Solve};
pub use twenty48::{
    Advice, Advise, Findings, MovesDone, NEEDS_WEIGHTS, NOTABLE_LOSS, Question, Review, Verdict, WHOLE, Weights,
};

/// A request to the worker.
pub trait Task: Sized {
    const NAME: &'static str;
    /// `()` for a task that makes no reports.
    type Progress: Message;
    type Answer: Message;

    /// A JSON object.
    fn arguments(&self) -> String {
        Object::new().finish()
    }

    /// What is too large for the arguments.
    fn bytes(&self) -> &[u8] {
        &[]
    }

    /// The reverse of [`arguments`](Task::arguments) and [`bytes`](Task::bytes). The error names what is wrong.
    fn read(arguments: &str, bytes: Vec<u8>) -> Result<Self, String>;
}

/// A progress report or an answer.
pub trait Message: Sized {
    fn write(&self) -> String;
    fn read(text: &str) -> Option<Self>;
}

impl Message for () {
    fn write(&self) -> String {
        Object::new().finish()
    }

    fn read(text: &str) -> Option<()> {
        (text == "{}").then_some(())
    }
}

/// Why a task has no answer. Each text is a cause in English, for the console.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The page dropped the job.
    Cancelled,
    /// The worker could not be fetched or started. Only this one may be the network's fault.
    NotStarted(String),
    /// The worker broke off, as when it runs out of memory.
    Crashed(String),
    /// The task ran, and says why it has no answer.
    Refused(String),
    /// What came back is no answer to this task. This is how it begins.
    Unreadable(String),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (what, cause) = match self {
            Failure::Cancelled => return f.write_str("the task was cancelled"),
            Failure::NotStarted(cause) => ("the worker did not start: ", cause),
            Failure::Crashed(cause) => ("the worker crashed: ", cause),
            Failure::Refused(cause) => ("the worker refused the task: ", cause),
            Failure::Unreadable(start) => ("the worker's answer is unreadable: ", start),
        };
        f.write_str(what).and_then(|()| f.write_str(cause))
    }
}

impl std::error::Error for Failure {}

/// What the worker sends in place of an answer.
pub fn failure_text(cause: &str) -> String {
    Object::new().string("error", cause).finish()
}

/// Reads what the worker sent at the end of a task.
pub fn read_answer<T: Task>(text: &str) -> Result<T::Answer, Failure> {
    T::Answer::read(text).ok_or_else(|| read_failure(text))
}

fn read_failure(text: &str) -> Failure {
    const QUOTED_CHARS: usize = 200;
    let cause = json(text).and_then(|json| json.get_string("error"));
    cause.map_or_else(|| Failure::Unreadable(text.chars().take(QUOTED_CHARS).collect()), Failure::Refused)
}

fn json(text: &str) -> Option<Json<'_>> {
    Json::parse(text).ok()
}

/// Reads one field of a request, with an error that names it.
fn argument<'a, T>(arguments: Json<'a>, name: &str, read: impl FnOnce(Json<'a>) -> Option<T>) -> Result<T, String> {
    arguments.get(name).and_then(read).ok_or_else(|| format!("the argument {name} is missing or wrong"))
}

fn parse_arguments(text: &str) -> Result<Json<'_>, String> {
    Json::parse(text).map_err(|error| error.to_string())
}

fn number<T: TryFrom<u64>>(json: Json) -> Option<T> {
    json.as_u64()?.try_into().ok()
}

fn list<'a, T>(json: Json<'a>, read: impl FnMut(Json<'a>) -> Option<T>) -> Option<Vec<T>> {
    json.items()?.map(read).collect()
}

/// A direction by its number.
fn direction(json: Json) -> Option<Direction> {
    Direction::ALL.get(number::<usize>(json)?).copied()
}
