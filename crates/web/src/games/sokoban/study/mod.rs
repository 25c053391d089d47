//! Study tools on the board: the slider over the moves, bookmarks and reverse play.
//! The functions here are the ways in from the controls; the rest is the part `study`.

mod bookmarks;
mod redo;
mod reverse;
mod slider;
mod text;

use crate::parts;
use crate::play::{Command, PlayArea};

/// Whether Redo leads into the game from before a restart. A room has its own rules for going back to a try.
pub fn redoes_previous(area: &PlayArea) -> bool {
    !area.is_overseen && area.active.can_redo_previous()
}

#[derive(Clone, Copy)]
pub enum Wish {
    Slider,
    Reverse,
    /// A command that goes forward, in the game from before a restart.
    Redo(Command),
}

pub fn ask(wish: Wish) {
    parts::start(lazy!(study, async grant, wish));
}

async fn grant(wish: Wish) {
    match wish {
        Wish::Slider => slider::open(),
        Wish::Reverse => _ = reverse::open().await,
        Wish::Redo(command) => redo::reach_back().await.into_iter().for_each(|()| crate::play::run(command)),
    }
}
