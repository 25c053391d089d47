//! The player's choices about sync: whether to have it, and what becomes of another player's games in this browser.

use super::forms::{self, naming};
use super::{QUESTIONS_FOLLOW, leaving, recovery, text};
use crate::browser::element::el;
use crate::browser::{root, spawn};
use crate::play::ranked::leaderboards;
use crate::play::{self, Context};
use crate::ui::dialog;
use gezi_client::ranked::SyncState;

/// Puts the question that holds up the sync on the screen, as a card that takes no focus.
pub fn pose_question(cx: Context) {
    let is_free = root().find(".sync-question").is_none() && !dialog::is_open();
    let Some(place) = root().find(QUESTIONS_FOLLOW).filter(|_| is_free) else { return };
    let card = el("section.sync-question.panel").attr("aria-label", text::sync());
    let choices = el("div.choices");
    match leaderboards(cx).progress().status().state {
        SyncState::Unasked => {
            let error = forms::error_line();
            let decline = move || Box::pin(async move { leaderboards(cx).progress().choose(false).await }) as _;
            choices.add(&el("button.chip").text(text::set_up_sync()).on_click(move || turn_on(cx)));
            choices.add(&forms::button(text::no_thanks(), &error, decline));
            card.add(&el("p").text(text::offer()));
            card.add(&error);
        }
        SyncState::OtherPlayer(_) => {
            choices.add(&el("button.chip").text(text::decide()).on_click(move || ask_whose_games(cx)));
            card.add(&el("p").text(text::waits_for_answer()));
        }
        _ => return,
    }
    let _ = place.after_with_node_1(&card.child(&choices));
}

/// A wiped browser loses its token too, so whoever relies on sync must have a recovery code at hand.
pub fn turn_on(cx: Context) {
    let about = [text::what_syncs(), "\n\n", text::code_is_renewed()].concat();
    forms::confirm([text::turn_on(), &about, text::agree()], move || {
        Box::pin(async move {
            leaderboards(cx).progress().choose(true).await?;
            recovery::show(cx, &leaderboards(cx).renew_recovery_code().await?);
            Ok(())
        })
    });
}

pub fn turn_off(cx: Context) {
    forms::confirm([text::turn_off(), text::about_turning_off(), text::turn_off_everywhere()], move || {
        let finish = forms::finisher();
        Box::pin(async move { leaderboards(cx).progress().choose(false).await.map(|()| finish(text::now_off())) })
    });
}

/// Asks about another player's games at once, unless the player has turned to something else by then.
pub async fn follow_first_sync(cx: Context) {
    leaderboards(cx).progress().sync_now().await;
    if !dialog::is_open() && play::with_area(|_| ()).is_none() {
        ask_whose_games(cx);
    }
}

/// Does nothing unless this browser may hold another player's games.
pub fn ask_whose_games(cx: Context) {
    let SyncState::OtherPlayer(name) = leaderboards(cx).progress().status().state else { return };
    let whose = if name.is_empty() { text::somebodys_games().into() } else { naming(text::games_of(), &name) };
    let claim = move || {
        leaderboards(cx).progress().claim_games_here();
        dialog::close();
    };
    let content = el("div.stack.account")
        .child(&el("p").text(&whose))
        .child(&el("button.chip").text(text::claim_games()).on_click(claim))
        .child(&el("button.chip").text(text::clear_first()).on_click(move || ask_to_clear(cx)))
        .child(&el("button.chip").attr("data-autofocus", "").text(text::not_now()).on_click(dialog::close));
    dialog::open(text::whose_games(), &content);
}

fn ask_to_clear(cx: Context) {
    let clear = el("button.chip").text(text::clear());
    let clear = clear.clone().on_click(move || {
        clear.flag("disabled", true);
        spawn(leaving::clear_browser(cx, text::cleared()));
    });
    let content =
        el("div.stack.account").child(&el("p").text(text::about_clearing())).child(&leaving::export_button(cx));
    dialog::open(text::clear_first(), &content.child(&forms::or_cancel(&clear)));
}
