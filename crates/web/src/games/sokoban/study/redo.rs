//! After a restart, the moves to redo are those of the game before. Redoing brings that game back, with its help.

use super::redoes_previous;
use crate::play::{self, Context};
use crate::text;
use crate::ui::toast;
use gezi_client::{GameId, NotRead, SavedGame};

/// Makes sure that the game on the play screen has the moves to redo. `None` if they cannot be had.
pub async fn reach_back() -> Option<()> {
    let previous =
        play::with_area(|area| Some((area.cx, area.active.previous().filter(|_| redoes_previous(area))?.clone())))?;
    let Some((cx, id)) = previous else { return Some(()) };
    let game = load(cx, &id).await.map_err(toast::warn).ok()?;
    // An earlier press may have brought it back meanwhile.
    play::change_game(move |active| active.rewind_previous(game).then_some(()));
    play::with_area(|area| (!redoes_previous(area)).then_some(()))?
}

/// The error is for the player.
pub async fn load(cx: Context, id: &GameId) -> Result<SavedGame, &'static str> {
    SavedGame::load(cx.client.storage(), id).await.map_err(|NotRead| text::not_read())?.ok_or(text::set_aside())
}
