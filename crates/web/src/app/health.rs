//! Tells the player what the client reports, and keeps a sign on screen while storage is in trouble.

use crate::browser::{by_id, console, root, spawn};
use crate::play::{Context, ranked};
use crate::text;
use crate::ui::{screen, toast};
use gezi_client::{Event, Health, Table, transfer};

pub fn hear(cx: Context, event: Event) {
    if cx.follower.get().is_some_and(|follower| follower.holds_back(&event)) {
        return;
    }
    match &event {
        Event::Failed(cause) => console::warn(cause, ""),
        Event::SetAside => toast::warn(text::set_aside()),
        Event::RanksChanged => ranked::connect(cx),
        Event::Unmerged => spawn(async move { _ = lazy!(settings, async take_in, cx).await }),
        Event::Health(health) => {
            show(cx);
            match health {
                Health::NotSaving => toast::warn(text::not_saved()),
                _ => toast::withdraw(text::not_saved()),
            }
        }
        Event::Changed(_) | Event::SignedOut => {}
    }
    screen::with_any(move |screen| screen.hear(&event));
}

/// After a failure, the rows wait for the next visit or export.
async fn take_in(cx: Context) {
    if transfer::take_in_unmerged(&cx.client).await.is_ok_and(|games| games > 0) {
        toast::tell(text::kept_both());
        cx.client.hear(&Table::Results.key(""));
    }
}

/// Call it after a change of language too.
pub fn show(cx: Context) {
    let words = match cx.client.health() {
        Health::Fine => "",
        Health::Slow => text::storage_slow(),
        Health::NotSaving => text::not_saving(),
    };
    root().flag("data-unwell", !words.is_empty());
    by_id("health").iter().for_each(|sign| sign.set_text(words));
}
