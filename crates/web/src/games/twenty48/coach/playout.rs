//! One way in which a game could go on after a move: the coach plays, and the new tiles are dealt afresh.

use super::super::game;
use super::advice::{self, word};
use super::desk::Desk;
use super::text;
use crate::browser::time::Timer;
use crate::language::fill;
use crate::play::coaching::Engine;
use crate::ui::{screen, toast};
use gezi_protocol::worker::{Advise, Question};
use gezi_rules::{Action, Direction, Session, Status};
use std::cell::Cell;
use std::rc::Rc;

const MOVES: usize = 15;
const MOVE_MS: u32 = 400;
const NODES: u64 = 60_000;

pub struct PlayOut {
    pub first: Direction,
    session: Session,
    pause: Timer,
    /// The last move has been on the board long enough.
    is_due: Rc<Cell<bool>>,
}

impl PlayOut {
    /// `session` starts at the position, with a seed of its own.
    pub fn start(session: Session, first: Direction, desk: &mut Desk, engine: &mut Engine<Advise>) -> PlayOut {
        desk.show(&session, 0);
        let mut play_out = PlayOut { first, session, pause: Timer::default(), is_due: Rc::default() };
        toast::announce(&play_out.play(first, desk, engine));
        play_out
    }

    pub fn frame(&mut self, desk: &mut Desk, engine: &mut Engine<Advise>) {
        if self.is_due.get()
            && let Some(Some(advice)) = engine.answer()
        {
            advice::mention_missing_weights(advice.weights_failed);
            let words = self.play(advice.best, desk, engine);
            if self.has_ended() {
                toast::announce(&words);
            }
        }
    }

    fn is_stuck(&self) -> bool {
        self.session.game().status() != Status::Playing
    }

    fn has_ended(&self) -> bool {
        self.is_stuck() || self.session.cursor() >= MOVES
    }

    fn play(&mut self, direction: Direction, desk: &mut Desk, engine: &mut Engine<Advise>) -> String {
        let played = self.session.play(Action::Go(direction)).is_ok();
        desk.show(&self.session, played.into());
        self.is_due.set(false);
        if !self.has_ended() {
            let (game, is_due) = (game(&self.session), self.is_due.clone());
            engine.ask(&Advise::new(Question::new(game.setup(), NODES), game.board()), |()| {});
            self.pause.set(MOVE_MS, move || {
                is_due.set(true);
                screen::request_frame();
            });
        }
        let words = match (self.is_stuck(), self.has_ended()) {
            (true, _) => text::played_out_stuck(),
            (_, true) => text::played_out(),
            _ => text::playing_out(),
        };
        let words = fill(words, &[word(self.first), &self.session.cursor().to_string(), &MOVES.to_string()]);
        desk.say(&words, text::other_tiles())
    }
}
