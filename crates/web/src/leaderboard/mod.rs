//! Leaderboards, where the host's server has them. The functions here are the ways in from the page's core. The part
//! `ranked` deals tickets and sends games for a player who has joined; the part `leaderboard` has the screens.

mod account;
mod api;
mod boards;
mod entries;
mod ledger;
mod membership;
mod outbox;
mod referee;
mod screen;
mod seal;
mod text;
mod tickets;

pub use ledger::PREFIX as STORAGE_PREFIX;

use crate::app::Opened;
use crate::browser::{local, spawn, window};
use crate::play::Place;
use crate::storage::saved_game::SavedGame;
use crate::{host, parts, route};
use gezi_json::Json;
use gezi_rules::contest;

pub fn is_on() -> bool {
    host::get(&["leaderboards"]).and_then(Json::as_bool) == Some(true)
}

pub fn has_joined() -> bool {
    is_on() && local::get(&account_name()).is_some()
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
    let game = place.game.kind();
    let board = place.date().map_or(game.id().into(), |date| contest::daily(game, date.digits()));
    route::to(&["leaderboard", &board])
}

pub async fn open(path: &str) -> Option<Opened> {
    lazy!(leaderboard, async screen::open, path).await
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
