//! Where a level stands among others. Progress goes by a level's content, so reordering loses nothing.

use super::text;
use crate::language::{self, fill};
use gezi_json::Json;
use gezi_protocol::Date;
use gezi_rules::sokoban::{KIND, setup};
use gezi_rules::{Session, fingerprint};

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
        Position::given(session).or_else(|| {
            let (index, _) = in_campaign(session)?;
            Some(Position { collection: CAMPAIGN.into(), index, count: gezi_levels::campaign().count() })
        })
    }

    fn given(session: &Session) -> Option<Position> {
        let meta = meta(session)?;
        let (index, count) = (meta.get_u64("index")? as usize, meta.get_u64("count")? as usize);
        Some(Position { collection: meta.get_string("collection")?, index, count }).filter(|_| index < count)
    }

    pub fn is_last(&self) -> bool {
        self.index + 1 == self.count
    }
}

/// A level's index and entry, if it is one of the campaign's.
pub fn in_campaign(session: &Session) -> Option<(usize, gezi_levels::Level)> {
    let rows = super::game(session).level().rows();
    gezi_levels::campaign().enumerate().find(|(_, level)| level.board == rows)
}

/// The pushes that earn three stars. A daily or generated level has them in its `meta`.
pub fn par(session: &Session) -> Option<u64> {
    in_campaign(session).map(|(_, level)| level.par.into()).or_else(|| meta(session)?.get_u64("par"))
}

/// Three at par, and two for up to a quarter more.
pub fn stars(par: u64, pushes: u64, assisted: bool) -> u8 {
    match pushes.saturating_sub(par) {
        _ if assisted => 1,
        0 => 3,
        over if over <= par.div_ceil(4) => 2,
        _ => 1,
    }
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
    let given = match (day(session), difficulty(session)) {
        (Some(date), _) => Some(format!("{} {date}", crate::text::daily_short())),
        (_, Some(difficulty)) => Some(fill(text::generated(), &[difficulty_name(difficulty)])),
        _ => meta(session).and_then(|meta| meta.get_string("title")),
    };
    match (Position::given(session), in_campaign(session)) {
        (Some(position), _) => numbered(position.index, &given.unwrap_or_default()),
        (_, Some((index, level))) => numbered(index, title(&level)),
        _ => given.filter(|title| !title.is_empty()).unwrap_or_else(|| text::untitled().into()),
    }
}

pub fn meta(session: &Session) -> Option<Json<'_>> {
    Json::parse(session.opening().meta()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stars_go_by_pushes_over_par() {
        assert_eq!([19, 20, 21, 25, 26].map(|pushes| stars(20, pushes, false)), [3, 3, 2, 2, 1]);
        assert_eq!(stars(20, 20, true), 1);
    }

    #[test]
    fn each_level_of_the_campaign_is_found_by_its_session() {
        for (index, level) in gezi_levels::campaign().enumerate() {
            assert_eq!(Position::of(&crate::play::built_in(&KIND, &setup(level.board), 0)).unwrap().index, index);
        }
    }
}
