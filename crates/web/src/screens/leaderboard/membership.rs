//! Joining, signing in and out, and what a player can do with their name.

use super::entries;
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::count;
use crate::leaderboard::account::{self, Account};
use crate::leaderboard::api::{self, Answer, Failure};
use crate::leaderboard::ledger::{self, Ticket};
use crate::leaderboard::{outbox, text, tickets};
use crate::text as shell;
use crate::ui::widgets::labelled;
use crate::ui::{copy, dialog, form, icons, toast};
use gezi_json::Object;
use std::pin::Pin;

/// A request that the player has asked for. Its error is in their words.
type Errand = Pin<Box<dyn Future<Output = Result<(), String>>>>;

/// The top of the leaderboard screen: who is playing, or the way to join.
pub fn section() -> El {
    match Account::current() {
        Some(account) => el("div.row")
            .child(
                &el("p.who")
                    .child(&el("span.note").text(text::playing_as()))
                    .child(&el("b").child(&entries::name(&account.name))),
            )
            .child(&el("button.chip").text(text::account()).on_click(open_menu)),
        None => el("div.row")
            .child(&el("p.note").text(text::invitation()))
            .child(&el("button.chip").text(text::sign_in()).on_click(ask_for_code))
            .child(&el("button.chip.primary").text(text::join()).on_click(ask_for_name)),
    }
}

/// Picks up a new name from another device.
pub async fn check_name() {
    let Some(account) = Account::current() else { return };
    if let Ok(me) = api::get(Some(&account), "players/me").await {
        take_name(account, &me);
        if me.json().get_bool("banned") == Some(true) {
            toast::warn(text::banned());
        }
    }
}

fn take_name(account: Account, me: &Answer) {
    if let Some(name) = me.json().get_string("name").filter(|name| *name != account.name && account.is_current()) {
        Account { name, ..account }.store();
        super::refresh();
    }
}

fn explain(failure: Failure) -> String {
    if failure == Failure::SignedOut {
        super::refresh();
    }
    text::failure(&failure)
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
        error.set_text(&errand.await.err().unwrap_or_default());
        error.flag("data-busy", false);
    });
}

/// A dialog with one field.
fn ask([title, about, label, action]: [&str; 4], value: &str, errand: fn(String) -> Errand) {
    let error = el("p.error").attr("id", "form-error").attr("role", "alert");
    let shown = error.clone();
    let form = form::one_line(label, value, action, move |typed| run(&shown, errand(typed)));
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
fn confirm(title: &str, about: &str, action: &str, errand: fn(Account) -> Errand) {
    let error = el("p.error").attr("role", "alert");
    let shown = error.clone();
    let act = move || Account::current().map_or_else(dialog::close, |account| run(&shown, errand(account)));
    let choices = el("div.choices")
        .child(&el("button.chip").text(action).on_click(act))
        .child(&el("button.chip").attr("data-autofocus", "").text(shell::cancel()).on_click(dialog::close));
    dialog::open(title, &el("div.stack").child(&el("p").text(about)).child(&error).child(&choices));
}

fn ask_for_name() {
    ask([text::join_title(), text::about_joining(), text::name(), text::join()], "", |name| {
        Box::pin(async move {
            show_code(&enter("players", Object::new().string("name", &name)).await?);
            Ok(())
        })
    });
}

fn ask_for_code() {
    ask([text::sign_in(), text::about_signing_in(), text::recovery_code(), text::sign_in()], "", |code| {
        Box::pin(async move {
            enter("sessions", Object::new().string("recovery_code", &code)).await?;
            if let Some(account) = Account::current() {
                ledger::take_over(&account).await;
                outbox::resume();
            }
            dialog::close();
            Ok(())
        })
    });
}

async fn enter(path: &str, body: Object) -> Result<Answer, String> {
    account::can_be_stored().then_some(()).ok_or(text::storage_blocked())?;
    let answer = api::post(None, path, body).await.map_err(explain)?;
    Account::from_json(answer.json()).ok_or(text::server_away())?.store();
    ledger::tell_other_tabs();
    super::refresh();
    Ok(answer)
}

fn show_code(answer: &Answer) {
    let code = answer.json().get_string("recovery_code").unwrap_or_default();
    let content = el("div")
        .child(&el("p.group").text(text::about_code()))
        .child(&copy::section(text::recovery_code(), &code))
        .child(&el("div.stack").child(&el("button.primary").text(text::code_kept()).on_click(dialog::close)));
    content.find(".copy button").map(|button| button.attr("data-autofocus", ""));
    dialog::open(text::keep_code(), &content);
}

fn open_menu() {
    let menu = el("div.menu")
        .child(&labelled("button", icons::PENCIL, text::rename()).on_click(rename))
        .child(&labelled("button", icons::LOCK, text::new_code()).on_click(renew_code))
        .child(&labelled("button", icons::NEXT, text::sign_out()).on_click(|| spawn(ask_to_sign_out())))
        .child(&labelled("button", icons::BIN, text::delete()).on_click(delete));
    dialog::open(text::account(), &menu);
}

fn rename() {
    let name = Account::current().map(|account| account.name).unwrap_or_default();
    ask([text::rename(), text::about_renaming(), text::name(), text::save()], &name, |name| {
        Box::pin(async move {
            let (account, body) = (Account::current().ok_or(text::signed_out())?, Object::new().string("name", &name));
            let me = api::send(Some(&account), "PATCH", "players/me", Some(body)).await.map_err(explain)?;
            take_name(account, &me);
            dialog::close();
            Ok(())
        })
    });
}

fn renew_code() {
    confirm(text::new_code(), text::about_new_code(), text::make_code(), |account| {
        Box::pin(async move {
            show_code(&api::send(Some(&account), "POST", "players/me/recovery-code", None).await.map_err(explain)?);
            Ok(())
        })
    });
}

async fn ask_to_sign_out() {
    let Some(account) = Account::current() else { return dialog::close() };
    outbox::resume();
    let about = match outbox::games_waiting(&account).await {
        0 => text::about_signing_out().into(),
        games => [&count(text::games_waiting(), &[games as u64]), text::about_signing_out()].concat(),
    };
    confirm(text::sign_out(), &about, text::sign_out(), |account| {
        Box::pin(async move {
            let held = Ticket::all(&account).await;
            // This browser forgets first: the next person must be safe whether or not the server answers.
            leave(&account, text::now_signed_out()).await;
            for ticket in held {
                if let Err(Failure::Away(_)) = tickets::give_back(&account, &ticket.id).await {
                    break;
                }
            }
            drop(api::delete(&account, "sessions/current").await);
            Ok(())
        })
    });
}

fn delete() {
    confirm(text::delete(), text::about_deleting(), text::delete_for_good(), |account| {
        Box::pin(async move {
            api::delete(&account, "players/me").await.map_err(explain)?;
            leave(&account, text::deleted()).await;
            Ok(())
        })
    });
}

async fn leave(account: &Account, farewell: &str) {
    account.forget().await;
    dialog::close();
    toast::tell(farewell);
    super::refresh();
}
