//! The levels that come with the site, as against a player's own.

use super::super::catalogue::{self, CAMPAIGN, Position};
use super::collection::{Collection, HOST_PREFIX, field};
use gezi_rules::Session;

/// The content keys and names of the levels beside this one: those of its host's collection, or else the campaign's.
pub async fn offered_levels(_cx: crate::play::Context, level: &Session) -> Vec<(String, String)> {
    let collection = Collection::load(hosts_collection(level).as_deref().unwrap_or(CAMPAIGN)).await;
    let levels = collection.into_iter().flat_map(|collection| collection.levels).enumerate();
    levels.map(|(index, level)| (level.content_key, catalogue::numbered(index, &field(&level.json, "title")))).collect()
}

fn hosts_collection(level: &Session) -> Option<String> {
    Some(Position::of(level)?.collection).filter(|id| id.starts_with(HOST_PREFIX))
}
