//! Where a level stands among others. Progress goes by a level's content, so reordering loses nothing.

use super::text;
use crate::language::{self, fill};
use gezi_client::levels::{can_change, content_key};
use gezi_json::Json;
use gezi_protocol::Date;
use gezi_rules::Session;

/// The id of our own levels, among collections.
pub const CAMPAIGN: &str = "campaign";
/// The id of the showpieces, which the picker shows among the campaign's levels.
pub const SHOWPIECES: &str = "showpieces";

/// A place in a collection. For any but the campaign, it is in the `meta` of a level's record.
#[derive(Clone)]
pub struct Position {
    pub collection: String,
    /// When the level was picked.
    pub index: usize,
    pub content_key: String,
    count: usize,
}

impl Position {
    pub fn of(session: &Session) -> Option<Position> {
        Position::given(session).or_else(|| {
            let (index, _) = in_campaign(session)?;
            Some(Position::new(session, CAMPAIGN.into(), index, gezi_levels::campaign().count()))
        })
    }

    fn given(session: &Session) -> Option<Position> {
        let meta = meta(session)?;
        let (index, count) = (meta.get_u64("index")? as usize, meta.get_u64("count")? as usize);
        Some(Position::new(session, meta.get_string("collection")?, index, count)).filter(|_| index < count)
    }

    fn new(session: &Session, collection: String, index: usize, count: usize) -> Position {
        Position { collection, index, content_key: content_key(&super::game(session).level().rows()), count }
    }

    /// A collection that can change may have grown since, so only the way to its next level can tell.
    pub fn is_last(&self) -> bool {
        self.index + 1 == self.count && !can_change(&self.collection)
    }
}

/// A level's index and entry, if it is one of the campaign's.
pub fn in_campaign(session: &Session) -> Option<(usize, gezi_levels::Level)> {
    let rows = super::game(session).level().rows();
    gezi_levels::campaign().enumerate().find(|(_, level)| level.board == rows)
}

/// The showpiece that a session plays. The first download must not call this, or it would hold them all.
pub fn showpiece(session: &Session) -> Option<gezi_levels::Level> {
    let rows = super::game(session).level().rows();
    gezi_levels::showpieces().find(|level| level.board == rows)
}

pub fn chapter_title(chapter: usize) -> &'static str {
    let chapter = gezi_levels::chapters().nth(chapter);
    chapter.map_or("", |chapter| if language::is_chinese() { chapter.title_zh } else { chapter.title_en })
}

/// The pushes that earn three stars. A daily level, a generated one or a showpiece has them in its `meta`.
pub fn par(session: &Session) -> Option<u64> {
    in_campaign(session).map(|(_, level)| level.par.into()).or_else(|| meta(session)?.get_u64("par"))
}

/// Whether it is the editor's draft, being tried.
pub fn is_draft(session: &Session) -> bool {
    meta(session).and_then(|meta| meta.get_bool("draft")) == Some(true)
}

/// The date of a daily level.
pub fn day(session: &Session) -> Option<Date> {
    Date::from_digits(&meta(session)?.get_string("day")?)
}

/// The difficulty of a generated level.
pub fn difficulty(session: &Session) -> Option<u8> {
    meta(session)?
        .get_u64("difficulty")
        .filter(|difficulty| (1..=5).contains(difficulty))
        .map(|difficulty| difficulty as u8)
}

pub fn difficulty_name(difficulty: u8) -> &'static str {
    [text::very_easy, text::easy, text::medium, text::hard, text::very_hard][usize::from(difficulty - 1)]()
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
    let given = match (day(session), difficulty(session)) {
        (Some(date), _) => Some(format!("{} {date}", crate::text::daily_short())),
        (_, Some(difficulty)) => Some(fill(text::generated(), &[difficulty_name(difficulty)])),
        _ => meta(session).and_then(|meta| {
            meta.get_string("title_zh").filter(|_| language::is_chinese()).or_else(|| meta.get_string("title"))
        }),
    };
    let given = given.filter(|title| !title.is_empty());
    match (Position::given(session), in_campaign(session)) {
        // Its number may have changed since, and a showpiece has none.
        (Some(Position { collection, .. }), _)
            if (can_change(&collection) || collection == SHOWPIECES) && given.is_some() =>
        {
            given.unwrap_or_default()
        }
        (Some(position), _) => numbered(position.index, &given.unwrap_or_default()),
        (_, Some((index, level))) => numbered(index, title(&level)),
        _ => given.unwrap_or_else(|| text::untitled().into()),
    }
}

pub fn meta(session: &Session) -> Option<Json<'_>> {
    Json::parse(session.opening().meta()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use gezi_rules::Record;
    use gezi_rules::sokoban::{KIND, setup};

    #[test]
    fn only_a_collection_that_cannot_grow_has_a_last_level_for_certain() {
        let is_last = |collection: &str| {
            let meta = format!(r#"{{"collection":"{collection}","index":0,"count":1}}"#);
            let record = Record::new(&KIND, &setup("#####\n#@$.#\n#####"), 0).unwrap().with_meta(&meta).unwrap();
            Position::of(&Session::replay(&record).unwrap()).unwrap().is_last()
        };
        assert_eq!(["316c132657b7cb0a", gezi_client::levels::MINE].map(is_last), [true, false]);
    }

    #[test]
    fn each_level_of_the_campaign_is_found_by_its_session() {
        for (index, level) in gezi_levels::campaign().enumerate() {
            assert_eq!(Position::of(&crate::play::built_in(&KIND, &setup(level.board), 0)).unwrap().index, index);
        }
    }
}
