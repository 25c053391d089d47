//! The sets of levels from which a room's host picks: each chapter of the campaign, and every collection.

use super::super::catalogue::{self, CAMPAIGN};
use super::collection;
use crate::play::Context;
use gezi_client::levels::Level;

/// Their ids and names. If the player's own cannot be read, the player is told.
pub async fn level_sets(cx: Context) -> Vec<(String, String)> {
    let chapter = |index| (format!("{CAMPAIGN}/{index}"), catalogue::chapter_title(index).into());
    let own = collection::if_read(collection::library(cx).headings().await).unwrap_or_default();
    let collections = collection::offered_headings().into_iter().chain(own);
    let collections = collections.map(|heading| (heading.id.clone(), collection::title(&heading)));
    (0..gezi_levels::chapters().count()).map(chapter).chain(collections).collect()
}

/// `None` if it cannot be read or fetched.
pub async fn level_set(cx: Context, id: &str) -> Option<Vec<Level>> {
    let Some((CAMPAIGN, chapter)) = id.split_once('/') else {
        return Some(collection::load(cx, id).await.ok()??.levels);
    };
    let levels = gezi_levels::campaign().filter(|level| level.chapter.to_string() == chapter);
    Some(levels.map(|level| Level::new(catalogue::title(&level), level.board)).collect())
}
