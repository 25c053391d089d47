//! What the account's dialogs are made of.

use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::fill;
use crate::play::ranked::text;
use crate::text as shell;
use crate::ui::{dialog, toast};
use gezi_client::ranked::Failure;
use std::pin::Pin;

/// A request that the player has asked for.
pub type Errand = Pin<Box<dyn Future<Output = Result<(), Failure>>>>;

pub fn error_line() -> El {
    el("p.error").attr("role", "alert")
}

/// Runs one errand at a time, and shows its error.
pub fn run(error: &El, errand: Errand) {
    if error.has_attribute("data-busy") {
        return;
    }
    error.flag("data-busy", true);
    error.clear();
    let error = error.clone();
    spawn(async move {
        if let Err(failure) = errand.await {
            error.set_text(&text::failure(&failure));
        }
        error.flag("data-busy", false);
    });
}

pub fn button(label: &str, error: &El, errand: impl Fn() -> Errand + 'static) -> El {
    let error = error.clone();
    el("button.chip").text(label).on_click(move || run(&error, errand()))
}

/// A dialog with one field, and perhaps `more` between that and its button.
pub fn ask(
    [title, about, label, action]: [&str; 4],
    value: &str,
    more: Option<&El>,
    errand: impl Fn(String) -> Errand + 'static,
) {
    let input = el("input").attr("maxlength", "200").attr("autocomplete", "off").attr("value", value);
    let input = input.attr("data-autofocus", "").attr("dir", "auto").attr("spellcheck", "false");
    input.set("aria-describedby", "form-error");
    let error = error_line().attr("id", "form-error");
    let field = el("label").child(&el("span.note").text(label)).child(&input);
    let form = el("form.stack.account").child(&el("p").text(about)).child(&field).child(&error);
    more.inspect(|more| form.add(more));
    let form = form.child(&el("button.primary").text(action)).on("submit", move |event| {
        event.prevent_default();
        run(&error, errand(input.value().trim_ascii().into()));
    });
    dialog::open(title, &form);
}

/// A dialog with one button, besides the one that cancels.
pub fn confirm([title, about, action]: [&str; 3], errand: impl Fn() -> Errand + 'static) {
    let error = error_line();
    let content = el("div.stack.account").child(&el("p").text(about)).child(&error);
    dialog::open(title, &content.child(&or_cancel(&button(action, &error, errand))));
}

pub fn or_cancel(action: &El) -> El {
    let cancel = el("button.chip").attr("data-autofocus", "").text(shell::cancel()).on_click(dialog::close);
    el("div.choices").child(action).child(&cancel)
}

/// A box that is not ticked, and the same with its label.
pub fn switch(label: &str) -> (El, El) {
    let input = el("input").attr("type", "checkbox");
    (input.clone(), el("label.switch").child(&input).child(&el("b").text(label)))
}

/// Puts a player's name into a sentence, so that its direction cannot spill.
pub fn naming(sentence: &str, name: &str) -> String {
    fill(sentence, &[&["\u{2068}", name, "\u{2069}"].concat()])
}

/// Gives the way to close the dialog that is open now, and to say that its errand is done.
pub fn finisher() -> impl FnOnce(&str) {
    let close = dialog::closer();
    move |news| {
        close();
        toast::tell(news);
    }
}
