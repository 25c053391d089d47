//! What the site's host has configured. `gezi` checks it, and writes it into the page as JSON.

use crate::browser::by_id;
use gezi_json::Json;
use gezi_rules::{GameKind, Record};
use std::sync::OnceLock;

static CONFIGURATION: OnceLock<Json<'static>> = OnceLock::new();

pub fn load() {
    let text = by_id("host").and_then(|block| block.text_content()).unwrap_or_default();
    let _ = Json::parse(text.leak()).map(|json| CONFIGURATION.set(json));
}

/// A value by its path, as in `["2048", "gap"]`.
pub fn get(path: &[&str]) -> Option<Json<'static>> {
    path.iter().try_fold(*CONFIGURATION.get()?, |json, name| json.get(name))
}

pub fn string(path: &[&str]) -> Option<String> {
    get(path)?.as_string()
}

pub fn title() -> String {
    string(&["title"]).unwrap_or_else(|| crate::text::site().into())
}

pub fn has_leaderboards() -> bool {
    get(&["leaderboards"]).and_then(Json::as_bool) == Some(true)
}

pub fn has_sync() -> bool {
    get(&["sync"]).and_then(Json::as_bool) == Some(true)
}

/// Who may open a room: `open` for anybody, or `admin`. `None` on a site without rooms.
pub fn rooms() -> Option<String> {
    string(&["rooms"])
}

/// The host's own setups of a game, with their names. The first is the default.
pub fn presets(kind: &'static GameKind) -> Vec<(String, Record)> {
    let preset = |json: Json| Some((json.get_string("name")?, Record::new(kind, json.get("setup")?.text(), 0).ok()?));
    get(&[kind.id(), "presets"]).and_then(Json::items).into_iter().flatten().filter_map(preset).collect()
}
