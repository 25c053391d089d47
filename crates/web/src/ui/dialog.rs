//! The one modal dialog. The browser holds the focus in it and returns it; the back button closes it.
//!
//! For the back button, opening adds a history entry. Closing leaves the entry there for the next
//! dialog, since going back is slow enough to race with whatever the player does next. Stepping
//! back off a spare entry then takes one more step.

use super::{icons, screen, widgets};
use crate::browser::element::{El, el};
use crate::browser::{by_id, embed, events, root, window};
use crate::{route, text};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::HtmlDialogElement;

const ID: &str = "dialog";
const DIALOG_ENTRY: &str = "dialog";
const ENTRY_BENEATH: &str = "beneath";

thread_local! {

    /// While the current history entry is a dialog's: its fragment. The browser does not say which entry was left.
    static ENTRY: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub fn listen() {
    note_entry();
    events::listen(&window(), "popstate", |_| {
        let stepped_off = ENTRY.take() == Some(route::fragment()) && entry_state() == ENTRY_BENEATH;
        note_entry();
        if is_open() {
            close();
        } else if stepped_off && screen::with_any(|screen| screen.go_back()) != Some(true) {
            let _ = window().history().and_then(|history| history.back());
        }
    });
}

pub fn is_open() -> bool {
    current().is_some()
}

pub fn current() -> Option<El> {
    by_id(ID)
}

/// Shows `content` in place of any dialog that is open.
pub fn open(title: &str, content: &El) {
    dismiss();
    let top = el("div.dialog-top")
        .child(&el("h2").attr("id", "dialog-title").text(title))
        .child(&widgets::icon_only("button", icons::CLOSE, text::close()).on_click(close));
    let dialog = el("dialog")
        .attr("id", ID)
        .attr("aria-labelledby", "dialog-title")
        .child(&top)
        .child(&el("div.dialog-body").child(content))
        // `close` comes only with the next frame, and a key pressed before then would be lost. Not all browsers send `cancel`.
        .on("cancel", |event| close_if_target(event, "dialog#dialog"))
        .on("close", |event| close_if_target(event, "dialog#dialog"))
        .on("mousedown", |event| close_if_target(event, "dialog"));
    if let Some(body) = root().find("body") {
        body.add(&dialog);
    }

    screen::attention(false);

    let _ = dialog.unchecked_ref::<HtmlDialogElement>().show_modal();
    if let Some(first) = content.find("[data-autofocus]") {
        first.take_focus();
    }
    add_entry();
}

/// Has the open dialog listen for what [`notify`] tells it.
pub fn on(news: &'static str, handler: impl Fn() + 'static) {
    current().map(|dialog| dialog.on(news, move |_| handler()));
}

pub fn notify(news: &str) {
    if let Some((dialog, event)) = current().zip(web_sys::Event::new(news).ok()) {
        let _ = dialog.dispatch_event(&event);
    }
}

pub fn close() {
    if dismiss() {
        screen::attention(true);
    }
}

/// Gives the way to close the dialog that is open now, after slow work. If another has taken its place, that one stays.
pub fn closer() -> impl FnOnce() {
    let opened = current();
    move || {
        if opened.is_some_and(|dialog| dialog.is_connected()) {
            close();
        }
    }
}

/// The dialog's children fill it, so a press on the dialog itself is a press on the backdrop.
fn close_if_target(event: &web_sys::Event, selector: &str) {
    if El::target_of(event).is_some_and(|target| target.is_connected() && target.matches(selector) == Ok(true)) {
        event.prevent_default();
        close();
    }
}

fn dismiss() -> bool {
    let Some(dialog) = current() else { return false };

    dialog.unchecked_ref::<HtmlDialogElement>().close();
    dialog.remove();
    true
}

/// A screen that has no address of its own can use the entry too.
pub fn add_entry() {
    let Ok(history) = window().history() else { return };
    if entry_state() != DIALOG_ENTRY && !embed::is_on() {
        let _ = history.replace_state(&ENTRY_BENEATH.into(), "");
        let _ = history.push_state(&DIALOG_ENTRY.into(), "");
        note_entry();
    }
}

fn note_entry() {
    ENTRY.set((entry_state() == DIALOG_ENTRY).then(route::fragment));
}

fn entry_state() -> String {
    window().history().and_then(|history| history.state()).ok().and_then(|state| state.as_string()).unwrap_or_default()
}
