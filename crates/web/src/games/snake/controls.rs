//! Starting, steering, pausing and stopping, and handing over to the autopilot.

use super::commands::SnakeCommand;
use super::pilot::{self, Failed, Pilot};
use super::steering::{Turns, next_due};
use super::text;
use crate::browser::time;
use crate::input::{Again, Source};
use crate::play::{Banner, Command, Controls, Notice, Panel, Table, Tool};
use crate::text as shared;
use crate::ui::{screen, toast};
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
    pub fn new(table: &Table) -> Self {
        SnakeControls {
            phase: if table.saved.is_blank() { Phase::Waiting } else { Phase::Paused },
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
    fn consult(&mut self, table: &mut Table) -> Option<Direction> {
        let (pilot, playing) = (self.pilot.as_mut()?, !table.saved.has_ended());
        if !(self.shows_path && playing) {
            pilot.hide_path();
        }
        if !((self.piloted || self.shows_path) && playing) {
            return None;
        }
        pilot.follow(table, self.shows_path).unwrap_or_else(|Failed| {
            self.do_without_pilot();
            table.changed = true;
            None
        })
    }

    fn notice(&self, table: &Table) -> Option<Notice> {
        Some(Notice::new(match table.game::<Snake>().setup().wrap {
            _ if self.piloted => text::piloted(),
            _ if self.shows_path => text::path_shown(),
            true if !table.offers_take_back() => text::how_to_wrap(),
            _ => return None,
        }))
    }

    fn is_moving(&self) -> bool {
        matches!(self.phase, Phase::Running | Phase::Countdown(_))
    }

    fn start(&mut self, table: &mut Table) {
        let now = time::now();
        match self.phase {
            _ if table.saved.has_ended() => return,
            Phase::Waiting => {
                (self.phase, self.due) = (Phase::Running, now);
                self.tick(table, now);
            }
            Phase::Paused => (self.phase, self.due) = (Phase::Countdown(COUNTDOWN_FROM), now + COUNT_MS),
            _ => return,
        }
        screen::request_frame();
    }

    fn tick(&mut self, table: &mut Table, now: f64) {
        let heading =
            if self.piloted { self.consult(table) } else { Some(self.turns.next(table.game::<Snake>().heading())) };
        // The snake waits for a late pilot.
        let Some(heading) = heading else { return };
        if table.play(Action::Go(heading)).is_none() || table.saved.has_ended() {
            self.phase = Phase::Paused;
        }
        self.due = next_due(self.due, now, table.game::<Snake>().tick_ms().into());
    }

    fn banner(&self, table: &Table) -> Option<Banner> {
        if table.saved.has_ended() {
            return Some(ending(table));
        }
        let (mood, title, tools) = match self.phase {
            Phase::Paused => ("paused", text::paused().into(), vec![Tool::new(SnakeCommand::Start, text::resume())]),
            Phase::Countdown(count) => ("countdown", count.to_string(), Vec::new()),
            _ => return None,
        };
        Some(Banner { mood, title, tools, ..Banner::default() })
    }
}

fn ending(table: &Table) -> Banner {
    let won = table.session().game().status() == Status::Won;
    Banner {
        stars: None,
        mood: if won || table.has_set_record() { "won" } else { "lost" },
        title: if won { text::filled() } else { shared::game_over() }.into(),
        text: table.score_line(),
        ranking: table
            .podium
            .places
            .iter()
            .filter(|place| place.score > 0)
            .map(|place| (place.score.to_string(), place.id == table.saved.id))
            .collect(),
        tools: vec![Tool { label: shared::try_again(), ..table.place.again() }],
    }
}

impl Controls for SnakeControls {
    fn panel(&self, table: &Table) -> Panel {
        let (snake, ended): (&Snake, _) = (table.game(), table.saved.has_ended());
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
                (shared::best_score(), table.best_score().to_string()),
                (text::length(), snake.body().len().to_string()),
            ],
            // The harmless one goes beside the direction buttons.
            tools: vec![stop, table.place.again(), run],
            notice: self.notice(table),
            banner: self.banner(table),
        }
    }

    fn direction(&mut self, table: &mut Table, direction: Direction, source: Source) -> Again {
        let heading = table.game::<Snake>().heading();
        // A key that is still down from the last game must not start the next.
        if source != Source::Held && (self.phase != Phase::Waiting || direction != heading.opposite()) {
            self.piloted = false;
            self.turns.add(heading, direction);
            self.start(table);
        }
        Again::OnTurn
    }

    fn command(&mut self, table: &mut Table, command: Command) {
        match SnakeCommand::of(command) {
            Some(SnakeCommand::Start) => self.start(table),
            Some(SnakeCommand::Autopilot) => {
                (self.piloted, self.turns) = (!self.piloted, Turns::default());
                if self.piloted {
                    toast::announce(text::piloted());
                    self.start(table);
                }
            }
            Some(SnakeCommand::ShowPath) => self.shows_path = !self.shows_path,
            Some(SnakeCommand::Stop) => {
                self.suspend(table);
                table.mark(|marks| marks.stopped = true);
            }
            _ => self.suspend(table),
        }
        if matches!(SnakeCommand::of(command), Some(SnakeCommand::Autopilot | SnakeCommand::ShowPath))
            && self.pilot.is_none()
        {
            pilot::summon();
        }
    }

    fn frame(&mut self, table: &mut Table, now: f64) -> bool {
        match self.phase {
            _ if now < self.due => {}
            Phase::Running | Phase::Countdown(1) => {
                self.phase = Phase::Running;
                self.tick(table, now);
                table.changed = true;
            }
            Phase::Countdown(count) => {
                (self.phase, self.due, table.changed) = (Phase::Countdown(count - 1), now + COUNT_MS, true)
            }
            _ => {}
        }
        // This asks for the next route as soon as the last one is used up.
        self.consult(table);
        self.is_moving()
    }

    fn suspend(&mut self, _table: &mut Table) {
        if self.is_moving() {
            (self.phase, self.turns) = (Phase::Paused, Turns::default());
        }
    }
}
