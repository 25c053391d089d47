//! The way to a coach's review, for the games that have one.

use crate::play::{Context, Reviewed, failure};
use crate::route;
use crate::ui::screen::Opened;
use gezi_client::history;
use gezi_rules::{Record, Session};

pub async fn open(cx: Context, source: &str) -> Opened {
    let (record, own) = if source.starts_with("open/") {
        (Record::from_link(&route::to(&[source])).ok(), None)
    } else {
        match super::shared::load(cx, source).await {
            Ok(saved) => (Some(saved.record()), Some(saved)),
            Err(failure) => return failure,
        }
    };
    let Some(session) = record.and_then(|record| Session::replay(&record).ok()) else { return failure::missing() };
    let Some(review) = cx.game_of(session.kind()).extras.review else { return failure::missing() };
    own.as_ref().inspect(|own| history::mark_reviewed(&cx.client, own.id()));
    review(cx, Box::new(Reviewed { session, own })).await.unwrap_or_else(|| failure::not_loaded(cx))
}
