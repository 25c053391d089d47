//! The analysis board: any position, with the coach's outlook for each move.

mod address;
mod dialogs;
mod input;
mod line;
mod position;
mod reading;
mod screen;
mod text;
mod tools;
mod view;

use super::way_back::WayBack;
use crate::parts;
use crate::play::{self, Context, Page};
use gezi_rules::twenty48::Twenty48;

pub const PAGE: Page = Page { name: address::PAGE, open: |cx| Box::pin(lazy!(analysis, screen::open, cx)) };

/// Opens the position of the game on the play screen, which is help.
pub fn open_live() {
    parts::start(lazy!(analysis, leave_game));
}

fn leave_game() {
    play::with_area(|area| {
        area.assist();
        area.session().game_as().inspect(|game| open(area.cx, game));
    });
}

/// Opens a position, with a way back to the screen that is showing.
pub fn open(cx: Context, game: &Twenty48) {
    WayBack::leave_here(cx);
    cx.go(&address::address(game));
}

/// Draws numbers below a bound, the same ones in every run.
#[cfg(test)]
fn seeded(mut state: u64) -> impl FnMut(u64) -> u64 {
    move |bound| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % bound
    }
}
