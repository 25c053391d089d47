//! The addresses that lead to no board. Each screen has a part of its own, and the way to it is kept out of the first download too.

use super::{history, leaderboard, review, shared, together};
use crate::play::{Context, account};
use crate::ui::screen::Opened;

/// `path` is the address after `#/`.
pub async fn open(cx: Context, path: &str) -> Option<Opened> {
    match path.split_once('/').unwrap_or((path, "")) {
        ("history", selection) => lazy!(history, async history::open, cx, selection).await,
        ("replay", id) => lazy!(replay, async shared::open_past, cx, id).await,
        ("review", source) => lazy!(review, async review::open, cx, source).await,
        ("leaderboard", board) => lazy!(leaderboard, async leaderboard::open, cx, board).await,
        ("pair", code) => lazy!(account, async account::open_pairing, cx, code).await,
        _ => together::open(cx, path).await,
    }
}
