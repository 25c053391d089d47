//! The levels that come with the site, as against a player's own.

use super::super::catalogue::{self, CAMPAIGN, Position};
use super::collection::{self, HOST_PREFIX};
use crate::play::Context;
use gezi_rules::Session;

/// The content keys and names of the levels beside this one: those of its host's collection, or else the campaign's.
pub async fn offered_levels(cx: Context, level: &Session) -> Vec<(String, String)> {
    let hosts = Position::of(level).map(|position| position.collection).filter(|id| id.starts_with(HOST_PREFIX));
    let collection = collection::load(cx, hosts.as_deref().unwrap_or(CAMPAIGN)).await;
    let levels = collection.into_iter().flatten().flat_map(|collection| collection.levels).enumerate();
    levels.map(|(index, level)| (level.content_key.clone(), catalogue::numbered(index, &level.text("title")))).collect()
}
