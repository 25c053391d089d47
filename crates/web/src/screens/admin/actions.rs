//! What the buttons do. What can be taken back is done at once, and the rest after a question.

use super::{administration, refresh, show_shut, text};
use crate::browser::element::{El, el};
use crate::browser::{files, spawn, time};
use crate::language::fill;
use crate::platform::SaveAs;
use crate::play::Context;
use crate::text as shell;
use crate::ui::{dialog, form, icons, toast, widgets};
use gezi_client::admin::{Download, Order, Place, Player, Shut};
use gezi_client::platform::Task;
use gezi_client::ranked::Failure;
use gezi_protocol::BoardId;

/// Runs one errand at a time for a control. A failure goes to its dialog's `.error`, or else to a toast.
fn run(cx: Context, control: &El, errand: Task<Result<(), Failure>>) {
    if control.has_attribute("aria-disabled") {
        return;
    }
    control.set("aria-disabled", "true");
    let control = control.clone();
    spawn(async move {
        let outcome = errand.await;
        control.flag("aria-disabled", false);
        let error = control.within("dialog").filter(|_| control.is_connected()).and_then(|open| open.find(".error"));
        match (outcome, error) {
            (Ok(()), _) => {}
            (Err(Failure::SignedOut), _) if control.is_connected() => show_shut(cx, Shut::Revoked),
            (Err(failure), Some(error)) => error.set_text(&text::failure(&failure)),
            (Err(failure), None) => toast::warn(&text::failure(&failure)),
        }
    });
}

fn give(cx: Context, control: &El, order: Order, done: String) {
    let pressed = control.clone();
    let errand = async move {
        administration(cx).order(&order).await?;
        if pressed.is_connected() && pressed.within("dialog").is_some() {
            dialog::close();
            if let Order::Reset(_) = order {
                cx.replace(&Place::Boards.address());
            }
        }
        refresh();
        toast::tell(&done);
        Ok(())
    };
    run(cx, control, Box::pin(errand));
}

/// Makes a button give an order, and then say that it is `done`.
pub fn ordering(button: El, cx: Context, order: Order, done: String) -> El {
    button.clone().on_click(move || give(cx, &button, order.clone(), done.clone()))
}

pub fn downloading(button: El, cx: Context, download: Download) -> El {
    button.clone().on_click(move || {
        if !files::can_be_saved() {
            return toast::warn(text::saves_no_files());
        }
        let name = match &download {
            Download::Backup => format!("gezi-{}.db", time::today()),
            Download::Export(board, period) => [board.as_str(), "-", period, ".csv"].concat(),
        };
        let download = download.clone();
        run(cx, &button, Box::pin(async move { administration(cx).download(&download, &SaveAs(name)).await }));
    })
}

pub fn rename(cx: Context, player: &Player) {
    let (content, id) = (el("div").child(&el("p.group").text(text::about_renaming())), player.id.clone());
    let around = content.clone();
    let form = form::one_line(text::name(), &player.name, text::save(), move |name| {
        let Some(save) = around.find("button") else { return };
        give(cx, &save, Order::Rename(id.clone(), name), text::is_renamed().into());
    });
    form.find("input").map(|input| input.attr("data-autofocus", "").attr("dir", "auto").attr("spellcheck", "false"));
    dialog::open(text::rename(), &content.child(&form).child(&el("p.error").attr("role", "alert")));
}

pub fn export(cx: Context, board: &BoardId) {
    let periods = [("all", text::all_time()), ("week", text::this_week()), ("today", text::today())];
    let menu = el("div.menu");
    // A daily has one period.
    for (period, label) in periods.into_iter().take(if board.date().is_some() { 1 } else { 3 }) {
        let button = widgets::labelled("button", icons::DOWNLOAD, label);
        menu.add(&downloading(button, cx, Download::Export(board.clone(), period)));
    }
    let content = el("div.stack").child(&el("p").text(text::about_export())).child(&menu);
    dialog::open(text::export(), &content.child(&el("p.error").attr("role", "alert")));
}

pub fn reset(cx: Context, board: &BoardId, name: &str) {
    let about = fill(text::about_reset(), &[name, if board.is_puzzle() { text::both_boards() } else { "" }]);
    let yes = el("button.chip").text(text::delete_scores());
    confirm(text::ask_reset(), &about, &ordering(yes, cx, Order::Reset(board.clone()), text::is_reset().into()));
}

pub fn close_room(cx: Context, code: &str) {
    let yes = el("button.chip").text(text::close_for_good());
    let yes = ordering(yes, cx, Order::CloseRoom(code.into()), text::is_closed().into());
    confirm(&fill(text::ask_close(), &[code]), text::about_closing(), &yes);
}

pub fn forget(cx: Context) {
    let yes = el("button.chip").text(text::forget_it()).on_click(move || {
        administration(cx).forget();
        show_shut(cx, Shut::NoSecret);
    });
    confirm(text::ask_forget(), text::about_forgetting(), &yes);
}

fn confirm(question: &str, about: &str, yes: &El) {
    let no = el("button.chip").attr("data-autofocus", "").text(shell::cancel()).on_click(dialog::close);
    let content = el("div.stack").child(&el("p").text(about)).child(&el("p.error").attr("role", "alert"));
    dialog::open(question, &content.child(&el("div.choices").child(yes).child(&no)));
}
