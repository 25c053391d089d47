//! What the review and the drills have in common: a board with arrows, the four moves, and the coach's words.

use super::super::board::Tiles;
use super::super::{UI, game, new_board};
use super::advice::{self, word};
use super::text;
use crate::browser::element::{El, el};
use crate::play::coaching::Overlay;
use crate::play::percent::percent;
use crate::play::stage::Stage;
use crate::ui::widgets;
use gezi_protocol::worker::Verdict;
use gezi_rules::{Direction, Grid, Session};
use std::any::Any;

pub struct Desk {
    stage: Stage,
    grid: Grid,
    overlay: Overlay,
    figure: El,
    /// In the order of [`Direction::ALL`].
    choices: [El; 4],
    group: El,
    words: El,
}

impl Desk {
    /// `choose` hears the buttons of the four moves.
    pub fn new(session: &Session, choose: fn(Direction)) -> Desk {
        let stage = Stage::new(UI, new_board(), session);
        let group = el("div.four-moves").attr("role", "group");
        let choices = advice::add_moves(&group, choose);
        let (figure, words) = (el("dl.figures"), el("p").attr("id", "hint"));
        Desk { overlay: Overlay::on(&stage), stage, grid: game(session).board().grid(), figure, choices, group, words }
    }

    pub fn lay_out(&self, header: &El, controls: &El) -> El {
        el("main.play.replay.review.swipes")
            .attr("data-game", UI.kind.id())
            .child(header)
            .child(&el("div.scoresheet").child(&self.figure).child(&self.group))
            .child(&self.stage.viewport.element)
            .child(&el("div.hint").child(&self.words))
            .child(controls)
    }

    pub fn fit(&mut self, session: &Session) {
        self.stage.fit(session);
    }

    /// Makes ready for a board that may have another size.
    pub fn change_board(&mut self, session: &Session) {
        let grid = game(session).board().grid();
        if std::mem::replace(&mut self.grid, grid) != grid {
            (&mut *self.stage.board as &mut dyn Any).downcast_mut().into_iter().for_each(Tiles::forget);
            self.show(session, 0);
            self.fit(session);
        }
    }

    pub fn take_focus(&self) {
        self.stage.viewport.element.find(".board").inspect(|board| board.take_focus());
    }

    /// Shows a board without arrows, after `played` steps forward or with 0 after a jump.
    pub fn show(&mut self, session: &Session, played: usize) {
        self.overlay.0.clear();
        self.stage.show(session, played);
    }

    /// `kind` is `best` or `played`.
    pub fn point(&self, direction: Direction, kind: &str) {
        advice::add_arrow(&self.overlay, direction, kind);
    }

    pub fn set_figure(&self, name: &str, value: &str) {
        self.figure.clear();
        self.figure.add(&widgets::figure(name, value));
    }

    /// Gives the same for a screen reader.
    pub fn say(&self, words: &str, detail: &str) -> String {
        self.words.set_text(words);
        self.words.add(&el("span.progress").text(detail));
        [words, detail].join(" ")
    }

    /// Labels the four moves. Their outlooks show only if `tells`.
    pub fn offer(&self, purpose: &str, verdict: Option<&Verdict>, tells: bool, pressed: Option<Direction>) {
        self.group.set("aria-label", purpose);
        for (way, button) in Direction::ALL.into_iter().zip(&self.choices) {
            let outlook = verdict.and_then(|verdict| verdict.outlooks[way as usize]);
            let (shown, spoken) = match outlook {
                None if verdict.is_some() => (advice::IMPOSSIBLE.into(), text::not_possible().into()),
                Some(outlook) if tells => (percent(outlook), percent(outlook)),
                _ => ("?".into(), String::new()),
            };
            button.find("b").inspect(|figure| figure.set_text(&shown));
            button.set("aria-label", [word(way), &spoken].join(" ").trim_end());
            button.set_bool("aria-disabled", outlook.is_none());
            button.set_bool("aria-pressed", pressed == Some(way));
            button.flag("data-best", tells && verdict.is_some_and(|verdict| verdict.best == way));
        }
    }
}
