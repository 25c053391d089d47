//! The page's second module, which runs in a worker: whatever would hold up input.
//!
//! A task takes JSON and bytes, and answers with text that starts with a JSON object. A failure is
//! an object with an `error`.

mod levels;
mod sokoban;

use gezi_rules::json::{Json, Object};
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

/// Runs one task to its end.
#[wasm_bindgen]
pub fn run(task: &str, arguments: &str, bytes: &[u8]) -> String {
    let answer = Json::parse(arguments).map_err(|error| error.to_string()).and_then(|arguments| match task {
        "read_levels" => levels::read(bytes),
        "write_levels" => levels::write(arguments, bytes),
        "solve" => sokoban::solve(arguments),
        "generate" => sokoban::generate(arguments),
        _ => Err(format!("there is no task {task}")),
    });
    answer.unwrap_or_else(|error| Object::new().string("error", &error).finish())
}
