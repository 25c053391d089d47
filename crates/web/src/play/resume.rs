//! Takes up an unfinished game of the history as itself, where a branch would be an assisted copy.

use super::{Context, place};
use crate::browser::{spawn, time};
use crate::storage::saved_game::{Marks, SavedGame};
use crate::storage::slot::{self, Slot};
use crate::storage::trouble::{self, Trouble};
use crate::storage::{self, new_id};
use crate::{leaderboard, route};
use gezi_rules::{Session, fingerprint};

pub async fn resume(cx: Context, id: String) {
    let (Some(slots), Some(game)) = (storage::try_read(slot::PREFIX).await, SavedGame::load(&id).await) else {
        return trouble::report(Trouble::NotRead);
    };
    let start = game.session().opening().clone();
    let name_of = |holds: &dyn Fn(&str) -> bool| {
        slots.iter().find(|(_, row)| holds(row)).and_then(|(key, _)| key.strip_prefix(slot::PREFIX))
    };
    if let Some(name) = name_of(&|row| slot::game_id(row) == id) {
        return place::go_to_slot(cx, name, &start);
    }
    let name = match name_of(&|row| slot::previous_id(row) == Some(&id)) {
        Some(name) => name.into(),
        None => {
            // Since it left its slot, its seed has been free to share.
            leaderboard::unrank(&id).await;
            game.setup_key.clone()
        }
    };
    Slot::seat(&name, game).await;
    place::go_to_slot(cx, &name, &start);
}

/// Plays on from the session's cursor, in an assisted game with a save of its own.
pub fn branch(cx: Context, session: &Session) {
    let Ok(session) = Session::replay(&session.record()) else { return };
    let (name, marks) = (link_name(&session), Marks { assisted: true, time: time::timestamp(), ..Marks::default() });
    spawn(async move {
        Slot::seat(&place::link_slot(&name), SavedGame::new(new_id(), session, marks)).await;
        cx.go(&route::to(&["branch", &name]));
    });
}

pub fn link_name(session: &Session) -> String {
    fingerprint(&session.record().to_json())
}
