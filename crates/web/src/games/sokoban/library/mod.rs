//! Collections of levels: picking from them, bringing them in and taking them out.
//! The functions here are the ways in from the page's core; the rest is fetched on first use.

pub mod collection;
mod import;
pub mod manage;
mod moves;
mod numeric;
pub mod offered;
mod picker;
mod problems;
mod report;
mod rows;
pub mod sets;
mod shelf;
mod shorten;
mod showpiece;
mod solutions;
mod stored;
pub mod thumbnail;
mod under_way;
pub mod words;

use super::catalogue::Position;
use crate::browser::{events, window};
use crate::input::is_typing;
use crate::parts;
use crate::play::Context;
use crate::ui::icons::Icon;
use gezi_rules::{Direction, Session};
use js_sys::Array;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent};

pub const SCISSORS: Icon =
    "M9 6a3 3 0 1 1-6 0 3 3 0 0 1 6 0zM9 18a3 3 0 1 1-6 0 3 3 0 0 1 6 0zM8.5 8L21 18M8.5 16L21 6";

pub fn open_picker(cx: Context, start: &Session) {
    parts::start(lazy!(levels, async picker::open_at, cx, Position::of(start)));
}

pub fn open_solutions(cx: Context, start: Session, current: Session) {
    parts::start(lazy!(levels, async solutions::open, cx, start, current));
}

pub fn open_shortener(cx: Context, current: Session) {
    parts::start(lazy!(levels, async shorten::open, cx, current));
}

/// The steps of every solution that is stored for a level. If they cannot be read, the player is told.
pub async fn stored_solutions(cx: Context, level: Session) -> Vec<Vec<Direction>> {
    lazy!(levels, async stored::steps, cx, level).await.unwrap_or_default()
}

pub fn play_next(cx: Context, position: Position) {
    parts::start(lazy!(levels, async picker::play_next, cx, position));
}

pub fn play_showpiece(cx: Context, chapter: usize) {
    parts::start(lazy!(levels, showpiece::play, cx, chapter));
}

/// Level files can be dropped anywhere, and levels or moves can be pasted over the game.
pub fn listen(cx: Context) {
    events::listen(&window(), "dragover", |event| {
        if !is_typing(event) {
            event.prevent_default();
        }
    });
    events::listen(&window(), "drop", move |event| {
        let list = event.unchecked_ref::<DragEvent>().data_transfer().and_then(|dropped| dropped.files());
        // A browser may empty its own list when the event is over.
        if let Some(files) = list.map(|list| Array::from(&list)).filter(|files| files.length() > 0) {
            event.prevent_default();
            parts::start(lazy!(levels, async import::read_dropped, cx, files));
        }
    });
    events::listen(&window(), "paste", move |event| {
        let pasted =
            event.unchecked_ref::<ClipboardEvent>().clipboard_data().and_then(|data| data.get_data("text").ok());
        let over_game =
            crate::browser::root().find("[data-game=sokoban]:not(.replay,.editor)").is_some() && !is_typing(event);
        if let Some(pasted) = pasted.filter(|pasted| over_game && !pasted.is_empty()) {
            parts::start(lazy!(levels, async import::read_pasted, cx, pasted));
        }
    });
}
