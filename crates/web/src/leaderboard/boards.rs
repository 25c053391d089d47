//! Which board a game counts on, under the ids that the server gives them.

use super::text;
use crate::games::sokoban;
use crate::host;
use crate::play::{GameUi, Origin, Place};
use gezi_protocol::Date;
use gezi_rules::{GameKind, Record, Session, contest, fingerprint};

pub use gezi_rules::contest::{BY_MOVES, BY_PUSHES, SOLVED, stem};

/// The board of the games in a place, if they have one. For a level, the one by moves.
pub fn of(place: &Place) -> Option<String> {
    let start = place.start();
    match place.origin {
        Origin::Daily(date) => Some(daily(place.game, date)),
        // A link can claim to be from any collection, so only its content counts.
        origin if has_levels(place.game) => sokoban::is_offered(start, origin == Origin::Own)
            .then(|| level(&fingerprint(&start.game().canonical_setup()))),
        Origin::Own => {
            let setup = start.game().canonical_setup();
            modes(start.kind()).into_iter().find(|(_, mode)| mode.game().canonical_setup() == setup).map(|(id, _)| id)
        }
        Origin::Link => None,
    }
}

/// Whether a game's boards are those of levels, by moves and by pushes.
pub fn has_levels(game: &GameUi) -> bool {
    contest::has_levels(game.kind)
}

pub fn daily(game: &GameUi, date: Date) -> String {
    contest::daily(game.kind, date.digits()) + if has_levels(game) { BY_MOVES } else { "" }
}

pub fn date(board: &str) -> Option<Date> {
    Date::from_digits(contest::date(board)?)
}

fn level(hash: &str) -> String {
    contest::level(hash) + BY_MOVES
}

/// The ranked setups of a game: the built-in ones, then those that only the host has.
fn modes(kind: &'static GameKind) -> Vec<(String, Session)> {
    let built_in = kind.presets().into_iter().filter_map(|preset| {
        Some((contest::preset(kind, &preset), Session::replay(&Record::new(kind, &preset.setup, 0).ok()?).ok()?))
    });
    let hosts = host::presets(kind).into_iter().filter_map(|(_, record)| {
        let start = Session::replay(&record).ok()?;
        Some((contest::host_preset(kind, &fingerprint(&start.game().canonical_setup())), start))
    });
    let mut modes: Vec<(String, Session)> = Vec::new();
    for (id, start) in built_in.chain(hosts) {
        let setup = start.game().canonical_setup();
        if start.game().is_rankable() && modes.iter().all(|(_, known)| known.game().canonical_setup() != setup) {
            modes.push((id, start));
        }
    }
    modes
}

/// The boards to choose from, with their names. The first stands in for a place that has none.
pub async fn choices(place: &Place, date: Date) -> Vec<(String, String)> {
    let game = place.game;
    let daily = (daily(game, date), format!("{} {date}", crate::text::daily_short()));
    if !has_levels(game) {
        return modes(game.kind)
            .into_iter()
            .map(|(id, start)| (id, game.view.setup_name(&start)))
            .chain([daily])
            .collect();
    }
    let levels = sokoban::offered_levels(place.start()).await.into_iter().map(|(hash, name)| (level(&hash), name));
    [(SOLVED.into(), text::levels_solved().into()), daily].into_iter().chain(levels).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn presets_with_unlimited_undo_have_no_board() {
        let ids: Vec<_> = modes(&gezi_rules::twenty48::KIND).into_iter().map(|(id, _)| id).collect();
        assert_eq!(ids[5..], ["2048-classic-8x8", "2048-toolbox", "2048-8192", "2048-sum"]);
    }

    #[test]
    fn a_daily_board_gives_back_its_date() {
        let day = Date::from_digits("20270131").unwrap();
        assert_eq!(daily(sokoban::UI, day), "sokoban-daily-20270131-moves");
        assert_eq!(date("sokoban-daily-20270131-pushes"), Some(day));
        assert_eq!(date("snake-daily-2027"), None);
    }
}
