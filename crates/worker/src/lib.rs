//! The page's second module, which runs in a worker: whatever would hold up input.
//!
//! A task takes JSON and bytes, and answers with text that starts with a JSON object. A failure is
//! an object with an `error`.

mod levels;
mod snake;
mod sokoban;
mod twenty48;

use gezi_json::{Json, Object};
use gezi_rules::{GameKind, Record, Session};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = self, js_name = postMessage)]
    fn post_message(message: &JsValue);
}

/// Tells the page how a task is getting on.
fn report(progress: &str) {
    let message = js_sys::Object::new();
    let _ = js_sys::Reflect::set(&message, &"progress".into(), &progress.into());
    post_message(&message);
}

/// Has the rules check a position, as the setup of a new game. A real game's seed never comes to the worker.
fn set_up(kind: &'static GameKind, setup: &str) -> Result<Session, String> {
    Record::new(kind, setup, 0).and_then(|record| Session::replay(&record)).map_err(|error| error.to_string())
}

/// Runs one task to its end.
#[wasm_bindgen]
pub fn run(task: &str, arguments: &str, bytes: &[u8]) -> String {
    let answer = Json::parse(arguments).map_err(|error| error.to_string()).and_then(|arguments| match task {
        "read_levels" => Ok(levels::read(bytes)),
        "write_levels" => levels::write(arguments, bytes),
        "solve" => sokoban::solve(arguments),
        "generate" => sokoban::generate(arguments),
        "weights" => twenty48::take_weights(bytes),
        "advise" => twenty48::advise(arguments, bytes),
        "review" => twenty48::review(arguments, bytes),
        "route" => snake::route(arguments),
        _ => Err(format!("there is no task {task}")),
    });
    answer.unwrap_or_else(|error| Object::new().string("error", &error).finish())
}
