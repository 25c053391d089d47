//! Where a level stands among others. Progress goes by a level's content, so reordering loses nothing.

use super::text;
use crate::language::{self, fill};
use crate::storage::{fingerprint, saved_game};
use gezi_rules::Session;
use gezi_rules::json::Json;
use gezi_rules::sokoban::{KIND, setup};

/// The id of our own levels, among collections.
pub const CAMPAIGN: &str = "campaign";

/// A place in a collection. For any but the campaign, it is in the `meta` of a level's record.
#[derive(Clone)]
pub struct Position {
    pub collection: String,
    pub index: usize,
    pub count: usize,
}

impl Position {
    pub fn of(session: &Session) -> Option<Position> {
        let given = || {
            let meta = meta(session)?;
            let (index, count) = (meta.get_u64("index")? as usize, meta.get_u64("count")? as usize);
            Some(Position { collection: meta.get_string("collection")?, index, count }).filter(|_| index < count)
        };
        given().or_else(|| {
            let key = saved_game::setup_key(session);
            let index = gezi_levels::campaign().position(|level| setup_key(&content_key(level.board)) == key)?;
            Some(Position { collection: CAMPAIGN.into(), index, count: gezi_levels::campaign().count() })
        })
    }

    pub fn is_last(&self) -> bool {
        self.index + 1 == self.count
    }
}

pub fn content_key(board: &str) -> String {
    fingerprint(&setup(board))
}

pub fn setup_key(content_key: &str) -> String {
    [KIND.id(), "/", content_key].concat()
}

pub fn title(level: &gezi_levels::Level) -> &'static str {
    if language::is_chinese() { level.title_zh } else { level.title_en }
}

/// A title such as "12" or none at all adds nothing to the number.
pub fn numbered(index: usize, title: &str) -> String {
    let number = (index + 1).to_string();
    if title.is_empty() || title == number {
        fill(text::level_number(), &[&number])
    } else {
        [&number, " · ", title].concat()
    }
}

pub fn name(session: &Session) -> String {
    let given = meta(session).and_then(|meta| meta.get_string("title"));
    match Position::of(session) {
        Some(Position { collection, index, .. }) if collection == CAMPAIGN => {
            numbered(index, gezi_levels::campaign().nth(index).as_ref().map_or("", title))
        }
        Some(position) => numbered(position.index, &given.unwrap_or_default()),
        None => given.filter(|title| !title.is_empty()).unwrap_or_else(|| text::untitled().into()),
    }
}

fn meta(session: &Session) -> Option<Json<'_>> {
    Json::parse(session.opening().meta()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_of_the_campaign_is_found_by_its_session() {
        for (index, level) in gezi_levels::campaign().enumerate() {
            assert_eq!(Position::of(&crate::games::built_in(&KIND, &setup(level.board), 0)).unwrap().index, index);
        }
    }
}
