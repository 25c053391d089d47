//! Advice on a position that may change faster than the coach thinks.

use super::advice;
use crate::play::coaching::Engine;
use gezi_protocol::worker::{Advice, Advise, Question};
use gezi_rules::twenty48::Twenty48;

/// One budget for hints, grades and the analysis board, so that they agree.
pub const NODES: u64 = 1_000_000;

pub fn question(game: &Twenty48) -> Advise {
    Advise::new(Question::new(game.setup(), NODES), game.board())
}

/// The worker gets one question at a time, so none queue up behind a quick player.
#[derive(Default)]
pub struct Adviser {
    engine: Engine<Advise>,
    asked: Option<Advise>,
    wanted: Option<Advise>,
}

impl Adviser {
    pub fn want(&mut self, question: Option<Advise>) {
        self.wanted = question;
        if let (None, Some(question)) = (&self.asked, &self.wanted) {
            self.engine.ask(question, |()| {});
            self.asked = Some(question.clone());
        }
    }

    /// The answer to what is wanted now, once it has come. It is `Some(None)` after a failure.
    pub fn answer(&mut self) -> Option<Option<Advice>> {
        let answer = self.engine.answer()?;
        answer.iter().for_each(|answer| advice::mention_missing_weights(answer.weights_failed));
        let wanted = self.wanted.take();
        if self.asked.take() == wanted {
            return Some(answer);
        }
        self.want(wanted);
        None
    }
}
