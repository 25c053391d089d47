//! The levels on offer. A level is known by its content, so reordering them loses no progress.

use super::text;
use crate::language::{self, fill};
use crate::play;
use crate::storage::{fingerprint, saved_game};
use gezi_rules::json::Json;
use gezi_rules::sokoban::{KIND, setup};
use gezi_rules::{Record, Session};

pub struct Level {
    pub title: &'static str,
    pub board: &'static str,
}

impl Level {
    pub fn setup_key(&self) -> String {
        [KIND.id(), "/", &fingerprint(&setup(self.board))].concat()
    }

    pub fn play(&self) {
        if let Ok(record) = Record::new(&KIND, &setup(self.board), 0) {
            play::choose(&record);
        }
    }
}

pub fn campaign() -> Vec<Level> {
    let title = |level: &gezi_levels::Level| if language::is_chinese() { level.title_zh } else { level.title_en };
    gezi_levels::campaign().map(|level| Level { title: title(&level), board: level.board }).collect()
}

/// Where a session's level stands in the campaign.
pub fn position(session: &Session) -> Option<usize> {
    let key = saved_game::setup_key(session);
    campaign().iter().position(|level| level.setup_key() == key)
}

pub fn numbered(index: usize, title: &str) -> String {
    fill(text::level_name(), &[&(index + 1).to_string(), title])
}

pub fn name(session: &Session) -> String {
    let given = || Json::parse(session.opening().meta()?).ok()?.get_string("title");
    let own = position(session).map(|index| numbered(index, campaign()[index].title));
    own.or_else(given).unwrap_or_else(|| text::untitled().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_is_found_by_its_session() {
        for (index, level) in campaign().iter().enumerate() {
            assert_eq!(position(&crate::games::built_in(&KIND, &setup(level.board), 0)), Some(index));
        }
    }
}
