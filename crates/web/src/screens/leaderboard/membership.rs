//! Joining, signing in and out, and what a player can do with their name.

use super::entries;
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::count;
use crate::play::ranked::{leaderboards, text};
use crate::play::{self, Context};
use crate::text as shell;
use crate::ui::widgets::labelled;
use crate::ui::{copy, dialog, form, icons, toast};
use gezi_client::ranked::{Failure, Leaderboards};
use std::pin::Pin;

/// A request that the player has asked for.
type Errand = Pin<Box<dyn Future<Output = Result<(), Failure>>>>;

/// The top of the leaderboard screen: who is playing, or the way to join.
pub fn section(cx: Context) -> El {
    match leaderboards(cx).account() {
        Some(account) => el("div.row")
            .child(
                &el("p.who")
                    .child(&el("span.note").text(text::playing_as()))
                    .child(&el("b").child(&entries::name(&account.name))),
            )
            .child(&el("button.chip").text(text::account()).on_click(move || open_menu(cx))),
        None => el("div.row")
            .child(&el("p.note").text(text::invitation()))
            .child(&el("button.chip").text(text::sign_in()).on_click(move || ask_for_code(cx)))
            .child(&el("button.chip.primary").text(text::join()).on_click(move || ask_for_name(cx))),
    }
}

/// Picks up a new name from another device.
pub async fn check_name(cx: Context) {
    if leaderboards(cx).is_banned().await == Ok(true) {
        toast::warn(text::banned());
    }
}

/// Runs one errand at a time, and shows its error.
fn run(error: &El, errand: Errand) {
    if error.has_attribute("data-busy") {
        return;
    }
    error.flag("data-busy", true);
    error.clear();
    let error = error.clone();
    spawn(async move {
        error.set_text(&errand.await.err().as_ref().map(text::failure).unwrap_or_default());
        error.flag("data-busy", false);
    });
}

/// A dialog with one field.
fn ask(cx: Context, [title, about, label, action]: [&str; 4], value: &str, errand: fn(Context, String) -> Errand) {
    let error = el("p.error").attr("id", "form-error").attr("role", "alert");
    let shown = error.clone();
    let form = form::one_line(label, value, action, move |typed| run(&shown, errand(cx, typed)));
    if let Some(input) = form.find("input") {
        input
            .attr("data-autofocus", "")
            .attr("dir", "auto")
            .attr("spellcheck", "false")
            .set("aria-describedby", "form-error");
    }
    dialog::open(title, &el("div").child(&el("p.group").text(about)).child(&form).child(&error));
}

/// A dialog with one button, besides the one that cancels.
fn confirm(cx: Context, [title, about, action]: [&str; 3], errand: fn(Leaderboards) -> Errand) {
    let error = el("p.error").attr("role", "alert");
    let shown = error.clone();
    let act = move || run(&shown, errand(leaderboards(cx)));
    let choices = el("div.choices")
        .child(&el("button.chip").text(action).on_click(act))
        .child(&el("button.chip").attr("data-autofocus", "").text(shell::cancel()).on_click(dialog::close));
    dialog::open(title, &el("div.stack").child(&el("p").text(about)).child(&error).child(&choices));
}

fn ask_for_name(cx: Context) {
    ask(cx, [text::join_title(), text::about_joining(), text::name(), text::join()], "", |cx, name| {
        Box::pin(async move {
            let code = leaderboards(cx).join(&name).await?;
            fetch_tickets(cx).await;
            show_code(&code);
            Ok(())
        })
    });
}

fn ask_for_code(cx: Context) {
    ask(cx, [text::sign_in(), text::about_signing_in(), text::recovery_code(), text::sign_in()], "", |cx, code| {
        Box::pin(async move {
            leaderboards(cx).sign_in(&code).await?;
            fetch_tickets(cx).await;
            dialog::close();
            Ok(())
        })
    });
}

/// A first move waits for nothing, so the games that the player may turn to next get their tickets now.
async fn fetch_tickets(cx: Context) {
    let mut starts = Vec::new();
    for &game in &cx.games {
        starts.extend(play::start::current(cx, game).await);
    }
    leaderboards(cx).get_ready_for(&starts).await;
}

fn show_code(code: &str) {
    let content = el("div")
        .child(&el("p.group").text(text::about_code()))
        .child(&copy::section(text::recovery_code(), code))
        .child(&el("div.stack").child(&el("button.primary").text(text::code_kept()).on_click(dialog::close)));
    content.find(".copy button").map(|button| button.attr("data-autofocus", ""));
    dialog::open(text::keep_code(), &content);
}

fn open_menu(cx: Context) {
    let menu = el("div.menu")
        .child(&labelled("button", icons::PENCIL, text::rename()).on_click(move || rename(cx)))
        .child(&labelled("button", icons::LOCK, text::new_code()).on_click(move || renew_code(cx)))
        .child(&labelled("button", icons::NEXT, text::sign_out()).on_click(move || spawn(ask_to_sign_out(cx))))
        .child(&labelled("button", icons::BIN, text::delete()).on_click(move || delete(cx)));
    dialog::open(text::account(), &menu);
}

fn rename(cx: Context) {
    let name = leaderboards(cx).account().map(|account| account.name).unwrap_or_default();
    ask(cx, [text::rename(), text::about_renaming(), text::name(), text::save()], &name, |cx, name| {
        Box::pin(async move { leaderboards(cx).rename(&name).await.map(|()| dialog::close()) })
    });
}

fn renew_code(cx: Context) {
    confirm(cx, [text::new_code(), text::about_new_code(), text::make_code()], |boards| {
        Box::pin(async move { boards.renew_recovery_code().await.map(|code| show_code(&code)) })
    });
}

async fn ask_to_sign_out(cx: Context) {
    leaderboards(cx).try_again();
    let warning = match leaderboards(cx).games_waiting().await {
        Ok(0) => String::new(),
        Ok(games) => count(text::games_waiting(), &[games as u64]),
        Err(_) => text::games_may_wait().into(),
    };
    confirm(cx, [text::sign_out(), &(warning + text::about_signing_out()), text::sign_out()], |boards| {
        Box::pin(async move {
            boards.sign_out().await;
            leave(text::now_signed_out());
            Ok(())
        })
    });
}

fn delete(cx: Context) {
    confirm(cx, [text::delete(), text::about_deleting(), text::delete_for_good()], |boards| {
        Box::pin(async move { boards.delete_account().await.map(|()| leave(text::deleted())) })
    });
}

fn leave(farewell: &str) {
    dialog::close();
    toast::tell(farewell);
}
