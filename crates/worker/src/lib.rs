//! The page's second module, which runs in a worker: whatever would hold up input.
//!
//! The tasks and their answers are the types of [`gezi_protocol::worker`].

mod levels;
mod snake;
mod sokoban;
mod twenty48;

use gezi_protocol::worker::{
    Advise, Generate, Message, NEEDS_WEIGHTS, ReadLevels, Review, Route, Shorten, Solve, Task, Weights, WriteLevels,
    failure_text,
};
use gezi_rules::{GameKind, Record, Session};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = self, js_name = postMessage)]
    fn post_message(message: &JsValue);
}

/// Why a task has no answer.
enum Stop {
    NeedsWeights,
    Because(String),
}

impl<T: Into<String>> From<T> for Stop {
    fn from(cause: T) -> Self {
        Stop::Because(cause.into())
    }
}

type Outcome<T> = Result<<T as Task>::Answer, Stop>;

/// Tells the page how a task is getting on.
fn report<T: Task>(progress: T::Progress) {
    let message = js_sys::Object::new();
    let _ = js_sys::Reflect::set(&message, &"progress".into(), &progress.write().into());
    post_message(&message);
}

/// Has the rules check a position, as the setup of a new game. A real game's seed never comes to the worker.
fn set_up(kind: &'static GameKind, setup: &str) -> Result<Session, String> {
    Record::new(kind, setup, 0).and_then(|record| Session::replay(&record)).map_err(|error| error.to_string())
}

/// Runs one task to its end.
#[wasm_bindgen]
pub fn run(task: &str, arguments: &str, bytes: Vec<u8>) -> String {
    match task {
        ReadLevels::NAME => answer(arguments, bytes, levels::read),
        WriteLevels::NAME => answer(arguments, bytes, levels::write),
        Solve::NAME => answer(arguments, bytes, sokoban::solve),
        Shorten::NAME => answer(arguments, bytes, sokoban::shorten),
        Generate::NAME => answer(arguments, bytes, sokoban::generate),
        Weights::NAME => answer(arguments, bytes, twenty48::take_weights),
        Advise::NAME => answer(arguments, bytes, twenty48::advise),
        Review::NAME => answer(arguments, bytes, twenty48::review),
        Route::NAME => answer(arguments, bytes, snake::route),
        _ => failure_text(&format!("there is no task {task}")),
    }
}

fn answer<T: Task>(arguments: &str, bytes: Vec<u8>, work: fn(T) -> Outcome<T>) -> String {
    match T::read(arguments, bytes).map_err(Stop::Because).and_then(work) {
        Ok(answer) => answer.write(),
        Err(Stop::NeedsWeights) => NEEDS_WEIGHTS.into(),
        Err(Stop::Because(cause)) => failure_text(&cause),
    }
}
