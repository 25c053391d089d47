//! Opens a game that did not start here: from a link, or from the history.

use super::errors;
use super::replay::{self, Provenance};
use crate::play::failure::{self, missing, not_loaded, not_read};
use crate::play::{self, Context, ranked};
use crate::text;
use crate::ui::screen::Opened;
use gezi_client::{GameId, NotRead, SavedGame, StartingPoint};
use gezi_rules::{Record, RecordError, Session};

pub async fn open(cx: Context, link: &str) -> Opened {
    match Record::from_link(link).and_then(|record| Session::replay(&record)) {
        Ok(session) if cx.find_game(session.kind().id()).is_none() => {
            failure::open(text::link_failed(), text::not_offered(), "")
        }
        Ok(session) if session.steps().is_empty() => play::open(cx, StartingPoint::link(session)).await,
        Ok(session) => lazy!(replay, async replay::open, cx, session, Provenance::Link, false)
            .await
            .unwrap_or_else(|| not_loaded(cx)),
        Err(RecordError::BrokenLink) => failure::open(text::link_failed(), text::link_cut(), ""),
        Err(error) => {
            let is_newer = matches!(error, RecordError::NewerVersion(_));
            let detail = lazy!(errors, errors::of_record, &error).await.unwrap_or_default();
            failure::open(
                text::link_failed(),
                if is_newer { text::link_newer() } else { text::link_invalid() },
                &detail,
            )
        }
    }
}

/// A stored game by the id in an address, or the screen that says why there is none.
pub async fn load(cx: Context, id: &str) -> Result<SavedGame, Opened> {
    let id = GameId::parse(id).ok_or_else(missing)?;
    SavedGame::load(cx.client.storage(), &id).await.map_err(|NotRead| not_read(cx, None))?.ok_or_else(missing)
}

/// The replay of a stored game.
pub async fn open_past(cx: Context, id: &str) -> Opened {
    let saved = match load(cx, id).await {
        Ok(saved) => saved,
        Err(failure) => return failure,
    };
    let Ok(session) = Session::replay(&saved.record()) else { return missing() };
    let provenance = Provenance::History { id: saved.id().clone(), is_unfinished: !saved.has_ended() };
    replay::open(cx, session, provenance, ranked::is_sealed(cx, &saved).await).await
}

/// A shared game that has been begun, or one that was played on from a replay.
pub async fn open_branch(cx: Context, name: &str) -> Opened {
    match StartingPoint::branch(cx.client.storage(), name).await {
        Ok(Some(start)) => play::open(cx, start).await,
        Ok(None) => missing(),
        Err(NotRead) => not_read(cx, None),
    }
}
