//! The top of the leaderboard screen: who is playing, or the way to join.

use super::entries;
use crate::browser::element::{El, el};
use crate::parts;
use crate::play::ranked::{leaderboards, text};
use crate::play::{Context, account};
use crate::ui::toast;

pub fn section(cx: Context) -> El {
    let sign_in = move || parts::start(lazy!(account, account::ask_for_code, cx));
    let join = move || parts::start(lazy!(account, account::ask_for_name, cx));
    match leaderboards(cx).account() {
        Some(player) => el("div.row")
            .child(
                &el("p.who")
                    .child(&el("span.note").text(text::playing_as()))
                    .child(&el("b").child(&entries::name(&player.name))),
            )
            .child(&el("button.chip").text(text::account()).on_click(move || account::open(cx))),
        None => el("div.row")
            .child(&el("p.note").text(text::invitation()))
            .child(&el("button.chip").text(text::sign_in()).on_click(sign_in))
            .child(&el("button.chip.primary").text(text::join()).on_click(join)),
    }
}

/// Picks up a new name from another device.
pub async fn check_name(cx: Context) {
    if leaderboards(cx).is_banned().await == Ok(true) {
        toast::warn(text::banned());
    }
}
