//! The coach in the page: hints, autoplay, reviews and drills. The functions here are the ways in from the page's core; the
//! rest is fetched on first use.

pub(super) mod advice;
pub(super) mod adviser;
mod chart;
mod desk;
mod drills;
mod grading;
mod live;
mod moves;
mod playout;
mod reasons;
mod remarks;
mod review;
pub(super) mod text;
mod tutor;

use super::commands::Twenty48Command;
use crate::play::{Command, Context, Page, Panel, PlayArea, Reviewed};
use crate::ui::screen::{Fetched, Opened};
use crate::{parts, settings};
use gezi_rules::twenty48::Twenty48;

/// The setting that is `on` while the player wants their moves graded.
const GRADING: &str = "2048.grade";

/// The coach of the game on the play screen. Its type stays out of the core.
pub trait Coach {
    /// A command that is not the coach's own ends whatever it is doing.
    fn command(&mut self, area: &mut PlayArea, command: Command);
    /// The player is about to move, or has turned away.
    fn make_way(&mut self, area: &mut PlayArea);
    /// Says whether another frame is needed.
    fn frame(&mut self, area: &mut PlayArea, now: f64) -> bool;
    fn add_to(&self, panel: &mut Panel);
}

/// The command that switches grading over. Only a game with unlimited undo has one.
pub fn grading_switch(area: &PlayArea) -> Option<Twenty48Command> {
    let is_on = settings::stored(GRADING).as_deref() == Some("on");
    let switch = if is_on { Twenty48Command::StopGrading } else { Twenty48Command::Grade };
    area.session().game_as::<Twenty48>()?.setup().undos.is_none().then_some(switch)
}

pub fn resume_grading() {
    parts::start(lazy!(coach, live::resume_grading));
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
