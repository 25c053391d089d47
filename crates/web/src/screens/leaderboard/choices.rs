//! The boards that the screen offers, and the way onto one for a player whose game cannot count.

use crate::browser::element::{El, el};
use crate::games::sokoban;
use crate::language::fill;
use crate::play::Context;
use crate::play::ranked::{leaderboards, text};
use crate::route;
use gezi_client::{RankStatus, SetupKey, SlotName, StartingPoint, Wish};
use gezi_protocol::{BoardId, Date, is_puzzle};

/// The boards to choose from, with their names. The first stands in for a setup that has none.
pub async fn of(cx: Context, start: &StartingPoint, date: Date) -> Vec<(BoardId, String)> {
    let game = cx.game_of(start.kind());
    let daily = (BoardId::daily(game.kind, date), format!("{} {date}", crate::text::daily_short()));
    if !is_puzzle(game.kind) {
        let modes = leaderboards(cx).modes(game.kind).into_iter();
        return modes.map(|(id, start)| (id, game.view.setup_name(&start))).chain([daily]).collect();
    }
    let levels = sokoban::offered_levels(cx, start.session()).await;
    let levels = levels.into_iter().map(|(hash, name)| (BoardId::level(&hash), name));
    [(BoardId::solved(), text::levels_solved().into()), daily].into_iter().chain(levels).collect()
}

/// If the game at `start` cannot count, says why, and offers a ranked game: on the `board` that is showing, where that can be.
pub fn advise(place: &El, cx: Context, start: &StartingPoint, board: &BoardId, status: Option<RankStatus>) {
    let mut modes = leaderboards(cx).modes(start.kind());
    let (Some(RankStatus::Unranked(why)), false) = (status, is_puzzle(start.kind()) || modes.is_empty()) else {
        return place.flag("hidden", true);
    };
    let default = SetupKey::of(&cx.game_of(start.kind()).default_start());
    let showing = modes.iter().position(|mode| mode.0 == *board);
    let offered = showing.or_else(|| modes.iter().position(|mode| SetupKey::of(&mode.1) == default));
    let (board, mode) = modes.swap_remove(offered.unwrap_or(0));
    let words = fill(text::cannot_count(), &[&text::why_unranked(&why)]);
    let summary = [board.as_str(), &words].concat();
    place.flag("hidden", false);
    if place.get_attribute("data-shows").as_ref() == Some(&summary) {
        return;
    }
    // Another mode's game under way may well be ranked, and so must stay.
    let wish = if SlotName::own(&SetupKey::of(&mode)) == start.slot { Wish::NewGame } else { Wish::Playable };
    let play = move || {
        cx.client.choose(mode.opening(), wish);
        cx.go(&route::to(&[mode.kind().id()]));
    };
    place.set("data-shows", &summary);
    place.clear();
    place.add(&el("p.note").text(&words));
    place.add(&el("button.chip.primary").text(text::play_ranked()).on_click(play));
}
