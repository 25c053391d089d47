//! The page's second module, which runs in a worker: whatever would hold up input.
//!
//! A task takes JSON and bytes, and answers with text that starts with a JSON object. A failure is
//! an object with an `error`.

mod levels;

use gezi_rules::json::{Json, Object};
use wasm_bindgen::prelude::*;

/// Runs one task to its end.
#[wasm_bindgen]
pub fn run(task: &str, arguments: &str, bytes: &[u8]) -> String {
    let answer = Json::parse(arguments).map_err(|error| error.to_string()).and_then(|arguments| match task {
        "read_levels" => levels::read(bytes),
        "write_levels" => levels::write(arguments, bytes),
        _ => Err(format!("there is no task {task}")),
    });
    answer.unwrap_or_else(|error| Object::new().string("error", &error).finish())
}
