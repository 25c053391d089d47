//! All that joining takes: a name.

use super::text;
use crate::browser::element::el;
use crate::browser::spawn;
use crate::language::fill;
use crate::platform::Fetch;
use crate::play::{Context, header};
use crate::route;
use crate::screens::together;
use crate::ui::screen::{Opened, Plain};
use crate::ui::{form, widgets};
use gezi_client::room::Attendee;

pub fn open(cx: Context, code: &str) -> Opened {
    let (title, code) = (fill(text::room(), &[code]), code.to_string());
    let error = el("p.error").attr("id", "form-error").attr("role", "alert");
    let shown = error.clone();
    let form = form::one_line(text::your_name(), "", text::join(), move |name| {
        if shown.has_attribute("data-busy") {
            return;
        }
        shown.flag("data-busy", true);
        shown.clear();
        let (shown, code) = (shown.clone(), code.clone());
        spawn(async move {
            match Attendee::join(&cx.client, &Fetch, &together::keyring(cx), &code, &name).await {
                Ok(()) => cx.reload(),
                Err(failure) => {
                    shown.set_text(&text::failure(&failure));
                    shown.flag("data-busy", false);
                }
            }
        });
    });
    if let Some(input) = form.find("input") {
        input
            .attr("data-autofocus", "")
            .attr("dir", "auto")
            .attr("spellcheck", "false")
            .set("aria-describedby", "form-error");
    }
    let card = el("div.seat").child(&form).child(&error).child(&el("p.note").text(text::about_names()));
    let top = header::below(&route::to(&["room"]), text::another_room(), &widgets::heading(&title));
    Opened { element: el("main.sheet.lounge").child(&top).child(&card), title, screen: Box::new(Plain) }
}
