//! Starting, steering, pausing and stopping, and handing over to the autopilot.

use super::board::Field;
use super::commands::SnakeCommand;
use super::pilot::{self, Failed, Pilot};
use super::steering::{Turns, next_due};
use super::{rules, text};
use crate::browser::element::El;
use crate::browser::time;
use crate::input::{Again, Source};
use crate::language::count;
use crate::play::{self, AddEntries, Banner, Command, Controls, Cue, Goal, Kit, Notice, Panel, PlayArea, Tool};
use crate::text as shared;
use crate::ui::{screen, toast};
use gezi_client::ActiveGame;
use gezi_rules::snake::Snake;
use gezi_rules::{Action, Direction, Effect, Game, Status};

const COUNTDOWN_FROM: u8 = 3;
const COUNT_MS: f64 = 500.0;
/// After a portal or a flip the snake waits so much longer, while the player finds its head.
const BREATH_MS: f64 = 220.0;
/// A Space within this time of the end was meant to pause.
const LATE_PAUSE_MS: f64 = 600.0;
/// A mode's rule shows until the player has eaten so many fruits in it.
const FRUITS_TO_LEARN: u64 = 3;
const LENGTH_A_GOAL: usize = 10;

pub struct SnakeControls {
    phase: Phase,
    turns: Turns,
    /// When the next tick or count falls.
    due: f64,
    ended_at: f64,
    pilot: Option<Box<dyn Pilot>>,
    piloted: bool,
    shows_path: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// Before the first direction.
    Waiting,
    Countdown(u8),
    Running,
    Paused,
}

impl SnakeControls {
    pub fn new(area: &PlayArea) -> Self {
        SnakeControls {
            phase: if area.saved().is_blank() { Phase::Waiting } else { Phase::Paused },
            turns: Turns::default(),
            due: 0.0,
            ended_at: f64::MIN,
            pilot: None,
            piloted: area.cx.trail.handed_over.borrow().as_ref() == Some(area.saved().id()),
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
        let snake: &Snake = area.game();
        let is_learnt = snake.score().max(area.active.best().unwrap_or(0)) >= FRUITS_TO_LEARN;
        Some(Notice::new(match snake.setup() {
            _ if area.has_ended() => return None,
            _ if self.piloted => text::piloted(),
            _ if self.shows_path => text::path_shown(),
            _ if is_learnt || area.active.offers_take_back() => return None,
            setup => return rules::explain(setup).map(|words| Notice::new(&words)),
        }))
    }

    fn is_moving(&self) -> bool {
        matches!(self.phase, Phase::Running | Phase::Countdown(_))
    }

    fn start(&mut self, area: &mut PlayArea) {
        match self.phase {
            _ if area.has_ended() => return,
            Phase::Running => {}
            Phase::Waiting => self.run(area, time::now()),
            // Only a player needs time to get ready.
            _ if self.piloted => self.run(area, time::now()),
            Phase::Paused => self.count(area, COUNTDOWN_FROM, time::now()),
            Phase::Countdown(_) => {}
        }
        if self.piloted && self.pilot.is_none() {
            pilot::summon();
        }
        screen::request_frame();
    }

    fn run(&mut self, area: &mut PlayArea, now: f64) {
        (self.phase, self.due) = (Phase::Running, now);
        self.tick(area, now);
    }

    fn count(&mut self, area: &mut PlayArea, count: u8, now: f64) {
        (self.phase, self.due) = (Phase::Countdown(count), now + COUNT_MS);
        area.cue(Cue::Count(count));
    }

    /// Switches the autopilot off, if it is on. A snake that runs then waits for a countdown.
    fn hand_back(&mut self, area: &mut PlayArea) {
        if std::mem::take(&mut self.piloted) && self.phase == Phase::Running {
            self.count(area, COUNTDOWN_FROM, time::now());
        }
    }

    fn tick(&mut self, area: &mut PlayArea, now: f64) {
        let (facing, stones) = (area.game::<Snake>().heading(), area.game::<Snake>().stones().len());
        let heading = if self.piloted { self.consult(area) } else { Some(self.turns.next(facing)) };
        // The snake waits for a late pilot.
        let Some(heading) = heading else { return };
        let effect = area.play(Action::Go(heading));
        let (snake, has_eaten): (&Snake, _) = (area.game(), effect == Some(Effect::Scored));
        let (has_flipped, has_leapt) = (has_eaten && snake.setup().flip, has_eaten && snake.setup().portals);
        self.due =
            next_due(self.due, now, snake.tick_ms().into()) + if has_flipped || has_leapt { BREATH_MS } else { 0.0 };
        let cues = [
            (Cue::Turn, heading != facing && effect == Some(Effect::Moved) && !self.piloted),
            (Cue::Eat(snake.score() as u32), has_eaten),
            (Cue::Portal, has_leapt),
            (Cue::Flip, has_flipped),
            (Cue::Stone, snake.stones().len() > stones),
            (Cue::Crash, effect == Some(Effect::Crashed)),
            (Cue::Won, snake.status() == Status::Won),
        ];
        cues.iter().filter(|(_, has_happened)| *has_happened).for_each(|&(cue, _)| area.cue(cue));
        if has_flipped {
            // They were meant for the other head.
            self.turns = Turns::default();
        }
        if effect.is_none() || area.has_ended() {
            (self.phase, self.ended_at) = (Phase::Paused, now);
        }
    }

    fn banner(&self, area: &PlayArea) -> Option<Banner> {
        if area.has_ended() {
            return Some(ending(area));
        }
        let (mood, title, tools) = match self.phase {
            Phase::Paused => {
                let (resume, stop) =
                    (Tool::new(SnakeCommand::Start, text::resume()), Tool::new(SnakeCommand::Stop, shared::stop()));
                ("paused", text::paused().into(), vec![resume, stop, area.again()])
            }
            Phase::Countdown(count) => ("countdown", u64::from(count).to_string(), Vec::new()),
            _ => return None,
        };
        Some(Banner { mood, title, tools, ..Banner::default() })
    }

    fn can_stop(&self, area: &PlayArea) -> bool {
        !area.has_ended() && self.phase != Phase::Waiting
    }

    fn add_to_menu(&self, menu: &El, area: &PlayArea) {
        play::add_command(menu, area.again().command, area.again().label);
        if self.can_stop(area) {
            play::add_command(menu, SnakeCommand::Stop, shared::stop());
        }
        if !area.has_ended() && has_pilot(area) {
            play::add_command(menu, SnakeCommand::ShowPath, text::toggle_path());
        }
    }
}

fn has_pilot(area: &PlayArea) -> bool {
    area.game::<Snake>().setup().is_plain()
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
    Kit { board: Box::new(Field::animated()), make_controls: |area| Box::new(SnakeControls::new(area)) }
}

pub fn menu_entries() -> AddEntries {
    |menu, area, controls| {
        (controls as &dyn std::any::Any)
            .downcast_ref::<SnakeControls>()
            .inspect(|controls| controls.add_to_menu(menu, area));
    }
}

impl Controls for SnakeControls {
    fn panel(&self, area: &PlayArea) -> Panel {
        let (snake, ended): (&Snake, _) = (area.game(), area.has_ended());
        let run = match self.phase {
            _ if ended => Tool::new(SnakeCommand::Start, text::start()).when(false),
            Phase::Waiting => Tool::new(SnakeCommand::Start, text::start()),
            // The card has Resume.
            Phase::Paused => Tool::new(SnakeCommand::Pause, shared::pause()).when(false),
            _ => Tool::new(SnakeCommand::Pause, shared::pause()),
        };
        let autopilot = Tool::new(SnakeCommand::Autopilot, text::autopilot()).when(!ended);
        let autopilot = has_pilot(area).then_some(Tool { pressed: Some(self.piloted && !ended), ..autopilot });
        let shortcuts = [
            (area.again().command, true),
            (SnakeCommand::Again.into(), ended),
            (SnakeCommand::Stop.into(), self.can_stop(area)),
            (SnakeCommand::ShowPath.into(), !ended && has_pilot(area)),
        ];
        Panel {
            shortcuts: shortcuts.iter().filter_map(|&(command, works)| works.then_some(command)).collect(),
            figures: vec![
                (shared::score(), snake.score().to_string()),
                (shared::best_score(), area.best_score()),
                (text::length(), snake.body().len().to_string()),
            ],
            // The harmless one goes beside the direction buttons.
            tools: autopilot.into_iter().chain([run]).collect(),
            notice: self.notice(area),
            banner: self.banner(area),
            ..Panel::default()
        }
    }

    fn goal(&self, area: &PlayArea) -> Option<Goal> {
        let snake: &Snake = area.game();
        let (length, setup) = (snake.body().len(), snake.setup());
        let from = length - length % LENGTH_A_GOAL;
        let goal = (from + LENGTH_A_GOAL).min(setup.grid.area() - setup.obstacles.len() - snake.stones().len());
        let words = count(text::goal(), &[goal as u64]);
        (!area.has_ended()).then_some(Goal { words, reached: length - from, steps: goal - from })
    }

    fn direction(&mut self, area: &mut PlayArea, direction: Direction, source: Source) -> Again {
        let heading = area.game::<Snake>().heading();
        // A key that is still down from the last game must not start the next.
        if source != Source::Held && (self.phase != Phase::Waiting || direction != heading.opposite()) {
            self.hand_back(area);
            self.turns.add(heading, direction);
            self.start(area);
        }
        Again::OnTurn
    }

    fn command(&mut self, area: &mut PlayArea, command: Command) {
        match SnakeCommand::of(command) {
            Some(SnakeCommand::Start) => self.start(area),
            Some(SnakeCommand::Autopilot) if self.piloted => self.hand_back(area),
            Some(SnakeCommand::Autopilot) => {
                (self.piloted, self.turns) = (true, Turns::default());
                toast::announce(text::piloted());
                self.start(area);
            }
            Some(SnakeCommand::ShowPath) => {
                self.shows_path = !self.shows_path;
                if self.pilot.is_none() {
                    pilot::summon();
                }
            }
            Some(SnakeCommand::Again) if time::now() - self.ended_at >= LATE_PAUSE_MS => {
                play::run(area.again().command)
            }
            Some(SnakeCommand::Stop) => {
                self.suspend(area);
                area.change(ActiveGame::stop);
                area.cue(Cue::Lost);
            }
            _ => self.suspend(area),
        }
    }

    fn frame(&mut self, area: &mut PlayArea, now: f64) -> bool {
        area.changed |= self.is_moving() && now >= self.due;
        match self.phase {
            _ if now < self.due => {}
            Phase::Running => self.tick(area, now),
            Phase::Countdown(1) => {
                area.cue(Cue::Go);
                self.run(area, now);
            }
            Phase::Countdown(count) => self.count(area, count - 1, now),
            _ => {}
        }
        // This asks for the next route as soon as the last one is used up.
        self.consult(area);
        self.is_moving()
    }

    fn suspend(&mut self, area: &mut PlayArea) {
        area.cx.trail.handed_over.replace(self.piloted.then(|| area.saved().id().clone()));
        if self.is_moving() {
            (self.phase, self.turns) = (Phase::Paused, Turns::default());
        }
    }
}
