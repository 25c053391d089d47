//! The arrow at the top of the analysis board and the drills: to where the player came from, or else to 2048.

use super::UI;
use super::coach::text::back_to_review;
use crate::browser::element::El;
use crate::play::{Context, header};
use crate::{route, text};

#[derive(Clone)]
pub struct WayBack(String);

impl WayBack {
    /// Call it when leaving for a study screen, whose arrow then leads to the screen that is showing.
    pub fn leave_here(cx: Context) {
        WayBack(route::fragment()).hand_on(cx);
    }

    /// For the study screen that is opening.
    pub fn take(cx: Context) -> WayBack {
        WayBack(cx.trail.before_study.take().unwrap_or_else(|| route::to(&[UI.kind.id()])))
    }

    /// Leaves it for the next study screen that opens.
    pub fn hand_on(&self, cx: Context) {
        cx.trail.before_study.set(Some(self.0.clone()));
    }

    pub fn header(&self, title: &El) -> El {
        let label = if self.0.starts_with("#/review/") { back_to_review() } else { text::back_to_game() };
        header::below(&self.0, label, title)
    }
}
