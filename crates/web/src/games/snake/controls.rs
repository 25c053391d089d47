//! Starting, steering, pausing and stopping, and handing over to the autopilot.

use super::commands::SnakeCommand;
use super::pilot::{self, Failed, Pilot};
use super::steering::{Turns, next_due};
use super::text;
use crate::browser::element::El;
use crate::browser::time;
use crate::input::{Again, Source};
use crate::play::{self, Banner, Command, Controls, Kit, Notice, Panel, PlayArea, Tool};
use crate::text as shared;
use crate::ui::{screen, toast};
use gezi_client::ActiveGame;
use gezi_rules::snake::Snake;
use gezi_rules::{Action, Direction, Game, Status};

const COUNTDOWN_FROM: u64 = 3;
const COUNT_MS: f64 = 500.0;

pub struct SnakeControls {
    phase: Phase,
    turns: Turns,
    /// When the next tick or count falls.
    due: f64,
    pilot: Option<Box<dyn Pilot>>,
    piloted: bool,
    shows_path: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// Before the first direction.
    Waiting,
    Countdown(u64),
    Running,
    Paused,
}

impl SnakeControls {
    pub fn new(area: &PlayArea) -> Self {
        SnakeControls {
            phase: if area.saved().is_blank() { Phase::Waiting } else { Phase::Paused },
            turns: Turns::default(),
            due: 0.0,
            pilot: None,
            piloted: false,
            shows_path: false,
        }
    }

    /// Takes the pilot that was summoned, or `None` if it cannot be had.
    pub fn welcome(&mut self, pilot: Option<Box<dyn Pilot>>) {
        self.pilot = self.pilot.take().or(pilot);
        if self.pilot.is_none() {
            self.do_without_pilot();
        }
    }

    /// The player does not expect to steer, so the game pauses.
    fn do_without_pilot(&mut self) {
        if self.piloted {
            self.phase = Phase::Paused;
        }
        (self.pilot, self.piloted, self.shows_path) = (None, false, false);
    }

    /// The pilot's next tick, if it is in use and knows it.
    fn consult(&mut self, area: &mut PlayArea) -> Option<Direction> {
        let (pilot, playing) = (self.pilot.as_mut()?, !area.has_ended());
        if !(self.shows_path && playing) {
            pilot.hide_path();
        }
        if !((self.piloted || self.shows_path) && playing) {
            return None;
        }
        pilot.follow(area, self.shows_path).unwrap_or_else(|Failed| {
            self.do_without_pilot();
            area.changed = true;
            None
        })
    }

    fn notice(&self, area: &PlayArea) -> Option<Notice> {
        Some(Notice::new(match area.game::<Snake>().setup().wrap {
            _ if self.piloted => text::piloted(),
            _ if self.shows_path => text::path_shown(),
            true if !area.active.offers_take_back() => text::how_to_wrap(),
            _ => return None,
        }))
    }

    fn is_moving(&self) -> bool {
        matches!(self.phase, Phase::Running | Phase::Countdown(_))
    }

    fn start(&mut self, area: &mut PlayArea) {
        let now = time::now();
        match self.phase {
            _ if area.has_ended() => return,
            Phase::Waiting => {
                (self.phase, self.due) = (Phase::Running, now);
                self.tick(area, now);
            }
            Phase::Paused => (self.phase, self.due) = (Phase::Countdown(COUNTDOWN_FROM), now + COUNT_MS),
            _ => return,
        }
        screen::request_frame();
    }

    fn tick(&mut self, area: &mut PlayArea, now: f64) {
        let heading =
            if self.piloted { self.consult(area) } else { Some(self.turns.next(area.game::<Snake>().heading())) };
        // The snake waits for a late pilot.
        let Some(heading) = heading else { return };
        if area.play(Action::Go(heading)).is_none() || area.has_ended() {
            self.phase = Phase::Paused;
        }
        self.due = next_due(self.due, now, area.game::<Snake>().tick_ms().into());
    }

    fn banner(&self, area: &PlayArea) -> Option<Banner> {
        if area.has_ended() {
            return Some(ending(area));
        }
        let (mood, title, tools) = match self.phase {
            Phase::Paused => ("paused", text::paused().into(), vec![Tool::new(SnakeCommand::Start, text::resume())]),
            Phase::Countdown(count) => ("countdown", count.to_string(), Vec::new()),
            _ => return None,
        };
        Some(Banner { mood, title, tools, ..Banner::default() })
    }
}

fn ending(area: &PlayArea) -> Banner {
    let won = area.session().game().status() == Status::Won;
    Banner {
        stars: None,
        mood: if won || area.active.has_set_record() { "won" } else { "lost" },
        title: if won { text::filled() } else { shared::game_over() }.into(),
        text: area.score_line(),
        ranking: (area.active.podium().places.iter())
            .filter_map(|place| Some((place.earned().filter(|&score| score > 0)?, place.id == *area.saved().id())))
            .map(|(score, is_this_game)| (score.to_string(), is_this_game))
            .collect(),
        tools: vec![Tool { label: shared::try_again(), ..area.again() }],
    }
}

pub fn kit() -> Kit {
    Kit { board: super::new_board(), make_controls: |area| Box::new(SnakeControls::new(area)) }
}

impl Controls for SnakeControls {
    fn panel(&self, area: &PlayArea) -> Panel {
        let (snake, ended): (&Snake, _) = (area.game(), area.has_ended());
        let run = match self.phase {
            _ if ended => Tool::new(SnakeCommand::Start, text::start()).when(false),
            Phase::Waiting => Tool::new(SnakeCommand::Start, text::start()),
            Phase::Paused => Tool::new(SnakeCommand::Start, text::resume()),
            _ => Tool::new(SnakeCommand::Pause, shared::pause()),
        };
        let stop = Tool::new(SnakeCommand::Stop, shared::stop()).when(!ended && self.phase != Phase::Waiting);
        let aid = Tool::new(SnakeCommand::Autopilot, if self.piloted { text::take_over() } else { text::autopilot() });
        Panel {
            keeps_aid: false,
            aid: (!ended && self.phase != Phase::Paused).then_some(aid),
            shortcuts: if ended {
                Vec::new()
            } else {
                vec![SnakeCommand::Autopilot.into(), SnakeCommand::ShowPath.into()]
            },
            figures: vec![
                (shared::score(), snake.score().to_string()),
                (shared::best_score(), area.best_score()),
                (text::length(), snake.body().len().to_string()),
            ],
            // The harmless one goes beside the direction buttons.
            tools: vec![stop, area.again(), run],
            notice: self.notice(area),
            banner: self.banner(area),
        }
    }

    fn direction(&mut self, area: &mut PlayArea, direction: Direction, source: Source) -> Again {
        let heading = area.game::<Snake>().heading();
        // A key that is still down from the last game must not start the next.
        if source != Source::Held && (self.phase != Phase::Waiting || direction != heading.opposite()) {
            self.piloted = false;
            self.turns.add(heading, direction);
            self.start(area);
        }
        Again::OnTurn
    }

    fn command(&mut self, area: &mut PlayArea, command: Command) {
        match SnakeCommand::of(command) {
            Some(SnakeCommand::Start) => self.start(area),
            Some(SnakeCommand::Autopilot) => {
                (self.piloted, self.turns) = (!self.piloted, Turns::default());
                if self.piloted {
                    toast::announce(text::piloted());
                    self.start(area);
                }
            }
            Some(SnakeCommand::ShowPath) => self.shows_path = !self.shows_path,
            Some(SnakeCommand::Stop) => {
                self.suspend(area);
                area.change(ActiveGame::stop);
            }
            _ => self.suspend(area),
        }
        if matches!(SnakeCommand::of(command), Some(SnakeCommand::Autopilot | SnakeCommand::ShowPath))
            && self.pilot.is_none()
        {
            pilot::summon();
        }
    }

    fn frame(&mut self, area: &mut PlayArea, now: f64) -> bool {
        match self.phase {
            _ if now < self.due => {}
            Phase::Running | Phase::Countdown(1) => {
                self.phase = Phase::Running;
                self.tick(area, now);
                area.changed = true;
            }
            Phase::Countdown(count) => {
                (self.phase, self.due, area.changed) = (Phase::Countdown(count - 1), now + COUNT_MS, true)
            }
            _ => {}
        }
        // This asks for the next route as soon as the last one is used up.
        self.consult(area);
        self.is_moving()
    }

    fn add_to_menu(&self, menu: &El, area: &PlayArea) {
        if !area.has_ended() {
            play::add_command(menu, SnakeCommand::Autopilot, text::toggle_autopilot());
            play::add_command(menu, SnakeCommand::ShowPath, text::toggle_path());
        }
    }

    fn suspend(&mut self, _area: &mut PlayArea) {
        if self.is_moving() {
            (self.phase, self.turns) = (Phase::Paused, Turns::default());
        }
    }
}
