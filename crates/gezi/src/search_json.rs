//! The JSON that `gezi solve` and `gezi optimize` share.

use std::time::Duration;

use gezi_json::Object;
use gezi_levels::files::Broken;

/// The fields with which every level's object begins.
pub fn start(index: usize, status: &str, took: Duration) -> Object {
    Object::new().number("index", index as u64).string("status", status).raw("ms", &milliseconds(took))
}

pub fn milliseconds(time: Duration) -> String {
    format!("{:.1}", time.as_secs_f64() * 1e3)
}

pub fn invalid(index: usize, broken: &Broken, took: Duration) -> Object {
    start(index, "invalid", took).string("error", &broken.error).number("line", broken.line as u64)
}
