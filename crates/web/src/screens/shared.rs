//! Opens a game that did not start here: from a link, or from the history.

use super::failure::{self, missing, not_loaded};
use super::replay::{self, Provenance};
use crate::app::Opened;
use crate::browser::{spawn, time};
use crate::play::{self, Place};
use crate::storage::new_id;
use crate::storage::saved_game::{Marks, SavedGame};
use crate::storage::slot::{self, Slot};
use crate::{app, games, leaderboard, route, text};
use gezi_rules::{Record, RecordError, Session, fingerprint};

pub async fn open(link: &str) -> Opened {
    match Record::from_link(link).and_then(|record| Session::replay(&record)) {
        Ok(session) if games::find(session.kind().id()).is_none() => {
            failure::open(text::link_failed(), text::not_offered(), "")
        }
        Ok(session) if session.steps().is_empty() => play::open(Place::of_link(&name(&session), &session)).await,
        Ok(session) => lazy!(replay, replay::open, session, Provenance::Link, false).await.unwrap_or_else(not_loaded),
        Err(RecordError::BrokenLink) => failure::open(text::link_failed(), text::link_cut(), ""),
        Err(error @ RecordError::NewerVersion(_)) => {
            failure::open(text::link_failed(), text::link_newer(), &error.to_string())
        }
        Err(error) => failure::open(text::link_failed(), text::link_invalid(), &error.to_string()),
    }
}

/// The replay of a stored game.
pub async fn open_past(id: &str) -> Opened {
    let Some(saved) = SavedGame::load(id).await else { return missing() };
    let Ok(session) = Session::replay(&saved.record()) else { return missing() };
    let provenance = Provenance::History { id: id.into(), is_unfinished: !saved.has_ended() };
    replay::open(session, provenance, leaderboard::is_under_way(&saved).await)
}

/// A game that was played on from a replay.
pub async fn open_branch(name: &str) -> Opened {
    match slot::opening(&play::link_slot(name)).await {
        Some(start) => play::open(Place::of_link(name, &start)).await,
        None => missing(),
    }
}

/// Plays on from the session's cursor, in an assisted game with a save of its own.
pub fn branch(session: &Session) {
    let Ok(session) = Session::replay(&session.record()) else { return };
    let (name, marks) = (name(&session), Marks { assisted: true, time: time::timestamp(), ..Marks::default() });
    spawn(async move {
        Slot::seat(&play::link_slot(&name), SavedGame::new(new_id(), session, marks)).await;
        app::go(&route::to(&["branch", &name]));
    });
}

fn name(session: &Session) -> String {
    fingerprint(&session.record().to_json())
}
