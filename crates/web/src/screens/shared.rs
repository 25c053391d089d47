//! Opens a game that did not start here: from a link, or from the history.

use super::replay::{self, Provenance};
use crate::play::failure::{self, missing, not_loaded};
use crate::play::{self, Context, Place};
use crate::storage::saved_game::SavedGame;
use crate::storage::slot;
use crate::ui::screen::Opened;
use crate::{leaderboard, text};
use gezi_rules::{Record, RecordError, Session};

pub async fn open(cx: Context, link: &str) -> Opened {
    match Record::from_link(link).and_then(|record| Session::replay(&record)) {
        Ok(session) if cx.find_game(session.kind().id()).is_none() => {
            failure::open(cx, text::link_failed(), text::not_offered(), "")
        }
        Ok(session) if session.steps().is_empty() => {
            play::open(cx, Place::of_link(cx, &play::link_name(&session), &session)).await
        }
        Ok(session) => {
            lazy!(replay, replay::open, cx, session, Provenance::Link, false).await.unwrap_or_else(|| not_loaded(cx))
        }
        Err(RecordError::BrokenLink) => failure::open(cx, text::link_failed(), text::link_cut(), ""),
        Err(error @ RecordError::NewerVersion(_)) => {
            failure::open(cx, text::link_failed(), text::link_newer(), &error.to_string())
        }
        Err(error) => failure::open(cx, text::link_failed(), text::link_invalid(), &error.to_string()),
    }
}

/// The replay of a stored game.
pub async fn open_past(cx: Context, id: &str) -> Opened {
    let Some(saved) = SavedGame::load(id).await else { return missing(cx) };
    let Ok(session) = Session::replay(&saved.record()) else { return missing(cx) };
    let provenance = Provenance::History { id: id.into(), is_unfinished: !saved.has_ended() };
    replay::open(cx, session, provenance, leaderboard::is_under_way(&saved).await)
}

/// A game that was played on from a replay.
pub async fn open_branch(cx: Context, name: &str) -> Opened {
    match slot::opening(&play::link_slot(name)).await {
        Some(start) => play::open(cx, Place::of_link(cx, name, &start)).await,
        None => missing(cx),
    }
}
