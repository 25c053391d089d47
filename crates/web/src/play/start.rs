//! The ways to the play screen, and what a starting point is called there.

use super::{Context, GameUi, built_in};
use crate::browser::{media_matches, spawn};
use crate::ui::toast;
use crate::{host, route, text};
use gezi_client::{GameId, NotRead, Origin, StartingPoint, Wish, history};
use gezi_rules::{Record, Session};

const UPRIGHT_PHONE: &str = "(orientation:portrait) and (max-width:599px)";

/// The setup that was last chosen for a game or, if none was, the default that the player has played or that suits the screen.
pub async fn current(cx: Context, game: &GameUi) -> Result<StartingPoint, NotRead> {
    let storage = cx.client.storage();
    if let Some(chosen) = StartingPoint::chosen(storage, game.kind).await? {
        return Ok(chosen);
    }
    let usual = StartingPoint::own(game.default_start());
    let Some(setup) = game.extras.upright_setup.filter(|_| host::presets(game.kind).is_empty()) else {
        return Ok(usual);
    };
    let upright = StartingPoint::own(built_in(game.kind, setup, 0));
    for start in [&usual, &upright] {
        if start.has_been_played(storage).await? {
            return Ok(start.clone());
        }
    }
    Ok(if media_matches(UPRIGHT_PHONE) { upright } else { usual })
}

pub fn name(game: &GameUi, start: &StartingPoint) -> String {
    let with_setup = |origin| [origin, " · ", &game.view.setup_name(start.session())].concat();
    match start.origin {
        Origin::Own => game.view.setup_name(start.session()),
        Origin::Daily(date) => format!("{} {date}", text::daily_short()),
        Origin::Link if (game.extras.is_draft)(start.session()) => with_setup(text::draft()),
        Origin::Link => with_setup(text::shared()),
        Origin::Copy => with_setup(text::copy_of_game()),
    }
}

/// Makes a record's setup the current one of its game, and shows it.
pub fn choose(cx: Context, record: &Record) {
    cx.client.choose(record, Wish::Playable);
    cx.go(&route::to(&[record.kind().id()]));
}

/// Takes up an unfinished game of the history as itself.
pub fn resume(cx: Context, id: GameId) {
    spawn(async move {
        match history::resume(&cx.client, &id).await {
            Ok(Some(start)) => go_to(cx, &start),
            Ok(None) => toast::warn(text::game_elsewhere()),
            Err(NotRead) => toast::warn(text::not_read()),
        }
    });
}

/// Plays on from the session's cursor, in an assisted copy with a save of its own.
pub fn play_on(cx: Context, session: &Session) {
    let session = session.clone();
    spawn(async move {
        match history::play_on(&cx.client, &session).await {
            Ok(start) => go_to(cx, &start),
            Err(NotRead) => toast::warn(text::not_read()),
        }
    });
}

fn go_to(cx: Context, start: &StartingPoint) {
    cx.go(&match (start.date(), start.slot.link_name()) {
        (Some(date), _) => route::daily(start.kind(), date),
        (_, Some(name)) => route::to(&["branch", name]),
        _ => route::to(&[start.kind().id()]),
    });
}
