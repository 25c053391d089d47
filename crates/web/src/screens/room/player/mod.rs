//! A player's side of a room: a name, the waits around a round, and the games.

mod entrance;
mod lounge;
mod menu;
mod round;
mod text;

use crate::language::count;
use crate::platform::Fetch;
use crate::play::{Context, failure};
use crate::screens::together;
use crate::ui::screen::{self, Opened};
use crate::ui::toast;
use crate::{parts, route};
use gezi_client::NotRead;
use gezi_client::room::{Attendee, Stage};
use std::cell::Cell;
use std::rc::Rc;

/// It outlives its screens, so that moves still get out after the player has turned elsewhere.
struct Visit {
    attendee: Attendee,
    /// The late moves that the player has been told of.
    told: Cell<(usize, u64)>,
}

pub async fn open(cx: Context, code: &str) -> Opened {
    let attendee = match attendee(cx, code).await {
        Ok(Some(attendee)) => attendee,
        Ok(None) => return entrance::open(cx, code),
        Err(NotRead) => return failure::not_read(cx, None),
    };
    cx.trail.game.replace((attendee.stage() != Stage::Gone).then(|| address(&attendee)));
    match attendee.stage() {
        Stage::Playing { .. } => round::open(cx, attendee).await,
        stage => {
            if stage != Stage::Gone {
                // The game must be at hand when the countdown ends.
                parts::load_all();
            }
            lounge::open(cx, attendee)
        }
    }
}

fn visit(cx: Context) -> Option<Rc<Visit>> {
    cx.trail.room.borrow().clone()?.downcast().ok()
}

async fn attendee(cx: Context, code: &str) -> Result<Option<Attendee>, NotRead> {
    if let Some(visit) = visit(cx).filter(|visit| visit.attendee.sits_in(code)) {
        return Ok(Some(visit.attendee.clone()));
    }
    let opened =
        Attendee::open(&cx.client, Box::new(Fetch), together::keyring(cx), code, Box::new(|| hear(cx))).await?;
    Ok(opened.inspect(|attendee| {
        cx.trail
            .room
            .replace(Some(Rc::new(Visit { attendee: attendee.clone(), told: Cell::new(attendee.late_moves()) })));
    }))
}

/// The server has said something new.
fn hear(cx: Context) {
    let Some(visit) = visit(cx) else { return };
    let is_in_lounge = screen::with(lounge::Lounge::show).is_some();
    let late = visit.attendee.late_moves();
    if visit.told.replace(late) != late && !(is_in_lounge && visit.attendee.stage() == Stage::Results) {
        toast::warn(&count(text::late_moves(), &[late.0 as u64]));
    }
    if !is_in_lounge && route::fragment() == address(&visit.attendee) {
        round::refresh();
    }
}

fn address(attendee: &Attendee) -> String {
    route::to(&["room", attendee.code()])
}
