//! Shows a recovery code, which the server gives only once, until the player says that they have kept it.

use super::{consent, forms, text};
use crate::browser::canvas::Canvas;
use crate::browser::element::{El, el};
use crate::browser::{files, spawn};
use crate::play::ranked::{leaderboards, text as ranked};
use crate::play::{Context, share};
use crate::ui::{copy, dialog, icons, widgets};
use crate::{host, route};
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::HtmlCanvasElement;

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 500.0;

/// It goes with its dialog. A browser lets no page refuse Back, or Escape twice, so a code that is not kept comes back.
struct Showing {
    cx: Context,
    unkept: Cell<Option<String>>,
}

impl Drop for Showing {
    fn drop(&mut self) {
        if let (cx, Some(code)) = (self.cx, self.unkept.take()) {
            spawn(async move { show_with(cx, &code, text::keep_it_first()) });
        }
    }
}

pub fn renew(cx: Context) {
    forms::confirm([ranked::new_code(), ranked::about_new_code(), ranked::make_code()], move || {
        Box::pin(async move { leaderboards(cx).renew_recovery_code().await.map(|code| show(cx, &code)) })
    });
}

pub fn show(cx: Context, code: &str) {
    show_with(cx, code, "");
}

fn show_with(cx: Context, code: &str, reminder: &str) {
    let showing = Showing { cx, unkept: Cell::new(Some(code.into())) };
    let kept = el("button.primary").text(ranked::code_kept()).on_click(move || {
        showing.unkept.take();
        dialog::close();
        spawn(consent::follow_first_sync(showing.cx));
    });
    let (place, drawn) = (el("div.stack"), String::from(code));
    let save = widgets::labelled("button.chip", icons::DOWNLOAD, text::save_picture());
    let content = el("div.stack.account")
        .child(&el("p").text(ranked::about_code()))
        .child(&copy::section(ranked::recovery_code(), code))
        .child(&place.clone().child(&save))
        .child(&forms::error_line().text(reminder))
        .child(&kept);
    save.on_click(move || offer_picture(cx, &drawn, &place));
    content.find(".copy button").map(|button| button.attr("data-autofocus", ""));
    dialog::open(ranked::keep_code(), &content);
    dialog::current().and_then(|dialog| dialog.find(".dialog-top button")).inspect(|close| close.remove());
}

/// An app's browser saves no file, but saves a picture with a `data:` address that is pressed and held.
fn offer_picture(cx: Context, code: &str, place: &El) {
    let name = leaderboards(cx).account().map(|account| account.name).unwrap_or_default();
    let address = draw(&name, code).element.unchecked_ref::<HtmlCanvasElement>().to_data_url().unwrap_or_default();
    if place.find("img").is_none() {
        place.add(&el("img.code-picture").attr("alt", text::code_picture()).attr("src", &address));
        place.add(&el("p.note").text(if files::can_be_saved() { text::picture_saved() } else { text::hold_picture() }));
    }
    if files::can_be_saved() {
        el("a").attr("href", &address).attr("download", "gezi-recovery-code.png").click();
    }
}

/// Dark on white in every theme, so that it prints.
fn draw(name: &str, code: &str) -> Canvas {
    let canvas = Canvas::new();
    canvas.element.set("width", &(WIDTH as u32).to_string());
    canvas.element.set("height", &(HEIGHT as u32).to_string());
    canvas.rectangle("#fff", 0.0, 0.0, WIDTH, HEIGHT);
    canvas.rectangle("#f6f1e7", 40.0, 190.0, WIDTH - 80.0, 120.0);
    canvas.set_text_align("center");
    for (words, font, y) in [
        (&*[&host::title(), " · ", ranked::recovery_code()].concat(), "800 44px", 70.0),
        (name, "500 36px", 135.0),
        (code, "800 52px", 252.0),
        (&route::own_address(), "500 32px", 365.0),
        (text::keep_secret(), "500 28px", 430.0),
    ] {
        share::write(&canvas, words, font, "#2b2a33", (WIDTH / 2.0, y), WIDTH - 120.0);
    }
    canvas
}
