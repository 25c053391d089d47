//! Walking and pushing by step or tap; undo and redo; the warning of a stuck crate, and the solver's advice.

mod cues;
mod drag;
mod menu;
mod panel;
mod runs;

use super::board::Warehouse;
use super::catalogue::{self, Position};
use super::scene::Mark;
use super::scenery::{self, Ending, Teacher};
use super::solver::{self, Act, Advice, Push, Question};
use super::study::{self, Wish};
use super::{WARN_WHEN_STUCK, editor, game, library, text};
use crate::games::sokoban::commands::SokobanCommand;
use crate::input::{Again, Pointer, Source};
use crate::play::{Command, Controls, Cue, Goal, Kit, Panel, PlayArea};
use drag::Grip;
use gezi_client::Origin;
use gezi_rules::sokoban::{Deadlocks, Reach, Sokoban};
use gezi_rules::{Action, Cell, Direction, Effect, Session};
pub use menu::menu_entries;
use runs::Runs;
use wasm_bindgen::UnwrapThrowExt;

/// How long a step lasts while a solution is played out.
const SOLUTION_STEP_MS: f64 = 170.0;
/// How far PageUp and PageDown go.
const PAGE_MOVES: usize = 10;
/// No more crates than this are counted off under the board.
const MAX_PIPS: usize = 16;

pub struct SokobanControls {
    pub advice: Option<Advice>,
    /// These two come with the scenery.
    pub ending: Option<Ending>,
    pub teacher: Option<Box<dyn Teacher>>,
    /// The last input was a tap or a drag, and not a step or a button.
    by_tap: bool,
    position: Option<Position>,
    par: Option<u64>,
    /// Of a generated level.
    difficulty: Option<u8>,
    /// The editor's level is being tried.
    is_draft: bool,
    deadlocks: Deadlocks,
    stuck: Option<Cell>,
    /// The crate that is marked as stuck. A setting can change that between moves.
    warned: Option<Cell>,
    /// The crate that was tapped.
    chosen: Option<Reach>,
    grip: Option<Grip>,
    runs: Runs,
}

impl SokobanControls {
    pub fn new(area: &mut PlayArea) -> Self {
        let position = Position::of(area.opening()).filter(|_| area.active.start().origin == Origin::Own);
        let deadlocks = Deadlocks::new(area.game::<Sokoban>().board());
        let mut controls = SokobanControls {
            advice: None,
            ending: None,
            teacher: None,
            by_tap: false,
            position,
            par: catalogue::par(area.opening()),
            difficulty: catalogue::difficulty(area.opening()),
            is_draft: area.active.start().origin == Origin::Link && catalogue::is_draft(area.opening()),
            deadlocks,
            stuck: None,
            warned: None,
            chosen: None,
            grip: None,
            runs: Runs::read(area.saved().runs()),
        };
        controls.crates_moved(area);
        scenery::fetch();
        controls
    }

    /// Plays steps as one action of the player's.
    pub(super) fn go(&mut self, area: &mut PlayArea, steps: &[Direction]) {
        let (from, pushes) = (area.session().cursor(), area.game::<Sokoban>().pushes());
        area.play_all(&steps.iter().map(|&step| Action::Go(step)).collect::<Vec<_>>());
        let (to, pushed) = (area.session().cursor(), area.game::<Sokoban>().pushes() != pushes);
        if to > from {
            self.cue_move(area, pushed, steps[to - from - 1]);
            self.note_run(area, from);
            // A hint stays while the player walks up to its crate.
            if pushed || self.hint().is_none() {
                self.advice = None;
            }
        }
        if pushed { self.crates_moved(area) } else { self.choose(area, None) }
    }

    /// The steps since `from` are undone as one.
    fn note_run(&mut self, area: &mut PlayArea, from: usize) {
        self.runs.add(from..area.session().cursor());
        area.active.note_runs(self.runs.write());
    }

    pub fn advise(&mut self, area: &mut PlayArea, advice: Option<Advice>) {
        self.advice = advice;
        self.choose(area, None);
    }

    fn hint(&self) -> Option<Push> {
        if let Act::Showing(push) = self.advice.as_ref()?.act { Some(push) } else { None }
    }

    fn stop_playing_out(&mut self) {
        self.advice.take_if(|advice| matches!(advice.act, Act::Playing(..)));
    }

    /// Takes the solution's next step when it is due, and says whether there are more.
    fn play_out(&mut self, area: &mut PlayArea, now: f64) -> bool {
        let Some(Advice { act: Act::Playing(steps, due), .. }) = &mut self.advice else { return false };
        if now >= *due {
            *due = now + SOLUTION_STEP_MS;
            let from = area.session().cursor();
            let played = steps.pop().and_then(|step| Some((step, area.play(Action::Go(step))?)));
            if played.is_none() || steps.is_empty() {
                self.advice = None;
            }
            played.inspect(|&(step, effect)| self.cue_move(area, effect == Effect::Pushed, step));
            self.note_run(area, from);
            self.crates_moved(area);
        }
        self.advice.is_some()
    }

    pub fn seek(&mut self, area: &mut PlayArea, cursor: usize) {
        self.advice = None;
        area.cue(if cursor < area.session().cursor() { Cue::Undo } else { Cue::Step });
        area.seek(cursor);
        self.crates_moved(area);
    }

    fn crates_moved(&mut self, area: &mut PlayArea) {
        self.stuck = self.deadlocks.stuck_box(area.game::<Sokoban>().board());
        self.choose(area, None);
    }

    fn choose(&mut self, area: &mut PlayArea, cell: Option<Cell>) {
        self.chosen = cell.and_then(|cell| area.game::<Sokoban>().board().reach_of(cell));
        self.warned = self.warning();
        let mut marks: Vec<_> = self.warned.map(|cell| (cell, Mark::Stuck)).into_iter().collect();
        marks.extend(self.hint().map(|push| (push.target, Mark::Hint(push.direction))));
        if let Some(reach) = &self.chosen {
            marks.extend(reach.cells().map(|cell| (cell, Mark::Reachable)));
            marks.push((reach.start(), Mark::Chosen));
        }
        warehouse(area).mark(&marks);
        if let Some(teacher) = &mut self.teacher {
            teacher.follow(area, self.chosen.as_ref(), self.by_tap);
        }
    }

    fn warning(&self) -> Option<Cell> {
        self.stuck.filter(|_| WARN_WHEN_STUCK.is_on())
    }

    /// The last cursor at which no crate was stuck, or the start.
    fn before_stuck(&self, area: &PlayArea) -> usize {
        let mut past = area.session().clone();
        while past.cursor() > 0 && self.deadlocks.stuck_box(game(&past).board()).is_some() {
            past.seek(before_last_push(&past));
        }
        past.cursor()
    }
}

pub fn warehouse(area: &mut PlayArea) -> &mut Warehouse {
    (&mut *area.stage.board as &mut dyn std::any::Any).downcast_mut().unwrap_throw()
}

pub fn before_last_push(session: &Session) -> usize {
    session.steps()[..session.cursor()].iter().rposition(|step| step.effect == Effect::Pushed).unwrap_or(0)
}

pub fn kit() -> Kit {
    Kit { board: super::new_board(), make_controls: |area| Box::new(SokobanControls::new(area)) }
}

impl Controls for SokobanControls {
    fn panel(&self, area: &PlayArea) -> Panel {
        self.describe(area)
    }

    fn direction(&mut self, area: &mut PlayArea, direction: Direction, _source: Source) -> Again {
        self.stop_playing_out();
        self.by_tap = false;
        if self.chosen.is_some() && area.cursor().is_some() {
            area.move_cursor(direction);
        } else if !area.has_ended() {
            let (step, from) = (area.layout().on_board(direction), area.session().cursor());
            self.go(area, &[step]);
            if area.session().cursor() == from {
                warehouse(area).bump(step);
                area.cue(Cue::Blocked);
            }
        }
        self.grip = None;
        Again::WhileHeld
    }

    fn command(&mut self, area: &mut PlayArea, command: Command) {
        let cursor = area.session().cursor();
        self.by_tap = false;
        match SokobanCommand::of(command) {
            Some(SokobanCommand::Undo) => self.seek(area, self.runs.around(cursor.saturating_sub(1)).start),
            Some(SokobanCommand::Back) => self.seek(area, cursor.saturating_sub(PAGE_MOVES)),
            Some(SokobanCommand::First) => self.seek(area, 0),
            Some(SokobanCommand::Redo | SokobanCommand::Ahead | SokobanCommand::Last)
                if study::redoes_previous(area) =>
            {
                study::ask(Wish::Redo(command))
            }
            Some(SokobanCommand::Ahead) => self.seek(area, cursor + PAGE_MOVES),
            Some(SokobanCommand::Last) => self.seek(area, usize::MAX),
            Some(SokobanCommand::Redo) => self.seek(area, self.runs.around(cursor).end),
            Some(SokobanCommand::UndoPush) => self.seek(area, before_last_push(area.session())),
            Some(SokobanCommand::Hint) => {
                match self.hint().and_then(|push| push.steps(area.game::<Sokoban>().board())) {
                    Some(steps) => self.go(area, &steps),
                    None => solver::ask(Question::Hint),
                }
            }
            Some(SokobanCommand::Solution) => solver::ask(Question::Solution),
            Some(SokobanCommand::Rewind) if self.advice.is_some() => solver::ask(Question::WayBack),
            Some(SokobanCommand::Rewind) => self.seek(area, self.before_stuck(area)),
            Some(SokobanCommand::Editor) => area.cx.go(&editor::address()),
            Some(SokobanCommand::Showpiece) => {
                self.ending.iter().for_each(|ending| library::play_showpiece(area.cx, ending.chapter))
            }
            Some(SokobanCommand::Next) if self.position.is_none() => solver::open_new_level(area.cx, self.difficulty),
            Some(SokobanCommand::Next) => {
                self.position.clone().into_iter().for_each(|at| library::play_next(area.cx, at))
            }
            _ if self.chosen.is_some() => self.choose(area, None),
            _ => self.advise(area, None),
        }
    }

    fn select(&mut self, area: &mut PlayArea, cell: Cell) {
        self.stop_playing_out();
        self.by_tap = true;
        let board = area.game::<Sokoban>().board();
        let steps = match &self.chosen {
            _ if area.has_ended() => return,
            Some(reach) if reach.start() == cell => return self.choose(area, None),
            _ if board.square(cell).has_box => return self.choose(area, Some(cell)),
            Some(reach) => reach.steps_to(cell),
            None => board.walk_to(cell),
        };
        match steps {
            Some(steps) => self.go(area, &steps),
            None => {
                area.cue(Cue::Blocked);
                self.choose(area, None)
            }
        }
    }

    fn goal(&self, area: &PlayArea) -> Option<Goal> {
        let board = area.game::<Sokoban>().board();
        let (reached, steps) = (board.boxes_home(), board.box_count());
        (2..=MAX_PIPS).contains(&steps).then(|| Goal { words: text::crates_home().into(), reached, steps })
    }

    fn drag(&mut self, area: &mut PlayArea, pointer: &Pointer, cell: Option<Cell>) -> bool {
        self.drag_crate(area, pointer, cell)
    }

    fn frame(&mut self, area: &mut PlayArea, now: f64) -> bool {
        if self.warned != self.warning() {
            self.choose(area, self.chosen.as_ref().map(Reach::start));
        }
        self.play_out(area, now)
    }

    fn suspend(&mut self, _area: &mut PlayArea) {
        self.stop_playing_out();
    }
}
