//! A row above the buttons of the play screen: a slider over the moves, and the way to the bookmarks.

use super::super::commands::SokobanCommand;
use super::super::controls::SokobanControls;
use super::{bookmarks, redo, redoes_previous, text};
use crate::browser::element::{El, el};
use crate::browser::{root, spawn};
use crate::language::count;
use crate::play::{self, PlayArea};
use crate::text as shared;
use crate::ui::{dialog, icons, widgets};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

const ROW: &str = ".study-row";

pub fn open() {
    dialog::close();
    close();
    add_row().take_focus();
}

pub fn is_open() -> bool {
    root().find(ROW).is_some()
}

/// Gives the slider.
pub fn add_row() -> El {
    let slider = el("input").attr("type", "range").attr("aria-label", shared::position());
    let moved = slider.clone();
    let slider = slider
        .on("input", move |_| spawn(seek(moved.value().parse().unwrap_or(0))))
        .on("keydown", |event| event.dyn_ref().into_iter().for_each(press))
        // After a drag, the arrow keys should move the keeper again.
        .on("pointerup", |_| play::focus_board());
    let row = el("div.study-row")
        .child(&slider)
        .child(&widgets::icon_only("button", bookmarks::ICON, text::bookmarks()).on_click(|| spawn(bookmarks::open())))
        .child(&widgets::icon_only("button", icons::CLOSE, text::hide_slider()).on_click(close));
    let shown = slider.clone();
    play::with_area(move |area| {
        if let Some(controls) = root().find(".play .controls") {
            let _ = controls.prepend_with_node_1(&row);
        }
        follow(&shown, area);
        area.watcher = Some(Box::new(move |area| follow(&shown, area)));
    });
    slider
}

fn close() {
    play::with_area(|area| area.watcher = None);
    root().find(ROW).iter().for_each(El::remove);
    play::focus_board();
}

/// These keys do on the slider what they do on the board. The browser's own PageUp would go the other way.
fn press(event: &KeyboardEvent) {
    match event.key().as_str() {
        "PageUp" => play::run(SokobanCommand::Back.into()),
        "PageDown" => play::run(SokobanCommand::Ahead.into()),
        "Escape" => close(),
        _ => return,
    }
    event.prevent_default();
}

async fn seek(cursor: usize) {
    if redo::reach_back().await.is_some() {
        play::with_controls(move |controls: &mut SokobanControls, area| controls.seek(area, cursor));
    }
}

fn follow(slider: &El, area: &PlayArea) {
    let Some(id) = area.active.previous().filter(|_| redoes_previous(area)).cloned() else {
        return show(slider, area.session().cursor(), area.session().steps().len());
    };
    let (cx, slider) = (area.cx, slider.clone());
    spawn(async move {
        let length = redo::load(cx, &id).await.map_or(0, |previous| previous.session().steps().len());
        play::with_area(move |area| {
            if redoes_previous(area) {
                show(&slider, area.session().cursor(), length);
            }
        });
    });
}

fn show(slider: &El, cursor: usize, length: usize) {
    slider.set("max", &length.to_string());
    slider.input().set_value(&cursor.to_string());
    slider.set("aria-valuetext", &count(text::move_of(), &[cursor as u64, length as u64]));
}
