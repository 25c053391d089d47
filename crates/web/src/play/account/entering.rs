//! Joining, and signing in with either kind of code.

use super::forms::{self, Errand, naming};
use super::{consent, recovery, text};
use crate::browser::element::el;
use crate::browser::spawn;
use crate::host;
use crate::play::ranked::{leaderboards, text as ranked};
use crate::play::{self, Context};
use crate::ui::dialog;
use gezi_client::ranked::typed_pairing_code;

pub fn ask_for_name(cx: Context) {
    ask_to_join(cx, false);
}

/// Sync is ticked only for a player who `came_for_sync`.
pub fn ask_to_join(cx: Context, came_for_sync: bool) {
    let (syncs, switch) = forms::switch(text::sync_choice());
    syncs.flag("checked", came_for_sync);
    syncs.set("aria-describedby", "what-syncs");
    let about = el("p.note").attr("id", "what-syncs").text(text::what_syncs());
    let choice = host::has_sync().then(|| el("div.panel").child(&switch).child(&about));
    let words = [ranked::join_title(), ranked::about_joining(), ranked::name(), ranked::join()];
    forms::ask(words, "", choice.as_ref(), move |name| {
        let syncs = syncs.input().checked();
        Box::pin(async move {
            let code = leaderboards(cx).join(&name).await?;
            if host::has_sync() {
                // The code must show whatever happens. If the server has missed the choice, the player is asked again.
                leaderboards(cx).progress().choose(syncs).await.unwrap_or(());
            }
            fetch_tickets(cx).await;
            recovery::show(cx, &code);
            Ok(())
        })
    });
}

pub fn ask_for_code(cx: Context) {
    forms::ask(
        [ranked::sign_in(), text::about_signing_in(), text::either_code(), ranked::sign_in()],
        "",
        None,
        move |typed| {
            Box::pin(async move {
                let Some(code) = typed_pairing_code(&typed).map(String::from) else {
                    let close = dialog::closer();
                    leaderboards(cx).sign_in(&typed).await?;
                    welcome(cx, close).await;
                    return Ok(());
                };
                let title = naming(text::sign_in_as(), &leaderboards(cx).preview_pairing(&code).await?);
                forms::confirm([&title, text::about_pairing(), ranked::sign_in()], move || pair(cx, code.clone()));
                Ok(())
            })
        },
    );
}

pub fn pair(cx: Context, code: String) -> Errand {
    Box::pin(async move {
        let close = dialog::closer();
        leaderboards(cx).pair(&code).await?;
        welcome(cx, close).await;
        Ok(())
    })
}

async fn welcome(cx: Context, close: impl FnOnce()) {
    fetch_tickets(cx).await;
    close();
    spawn(consent::follow_first_sync(cx));
}

/// A first move waits for nothing, so the games that the player may turn to next get their tickets now.
async fn fetch_tickets(cx: Context) {
    let mut starts = Vec::new();
    for &game in &cx.games {
        starts.extend(play::start::current(cx, game).await);
    }
    leaderboards(cx).get_ready_for(&starts).await;
}
