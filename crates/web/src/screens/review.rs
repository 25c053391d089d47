//! The way to a coach's review, for the games that have one.

use crate::play::{Context, failure};
use crate::route;
use crate::storage::saved_game::{self, SavedGame};
use crate::ui::screen::Opened;
use gezi_rules::{Record, Session};

pub async fn open(cx: Context, source: &str) -> Opened {
    let is_link = source.starts_with("open/");
    let record = if is_link {
        Record::from_link(&route::to(&[source])).ok()
    } else {
        SavedGame::load(source).await.map(|saved| saved.record())
    };
    let Some(session) = record.and_then(|record| Session::replay(&record).ok()) else { return failure::missing(cx) };
    let Some(review) = cx.game_of(session.kind()).extras.review else { return failure::missing(cx) };
    if !is_link {
        saved_game::mark_reviewed(source);
    }
    review(cx, session).await.unwrap_or_else(|| failure::not_loaded(cx))
}
