//! A text to copy, which also works over plain HTTP, where there is no clipboard API.

use super::{icons, toast, widgets};
use crate::browser::element::{El, el};
use crate::browser::{document, spawn, supports, window};
use crate::text;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlDocument, HtmlTextAreaElement, ShareData};

/// A named, read-only text with buttons that copy it and, where the system can, send it.
pub fn section(name: &str, content: &str) -> El {
    let lines = content.split('\n').count().min(6);
    let field = el("textarea")
        .attr("readonly", "")
        .attr("aria-label", name)
        .attr("rows", &lines.to_string())
        .attr("wrap", "off")
        .text(content);
    let row = el("div.copy").child(&field);
    let add = |button: El, label: &str, work: fn(&HtmlTextAreaElement)| {
        let field = field.clone();
        row.add(
            &button.attr("aria-label", &[label, ": ", name].concat()).on_click(move || work(field.unchecked_ref())),
        );
    };
    add(el("button.chip").text(text::copy()), text::copy(), |field| _ = copy(field));
    if supports(&window().navigator(), "share") {
        add(widgets::icon_only("button", icons::SHARE, text::send()), text::send(), send);
    }
    el("div.group").child(&el("h3").text(name)).child(&row)
}

/// A button that copies a text. The text shows only if the player may have to copy it themselves.
pub fn button(label: &str, content: &str) -> El {
    let field = el("textarea").attr("readonly", "").attr("aria-label", label).attr("hidden", "").text(content);
    let button = el("button.primary").text(label);
    let both = el("div.stack").child(&button).child(&field);
    button.clone().on_click(move || {
        field.flag("hidden", false);
        if copy(field.unchecked_ref()) {
            field.flag("hidden", true);
            button.take_focus();
        }
    });
    both
}

/// Says whether it worked at once.
fn copy(field: &HtmlTextAreaElement) -> bool {
    let _ = field.focus();
    field.select();
    let navigator = window().navigator();
    let copied = document().unchecked_ref::<HtmlDocument>().exec_command("copy") == Ok(true);
    let attempt =
        (!copied && supports(&navigator, "clipboard")).then(|| navigator.clipboard().write_text(&field.value()));
    spawn(async move {
        let copied = match attempt {
            Some(attempt) => JsFuture::from(attempt).await.is_ok(),
            None => copied,
        };
        toast::tell(if copied { text::copied() } else { text::copy_yourself() });
    });
    copied
}

fn send(field: &HtmlTextAreaElement) {
    let data = ShareData::new();
    data.set_text(&field.value());
    let sending = JsFuture::from(window().navigator().share_with_data(&data));
    // It fails when the player changes their mind, which needs no message.
    spawn(async move { drop(sending.await) });
}
