//! The way to a coach's review, for the games that have one, and back.

use super::failure;
use crate::app::{self, Opened};
use crate::storage::saved_game::{self, SavedGame};
use crate::{games, route};
use gezi_rules::{GameKind, Record, Session};
use std::cell::RefCell;

thread_local! {
    /// The address to which closing a review leads.
    static CAME_FROM: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// `source` is a stored game's id, or `open/` and a link's data.
pub fn go_to(source: &str) {
    CAME_FROM.set(Some(route::fragment()));
    app::go(&route::to(&["review", source]));
}

pub fn close(game: &GameKind) {
    app::go(&CAME_FROM.take().unwrap_or_else(|| route::to(&[game.id()])));
}

pub async fn open(source: &str) -> Opened {
    let is_link = source.starts_with("open/");
    let record = if is_link {
        Record::from_link(&route::to(&[source])).ok()
    } else {
        SavedGame::load(source).await.map(|saved| saved.record())
    };
    let Some(session) = record.and_then(|record| Session::replay(&record).ok()) else { return failure::missing() };
    let Some(review) = games::of(session.kind()).reviewer() else { return failure::missing() };
    if !is_link {
        saved_game::mark_reviewed(source);
    }
    review(session).await.unwrap_or_else(failure::not_loaded)
}
