//! Signing out, clearing a shared computer, and deleting the account.

use super::{forms, text};
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::count;
use crate::play::ranked::{leaderboards, text as ranked};
use crate::play::{Context, export};
use crate::text as shell;
use crate::ui::{dialog, icons, toast, widgets};
use gezi_client::ranked::{SyncState, SyncStatus};

/// The offer to clear the browser, with what that would cost.
#[derive(Clone)]
struct Clearing {
    is_wanted: El,
    warning: El,
    export: El,
}

impl Clearing {
    /// Says whether the player has seen all that there is to warn of.
    fn warn(&self, status: &SyncStatus) -> bool {
        let words = loss(status).filter(|_| self.is_wanted.input().checked()).unwrap_or("");
        let is_known = words.is_empty() || self.warning.text_content().is_some_and(|shown| shown == words);
        self.warning.set_text(words);
        self.export.flag("hidden", words.is_empty());
        is_known
    }
}

/// Why clearing would lose something, if it would.
fn loss(status: &SyncStatus) -> Option<&'static str> {
    match status.state {
        SyncState::Done if status.waiting + status.too_large == 0 => None,
        SyncState::OtherPlayer(_) => Some(text::loses_everything()),
        _ if status.is_on => Some(text::loses_changes()),
        _ => Some(text::loses_everything()),
    }
}

pub async fn ask_to_sign_out(cx: Context) {
    let (boards, progress) = (leaderboards(cx), leaderboards(cx).progress());
    boards.try_again();
    progress.nudge();
    let unsent = match boards.games_waiting().await {
        Ok(0) => String::new(),
        Ok(games) => count(ranked::games_waiting(), &[games as u64]),
        Err(_) => ranked::games_may_wait().into(),
    };
    let (is_wanted, switch) = forms::switch(text::clear_too());
    let clearing = Clearing { is_wanted, warning: forms::error_line(), export: export_button(cx).attr("hidden", "") };
    let panel = el("div.panel").child(&switch).child(&el("p.note").text(text::about_clearing_too()));
    let (panel, ticked) = (panel.child(&clearing.warning).child(&clearing.export), clearing.clone());
    switch.on("change", move |_| {
        let status = progress.status();
        // A round that is under way may yet send everything.
        if status.state != SyncState::Working || !ticked.is_wanted.input().checked() {
            ticked.warn(&status);
        }
    });
    let error = forms::error_line();
    let action = forms::button(ranked::sign_out(), &error, move || Box::pin(sign_out(cx, clearing.clone())));
    let about = el("p").text(&(unsent + ranked::about_signing_out()));
    let content = el("div.stack.account").child(&about).child(&panel).child(&error);
    dialog::open(ranked::sign_out(), &content.child(&forms::or_cancel(&action)));
}

async fn sign_out(cx: Context, clearing: Clearing) -> Result<(), gezi_client::ranked::Failure> {
    let boards = leaderboards(cx);
    if !clearing.is_wanted.input().checked() {
        let finish = forms::finisher();
        boards.sign_out().await;
        finish(ranked::now_signed_out());
        return Ok(());
    }
    let status = boards.progress().sync_now().await;
    // The player may have thought better of it meanwhile.
    if clearing.warn(&status) && clearing.is_wanted.is_connected() && clearing.is_wanted.input().checked() {
        boards.sign_out().await;
        clear_browser(cx, text::signed_out_and_cleared()).await;
    }
    Ok(())
}

pub async fn clear_browser(cx: Context, news: &str) {
    let cleared = leaderboards(cx).progress().clear_browser().await;
    // Whichever dialog is open by now may show what has gone.
    dialog::close();
    if cleared.is_err() {
        return toast::warn(text::not_cleared());
    }
    toast::tell(news);
    cx.reload();
}

pub fn export_button(cx: Context) -> El {
    widgets::labelled("button.chip", icons::DOWNLOAD, shell::export_all()).on_click(move || export::everything(cx))
}

pub fn sign_out_button(cx: Context, selector: &str) -> El {
    widgets::labelled(selector, icons::NEXT, ranked::sign_out()).on_click(move || spawn(ask_to_sign_out(cx)))
}

pub fn ask_to_delete(cx: Context) {
    forms::confirm([ranked::delete(), ranked::about_deleting(), ranked::delete_for_good()], move || {
        let finish = forms::finisher();
        Box::pin(async move { leaderboards(cx).delete_account().await.map(|()| finish(ranked::deleted())) })
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clearing_is_safe_only_after_a_round_that_left_nothing_behind() {
        let done = SyncStatus { state: SyncState::Done, is_on: true, ..SyncStatus::default() };
        assert_eq!(loss(&done), None);
        assert_eq!(loss(&SyncStatus { too_large: 1, ..done.clone() }), Some(text::loses_changes()));
        for state in [SyncState::Offline, SyncState::OwnQuota, SyncState::Working, SyncState::NotStored] {
            assert_eq!(loss(&SyncStatus { state, ..done.clone() }), Some(text::loses_changes()));
        }
        let others = SyncStatus { state: SyncState::OtherPlayer("Bo".into()), ..done };
        for status in [others, SyncStatus { state: SyncState::Off, ..SyncStatus::default() }] {
            assert_eq!(loss(&status), Some(text::loses_everything()));
        }
    }
}
