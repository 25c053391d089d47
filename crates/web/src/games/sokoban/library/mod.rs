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
mod rows;
pub mod sets;
mod shelf;
mod showpiece;
mod solutions;
pub mod thumbnail;
mod under_way;

use super::catalogue::Position;
use crate::browser::{events, window};
use crate::input::is_typing;
use crate::parts;
use crate::play::Context;
use gezi_rules::Session;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent};

pub fn open_picker(cx: Context, start: &Session) {
    parts::start(lazy!(levels, async picker::open_at, cx, Position::of(start)));
}

pub fn open_solutions(cx: Context, start: Session, current: Session) {
    parts::start(lazy!(levels, async solutions::open, cx, start, current));
}

pub fn play_next(cx: Context, position: Position) {
    parts::start(lazy!(levels, async picker::play_next, cx, position));
}

pub fn play_showpiece(cx: Context, chapter: usize) {
    parts::start(lazy!(levels, showpiece::play, cx, chapter));
}

/// A level file can be dropped anywhere, and levels or moves can be pasted over the game.
pub fn listen(cx: Context) {
    events::listen(&window(), "dragover", |event| {
        if !is_typing(event) {
            event.prevent_default();
        }
    });
    events::listen(&window(), "drop", move |event| {
        if let Some(file) =
            event.unchecked_ref::<DragEvent>().data_transfer().and_then(|dropped| dropped.files()?.get(0))
        {
            event.prevent_default();
            parts::start(lazy!(levels, async import::read_file, cx, file));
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
