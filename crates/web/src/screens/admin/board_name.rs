//! A board's name in the page's language.

use super::text;
use crate::language::is_chinese;
use crate::play::{Context, built_in};
use gezi_client::admin::Board;
use gezi_protocol::{BoardId, Measure};

/// The game and its mode, day or level. The host's own modes and levels keep the titles that the host gave them.
pub fn of(cx: Context, Board { id, title }: &Board) -> String {
    let game = cx.game_of(id.game());
    let preset = game.kind.presets().into_iter().find(|preset| BoardId::preset(game.kind, preset) == *id);
    let level = gezi_levels::campaign().find(|level| id.is_level() && is_chinese() && level.title_en == title);
    let name = match (preset, id.date(), level) {
        _ if id.measure() == Measure::Solved => text::levels_solved().into(),
        (Some(preset), ..) => game.view.setup_name(&built_in(game.kind, &preset.setup, 0)),
        (_, Some(date), _) => format!("{} {date}", crate::text::daily_short()),
        (.., Some(level)) => level.title_zh.into(),
        _ => title.clone(),
    };
    [game.name(), " · ", &name].concat()
}

/// What tells a level's two boards apart.
pub fn ranked_by(id: &BoardId) -> Option<&'static str> {
    match id.measure() {
        Measure::Moves => Some(text::fewest_moves()),
        Measure::Pushes => Some(text::fewest_pushes()),
        Measure::Score | Measure::Solved => None,
    }
}
