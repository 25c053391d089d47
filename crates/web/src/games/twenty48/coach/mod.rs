//! The coach in the page: hints, autoplay, reviews and drills. The functions here are the ways in from the page's core; the
//! rest is fetched on first use.

mod advice;
mod chart;
mod desk;
mod drills;
mod live;
mod moves;
mod playout;
mod reasons;
mod remarks;
mod review;
mod text;
mod tutor;

use crate::parts;
use crate::play::{Command, Context, Page, Panel, PlayArea, Reviewed};
use crate::ui::screen::{Fetched, Opened};

/// The coach of the game on the play screen. Its type stays out of the core.
pub trait Coach {
    /// A command that is not the coach's own ends whatever it is doing.
    fn command(&mut self, area: &mut PlayArea, command: Command);
    fn stop_playing(&mut self);
    /// Says whether another frame is needed.
    fn frame(&mut self, area: &mut PlayArea, now: f64) -> bool;
    fn add_to(&self, panel: &mut Panel);
}

/// Brings the coach to the play screen, with its first command.
pub fn summon(command: Command) {
    parts::start(lazy!(coach, live::arrive, command));
}

pub fn review(cx: Context, game: Box<Reviewed>) -> Fetched<Opened> {
    Box::pin(lazy!(review, review::open, cx, game))
}

pub const DRILLS: Page = Page { name: "drills", open: open_drills };

fn open_drills(cx: Context) -> Fetched<Opened> {
    Box::pin(lazy!(review, async drills::open, cx))
}
