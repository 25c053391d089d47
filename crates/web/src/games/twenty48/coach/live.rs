//! Hints, autoplay and grades for the game on the play screen.

use super::super::controls::Twenty48Controls;
use super::adviser::NODES as HINT_NODES;
use super::grading::Grader;
use super::{Coach, GRADING, advice, grading_switch, text};
use crate::browser::time;
use crate::games::twenty48::commands::Twenty48Command;
use crate::language::Text;
use crate::play::coaching::{Engine, Overlay};
use crate::play::{self, Command, Notice, Panel, PlayArea, Tool};
use crate::text as shared;
use crate::ui::{choices, toast};
use gezi_client::ActiveGame;
use gezi_protocol::worker::{Advice, Advise, Question};
use gezi_rules::twenty48::Twenty48;
use gezi_rules::{Action, Game};

/// An answer that comes sooner needs no word on the wait.
const PATIENCE_MS: f64 = 400.0;

struct Speed {
    name: Text,
    move_ms: f64,
    nodes: u64,
}

const SPEEDS: [Speed; 3] = [
    Speed { name: shared::normal, move_ms: 200.0, nodes: 400_000 },
    Speed { name: shared::fast, move_ms: 0.0, nodes: 60_000 },
    Speed { name: shared::slow, move_ms: 700.0, nodes: HINT_NODES },
];

#[derive(Default)]
struct Live {
    engine: Engine<Advise>,
    state: State,
    /// The position that the state is about, and when it was asked about.
    cursor: usize,
    asked: f64,
    speed: usize,
    grader: Option<Grader>,
}

#[derive(Default)]
enum State {
    #[default]
    Resting,
    Thinking {
        is_slow: bool,
    },
    Showing(Advice, #[expect(dead_code)] Overlay),
    Playing,
}

pub fn arrive(command: Command) {
    play::with_controls(move |controls: &mut Twenty48Controls, area| {
        controls.coach.get_or_insert_with(|| Box::new(Live::default())).command(area, command);
    });
}

/// Another game may be showing by now. The command goes by way of the screen, where a room can refuse it.
pub fn resume_grading() {
    if play::with_area(|area| grading_switch(area)).flatten() == Some(Twenty48Command::StopGrading) {
        play::run(Twenty48Command::Grade.into());
    }
}

impl Live {
    fn ask(&mut self, area: &PlayArea, state: State) {
        let game: &Twenty48 = area.game();
        if area.has_ended() {
            return self.state = State::Resting;
        }
        let nodes = if matches!(state, State::Playing) { SPEEDS[self.speed].nodes } else { HINT_NODES };
        self.engine.ask(&Advise::new(Question::new(game.setup(), nodes), game.board()), |()| {});
        (self.state, self.cursor, self.asked) = (state, area.session().cursor(), time::now());
    }

    fn follow(&mut self, area: &mut PlayArea, advice: Advice) {
        advice::mention_missing_weights(advice.weights_failed);
        area.assist();
        if matches!(self.state, State::Playing) {
            if area.play(Action::Go(advice.best)).is_none() {
                return self.state = State::Resting;
            }
            area.change(ActiveGame::note_coach_move);
            let game: &Twenty48 = area.game();
            // The card of a win would stop the game.
            if game.made_target() && game.status() == gezi_rules::Status::Playing && !area.saved().marks().kept_going {
                area.change(ActiveGame::keep_going);
            }
            self.ask(area, State::Playing);
        } else {
            let overlay = Overlay::on(&area.stage);
            advice::add_arrow(&overlay, advice.best, "best");
            toast::announce(&advice::in_words(&advice));
            self.state = State::Showing(advice, overlay);
        }
    }
}

impl Coach for Live {
    fn command(&mut self, area: &mut PlayArea, command: Command) {
        self.grader.iter_mut().for_each(|grader| grader.expect_nothing(area));
        match Twenty48Command::of(command) {
            Some(own @ (Twenty48Command::Grade | Twenty48Command::StopGrading)) => {
                let is_on = own == Twenty48Command::Grade;
                choices::store(GRADING, if is_on { "on" } else { "off" });
                self.grader = grading_switch(area).filter(|_| is_on).map(|_| Grader::new(area));
                self.state = State::Resting;
            }
            Some(Twenty48Command::Hint) => self.ask(area, State::Thinking { is_slow: false }),
            Some(Twenty48Command::Autoplay) if !matches!(self.state, State::Playing) => self.ask(area, State::Playing),
            Some(Twenty48Command::Speed) => self.speed = (self.speed + 1) % SPEEDS.len(),
            _ => self.state = State::Resting,
        }
    }

    fn make_way(&mut self, area: &mut PlayArea) {
        if matches!(self.state, State::Playing) {
            self.state = State::Resting;
        }
        self.grader.iter_mut().for_each(|grader| grader.expect_move(area));
    }

    fn frame(&mut self, area: &mut PlayArea, now: f64) -> bool {
        self.grader.iter_mut().for_each(|grader| grader.frame(area));
        if self.cursor != area.session().cursor() {
            self.state = State::Resting;
        }
        match &mut self.state {
            State::Resting | State::Showing(..) => return false,
            State::Playing if now < self.asked + SPEEDS[self.speed].move_ms => return true,
            State::Thinking { is_slow } if !*is_slow && now > self.asked + PATIENCE_MS => {
                (*is_slow, area.changed) = (true, true);
            }
            _ => {}
        }
        if let Some(answer) = self.engine.answer() {
            area.changed = true;
            match answer {
                Some(advice) => self.follow(area, advice),
                None => self.state = State::Resting,
            }
        }
        matches!(self.state, State::Playing | State::Thinking { is_slow: false })
    }

    fn add_to(&self, panel: &mut Panel) {
        match &self.state {
            State::Resting | State::Thinking { is_slow: false } => {
                panel.notice = panel.notice.take().or_else(|| self.grader.as_ref()?.notice());
            }
            State::Thinking { .. } => {
                panel.notice = Some(Notice::new(text::thinking()).offering(Command::Cancel, shared::cancel()));
            }
            State::Showing(advice, _) => {
                panel.notice =
                    Some(Notice { progress: advice::in_short(advice), ..Notice::new(&advice::headline(advice)) });
                panel.aid = Some(Tool::new(Twenty48Command::Autoplay, shared::autoplay()));
            }
            State::Playing => {
                panel.notice = Some(Notice::new(text::playing()).offering(Command::Cancel, text::stop()));
                panel.aid = Some(Tool::new(Twenty48Command::Speed, (SPEEDS[self.speed].name)()));
                panel.keeps_aid = true;
            }
        }
    }
}
