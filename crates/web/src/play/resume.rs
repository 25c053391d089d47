//! Takes up an unfinished game of the history as itself, where a branch would be an assisted copy.

use super::place;
use crate::storage::saved_game::SavedGame;
use crate::storage::slot::{self, Slot};
use crate::storage::trouble::{self, Trouble};
use crate::{leaderboard, storage};

pub async fn resume(id: String) {
    let (Some(slots), Some(game)) = (storage::try_read(slot::PREFIX).await, SavedGame::load(&id).await) else {
        return trouble::report(Trouble::NotRead);
    };
    let start = game.session().opening().clone();
    let name_of = |holds: &dyn Fn(&str) -> bool| {
        slots.iter().find(|(_, row)| holds(row)).and_then(|(key, _)| key.strip_prefix(slot::PREFIX))
    };
    if let Some(name) = name_of(&|row| slot::game_id(row) == id) {
        return place::go_to_slot(name, &start);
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
    place::go_to_slot(&name, &start);
}
