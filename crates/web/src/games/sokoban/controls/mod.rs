//! Walking and pushing by step or tap; undo and redo; the warning of a stuck crate, and the solver's advice.

mod drag;
mod panel;
mod runs;

use super::board::Warehouse;
use super::catalogue::{self, Position};
use super::scene::Mark;
use super::solver::{self, Act, Advice, Push, Question};
use super::{WARN_WHEN_STUCK, game, library};
use crate::games::sokoban::commands::SokobanCommand;
use crate::input::{Again, Pointer, Source};
use crate::play::{Command, Controls, Origin, Panel, Table};
use drag::Grip;
use gezi_rules::sokoban::{Deadlocks, Reach, Sokoban};
use gezi_rules::{Action, Cell, Direction, Effect, Session};
use runs::Runs;

/// How long a step lasts while a solution is played out.
const SOLUTION_STEP_MS: f64 = 170.0;

pub struct SokobanControls {
    pub advice: Option<Advice>,
    position: Option<Position>,
    par: Option<u64>,
    /// Of a generated level.
    difficulty: Option<u8>,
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
    pub fn new(table: &mut Table) -> Self {
        let position = Position::of(table.place.start()).filter(|_| table.place.origin == Origin::Own);
        let deadlocks = Deadlocks::new(table.game::<Sokoban>().board());
        let mut controls = SokobanControls {
            advice: None,
            position,
            par: catalogue::par(table.place.start()),
            difficulty: catalogue::difficulty(table.place.start()),
            deadlocks,
            stuck: None,
            warned: None,
            chosen: None,
            grip: None,
            runs: Runs::default(),
        };
        controls.crates_moved(table);
        controls
    }

    /// Plays steps as one action of the player's.
    pub(super) fn go(&mut self, table: &mut Table, steps: &[Direction]) {
        let (from, pushes) = (table.session().cursor(), table.game::<Sokoban>().pushes());
        table.play_all(&steps.iter().map(|&step| Action::Go(step)).collect::<Vec<_>>());
        let (to, pushed) = (table.session().cursor(), table.game::<Sokoban>().pushes() != pushes);
        if to > from {
            self.runs.add(from..to);
            // A hint stays while the player walks up to its crate.
            if pushed || self.hint().is_none() {
                self.advice = None;
            }
        }
        if pushed { self.crates_moved(table) } else { self.choose(table, None) }
    }

    pub fn advise(&mut self, table: &mut Table, advice: Option<Advice>) {
        self.advice = advice;
        self.choose(table, None);
    }

    fn hint(&self) -> Option<Push> {
        if let Act::Showing(push) = self.advice.as_ref()?.act { Some(push) } else { None }
    }

    fn stop_playing_out(&mut self) {
        self.advice.take_if(|advice| matches!(advice.act, Act::Playing(..)));
    }

    /// Takes the solution's next step when it is due, and says whether there are more.
    fn play_out(&mut self, table: &mut Table, now: f64) -> bool {
        let Some(Advice { act: Act::Playing(steps, due), .. }) = &mut self.advice else { return false };
        if now >= *due {
            *due = now + SOLUTION_STEP_MS;
            let from = table.session().cursor();
            if steps.pop().and_then(|step| table.play(Action::Go(step))).is_none() || steps.is_empty() {
                self.advice = None;
            }
            self.runs.add(from..table.session().cursor());
            self.crates_moved(table);
        }
        self.advice.is_some()
    }

    pub fn seek(&mut self, table: &mut Table, cursor: usize) {
        self.advice = None;
        table.seek(cursor);
        self.crates_moved(table);
    }

    fn crates_moved(&mut self, table: &mut Table) {
        self.stuck = self.deadlocks.stuck_box(table.game::<Sokoban>().board());
        self.choose(table, None);
    }

    fn choose(&mut self, table: &mut Table, cell: Option<Cell>) {
        self.chosen = cell.and_then(|cell| table.game::<Sokoban>().board().reach_of(cell));
        self.warned = self.warning();
        let mut marks: Vec<_> = self.warned.map(|cell| (cell, Mark::Stuck)).into_iter().collect();
        marks.extend(self.hint().map(|push| (push.target, Mark::Hint(push.direction))));
        if let Some(reach) = &self.chosen {
            marks.extend(reach.cells().map(|cell| (cell, Mark::Reachable)));
            marks.push((reach.start(), Mark::Chosen));
        }
        if let Some(warehouse) = (&mut *table.stage.board as &mut dyn std::any::Any).downcast_mut::<Warehouse>() {
            warehouse.mark(&marks);
        }
    }

    fn warning(&self) -> Option<Cell> {
        self.stuck.filter(|_| WARN_WHEN_STUCK.is_on())
    }

    /// The last cursor at which no crate was stuck, or the start.
    fn before_stuck(&self, table: &Table) -> usize {
        let mut past = table.session().clone();
        while past.cursor() > 0 && self.deadlocks.stuck_box(game(&past).board()).is_some() {
            past.seek(before_last_push(&past));
        }
        past.cursor()
    }
}

pub fn before_last_push(session: &Session) -> usize {
    session.steps()[..session.cursor()].iter().rposition(|step| step.effect == Effect::Pushed).unwrap_or(0)
}

impl Controls for SokobanControls {
    fn panel(&self, table: &Table) -> Panel {
        self.describe(table)
    }

    fn direction(&mut self, table: &mut Table, direction: Direction, _source: Source) -> Again {
        self.stop_playing_out();
        if self.chosen.is_some() && table.cursor().is_some() {
            table.move_cursor(direction);
        } else if !table.saved.has_ended() {
            self.go(table, &[table.layout().on_board(direction)]);
        }
        self.grip = None;
        Again::WhileHeld
    }

    fn command(&mut self, table: &mut Table, command: Command) {
        let cursor = table.session().cursor();
        match SokobanCommand::of(command) {
            Some(SokobanCommand::Undo) => self.seek(table, self.runs.around(cursor.saturating_sub(1)).start),
            Some(SokobanCommand::Redo) => self.seek(table, self.runs.around(cursor).end),
            Some(SokobanCommand::UndoPush) => self.seek(table, before_last_push(table.session())),
            Some(SokobanCommand::Hint) => {
                match self.hint().and_then(|push| push.steps(table.game::<Sokoban>().board())) {
                    Some(steps) => self.go(table, &steps),
                    None => solver::ask(Question::Hint),
                }
            }
            Some(SokobanCommand::Rewind) if self.advice.is_some() => solver::ask(Question::WayBack),
            Some(SokobanCommand::Rewind) => self.seek(table, self.before_stuck(table)),
            Some(SokobanCommand::Next) if self.position.is_none() => solver::open_new_level(table.cx, self.difficulty),
            Some(SokobanCommand::Next) => {
                self.position.clone().into_iter().for_each(|at| library::play_next(table.cx, at))
            }
            _ if self.chosen.is_some() => self.choose(table, None),
            _ => self.advise(table, None),
        }
    }

    fn select(&mut self, table: &mut Table, cell: Cell) {
        self.stop_playing_out();
        let board = table.game::<Sokoban>().board();
        let steps = match &self.chosen {
            _ if table.saved.has_ended() => return,
            Some(reach) if reach.start() == cell => None,
            _ if board.square(cell).has_box => return self.choose(table, Some(cell)),
            Some(reach) => reach.steps_to(cell),
            None => board.walk_to(cell),
        };
        match steps {
            Some(steps) => self.go(table, &steps),
            None => self.choose(table, None),
        }
    }

    fn drag(&mut self, table: &mut Table, pointer: &Pointer, cell: Option<Cell>) -> bool {
        self.drag_crate(table, pointer, cell)
    }

    fn frame(&mut self, table: &mut Table, now: f64) -> bool {
        if self.warned != self.warning() {
            self.choose(table, self.chosen.as_ref().map(Reach::start));
        }
        self.play_out(table, now)
    }

    fn suspend(&mut self, _table: &mut Table) {
        self.stop_playing_out();
    }
}
