//! Hints and autoplay for the game on the play screen.

use super::super::controls::Twenty48Controls;
use super::{Coach, advice, text};
use crate::browser::time;
use crate::games::twenty48::commands::Twenty48Command;
use crate::language::Text;
use crate::play::coaching::{Engine, Overlay};
use crate::play::{self, Command, Notice, Panel, PlayArea, Tool};
use crate::text as shared;
use crate::ui::toast;
use gezi_client::ActiveGame;
use gezi_protocol::worker::{Advice, Advise, Question};
use gezi_rules::twenty48::Twenty48;
use gezi_rules::{Action, Game};

const HINT_NODES: u64 = 1_000_000;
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
                return self.stop_playing();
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
        match Twenty48Command::of(command) {
            Some(Twenty48Command::Hint) => self.ask(area, State::Thinking { is_slow: false }),
            Some(Twenty48Command::Autoplay) if !matches!(self.state, State::Playing) => self.ask(area, State::Playing),
            Some(Twenty48Command::Speed) => self.speed = (self.speed + 1) % SPEEDS.len(),
            _ => self.state = State::Resting,
        }
    }

    fn stop_playing(&mut self) {
        if matches!(self.state, State::Playing) {
            self.state = State::Resting;
        }
    }

    fn frame(&mut self, area: &mut PlayArea, now: f64) -> bool {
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
            State::Resting | State::Thinking { is_slow: false } => {}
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
