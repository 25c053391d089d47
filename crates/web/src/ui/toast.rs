//! Short messages: on screen, or for screen readers alone.

use super::{dialog, icons, widgets};
use crate::browser::element::el;
use crate::browser::time::Timer;
use crate::browser::{by_id, root};
use crate::text;

const ID: &str = "toast";
const NEWS_MS: u32 = 4000;
const WARNING_MS: u32 = 15_000;

pub fn tell(message: &str) {
    show(message, NEWS_MS);
}

/// Shows a message for long enough that it is not missed.
pub fn warn(message: &str) {
    show(message, WARNING_MS);
}

fn show(message: &str, ms: u32) {
    hide();
    let expiry = Timer::default();
    expiry.set(ms, hide);
    // The listener owns the timer, so that ends with the message.
    let close = widgets::icon_only("button", icons::CLOSE, text::close()).on_click(move || {
        expiry.cancel();
        hide();
    });
    let toast = el("div.toast").attr("id", ID).attr("role", "alert").child(&el("p").text(message)).child(&close);
    // Everything outside an open dialog is inert.
    if let Some(host) = dialog::current().or_else(|| root().find("body")) {
        host.add(&toast);
    }
}

/// Takes a message away early, if it is the one that shows.
pub fn withdraw(message: &str) {
    if by_id(ID).and_then(|toast| toast.find("p")?.text_content()).is_some_and(|shown| shown == message) {
        hide();
    }
}

fn hide() {
    if let Some(toast) = by_id(ID) {
        toast.remove();
    }
}

/// Has a screen reader say something.
pub fn announce(message: &str) {
    if let Some(region) = by_id("announcer") {
        // A new node is spoken even if its words are the same as before.
        region.clear();
        region.add(&el("p").text(message));
    }
}
