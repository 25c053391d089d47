//! Leaderboards, where the host's server has them. The functions here are the ways in from the page's core. The part
//! `ranked` deals tickets and sends games for a player who has joined; the part `leaderboard` has the screens.

pub mod account;
pub mod api;
pub mod boards;
pub mod ledger;
pub mod outbox;
mod referee;
pub mod seal;
pub mod text;
pub mod tickets;

pub use ledger::PREFIX as STORAGE_PREFIX;

use crate::browser::{local, spawn, window};
use crate::play::Place;
use crate::storage::saved_game::SavedGame;
use crate::{host, parts, route};

pub fn has_joined() -> bool {
    host::has_leaderboards() && local::get(&account_name()).is_some()
}

/// Sites that share an origin share `localStorage`, but not their servers.
fn account_name() -> String {
    let path = window().location().pathname().unwrap_or_default();
    ["player", path.strip_suffix("index.html").unwrap_or(&path)].concat()
}

/// Sends what waits from an earlier visit.
pub fn start() {
    if has_joined() {
        spawn(async {
            if parts::fetch("ranked").await {
                lazy!(ranked, outbox::resume).await;
            }
        });
    }
}

/// Brings a referee to the play screen, or brings the one there up to date. With `restock`, it fetches tickets too.
pub fn summon_referee(restock: bool) {
    spawn(async move {
        if parts::fetch("ranked").await {
            lazy!(ranked, referee::refresh, restock).await;
        }
    });
}

/// The address of the board for a place.
pub fn address(place: &Place) -> String {
    let game = place.game.kind;
    let board =
        place.date().map_or(game.id().to_owned(), |date| gezi_protocol::ContestId::daily(game, date).as_str().into());
    route::to(&["leaderboard", &board])
}

/// Whether a stored game is ranked and can still be played, so that its seed and moves must not get out.
pub async fn is_under_way(game: &SavedGame) -> bool {
    has_joined() && lazy!(ranked, async seal::is_under_way, game).await != Some(false)
}

/// Keeps any further moves of a game off the boards.
pub async fn unrank(game: &str) {
    if has_joined() {
        lazy!(ranked, ledger::forget, game).await;
    }
}
