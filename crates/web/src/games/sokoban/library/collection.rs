//! Finds a collection, be it our campaign, the host's or the player's own, and plays its levels.

use super::super::catalogue::{self, CAMPAIGN};
use super::super::text;
use crate::browser::fetch_text;
use crate::host;
use crate::play::{self, Context};
use crate::ui::toast;
use gezi_client::levels::{Collection, Heading, Level, Library, NotChanged};
use gezi_client::{NotRead, NotStored};
use gezi_json::{Json, Object};
use gezi_rules::Record;
use gezi_rules::sokoban::{KIND, setup};

pub const HOST_PREFIX: &str = "host-";

pub fn library(cx: Context) -> Library<'static> {
    Library::of(&cx.client)
}

/// The result of a change. If there is none, the player has been told why.
pub fn or_tell<T>(changed: Result<T, NotChanged>) -> Option<T> {
    changed.inspect_err(|&refusal| toast::warn(why_not(refusal))).ok()
}

pub fn why_not(refusal: NotChanged) -> &'static str {
    match refusal {
        NotChanged::NotRead => crate::text::not_read(),
        NotChanged::NotStored(NotStored::NoRoom) => text::no_room(),
        NotChanged::NotStored(NotStored::Outdated) => text::changed_elsewhere(),
    }
}

/// What was read. If nothing was, the player has been told.
pub fn if_read<T>(read: Result<T, NotRead>) -> Option<T> {
    or_tell(read.map_err(|NotRead| NotChanged::NotRead))
}

pub fn title(heading: &Heading) -> String {
    Some(heading.text("title")).filter(|title| !title.is_empty()).unwrap_or_else(|| text::untitled_collection().into())
}

pub fn is_own(id: &str) -> bool {
    id != CAMPAIGN && !id.starts_with(HOST_PREFIX)
}

/// The campaign's and the host's.
pub fn offered_headings() -> Vec<Heading> {
    let hosts = host::get(&["collections"]).and_then(Json::items).into_iter().flatten().filter_map(|json| {
        Some(Heading { id: [HOST_PREFIX, &json.get_string("id")?].concat(), json: json.text().into() })
    });
    [Heading::titled(CAMPAIGN, text::campaign())].into_iter().chain(hosts).collect()
}

pub fn campaign() -> Collection {
    let levels = gezi_levels::campaign().map(|level| Level::new(catalogue::title(&level), level.board)).collect();
    Collection { heading: Heading::titled(CAMPAIGN, text::campaign()), levels }
}

/// `None` if it was removed, or is the host's and cannot be fetched.
pub async fn load(cx: Context, id: &str) -> Result<Option<Collection>, NotRead> {
    match id {
        CAMPAIGN => Ok(Some(campaign())),
        _ if is_own(id) => library(cx).collection(id).await,
        _ => Ok(fetch(id).await),
    }
}

async fn fetch(id: &str) -> Option<Collection> {
    let url = offered_headings().iter().find(|heading| heading.id == id)?.text("url");
    let mut collection = Collection::from_lines(&fetch_text(&url).await?);
    collection.heading.id = id.into();
    Some(collection)
}

pub fn play(cx: Context, Collection { heading, levels }: &Collection, index: usize) {
    let Some(level) = levels.get(index) else { return };
    let Ok(record) = Record::new(&KIND, &setup(&level.text("board")), 0) else { return };
    let meta = Object::new().string("title", &level.text("title")).string("collection", &heading.id);
    let meta = meta.number("index", index as u64).number("count", levels.len() as u64).finish();
    let placed = record.clone().with_meta(&meta).ok().filter(|_| heading.id != CAMPAIGN);
    play::choose(cx, &placed.unwrap_or(record));
}
