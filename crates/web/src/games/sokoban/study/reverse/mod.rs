//! The screen of reverse play. It stands in for the play screen, whose game waits in storage meanwhile.

mod panel;

use super::super::board::Warehouse;
use super::super::controls::SokobanControls;
use super::super::scene::Mark;
use super::super::{UI, game, new_board};
use super::{slider, text};
use crate::browser::spawn;
use crate::input::{Again, Key, Phase, Pointer, Source};
use crate::language::count;
use crate::play::stage::Stage;
use crate::play::{self, Context, Cue, built_in};
use crate::text as shared;
use crate::ui::layout::Layout;
use crate::ui::screen::{self, Opened, Screen};
use crate::ui::viewport::Viewport;
use crate::ui::{dialog, toast};
use gezi_client::StartingPoint;
use gezi_client::study::pulls;
use gezi_client::study::reverse::{MAX_REVERSE_STEPS, Refusal, Reverse};
use gezi_rules::sokoban::{Board, KIND, setup};
use gezi_rules::{Cell, Direction, Session, Status};
use panel::Panel;
use std::any::Any;

struct ReversePlay {
    cx: Context,
    start: StartingPoint,
    forward: Session,
    /// The play screen had its slider open.
    had_slider: bool,
    reverse: Reverse,
    /// The position as a game that the board can draw.
    picture: Session,
    stage: Stage,
    panel: Panel,
    /// A step away from a crate takes it along.
    is_pulling: bool,
    /// The crate that was tapped.
    chosen: Option<Cell>,
    cursor: Option<Cell>,
    can_join: bool,
    is_leaving: bool,
}

pub async fn open() -> Option<()> {
    dialog::close();
    let (cx, level) = play::with_area(|area| (area.cx, game(area.session()).level().clone()))?;
    let loaded = pulls::load(&cx.client, &level).await.map_err(|_| shared::not_read());
    let reverse = loaded.and_then(|reverse| reverse.ok_or(text::no_room())).map_err(toast::warn).ok()?;
    let (start, forward) = play::with_area(|area| (area.active.start().clone(), area.session().clone()))?;
    (forward.kind() == &KIND && *game(&forward).level() == level).then_some(())?;
    let picture = picture(&reverse, &forward);
    let stage = Stage::new(UI, new_board(), &picture);
    let (panel, element) = Panel::around(&stage.viewport.element, &play::start::name(UI, &start));
    let (chosen, cursor, can_join, is_leaving) = Default::default();
    let mut play = ReversePlay {
        cx,
        start,
        forward,
        had_slider: slider::is_open(),
        reverse,
        picture,
        stage,
        panel,
        is_pulling: true,
        chosen,
        cursor,
        can_join,
        is_leaving,
    };
    play.show_position();
    screen::show(Opened { element, title: super::super::text::reverse().into(), screen: Box::new(play) });
    dialog::add_entry();
    Some(())
}

/// Where the crates are to go: to where the forward game has them, or if that is solved, to its start.
fn target(forward: &Session) -> &Board {
    if forward.game().status() == Status::Won { game(forward).level() } else { game(forward).board() }
}

fn picture(reverse: &Reverse, forward: &Session) -> Session {
    built_in(&KIND, &setup(&reverse.rows_toward(target(forward))), 0)
}

/// Returns to the play screen, where a reverse game is joined with the game as storage has it by now.
async fn go_forward(cx: Context, start: StartingPoint, joined: Option<Reverse>) -> Option<()> {
    let opened = play::open(cx, start).await;
    let (left, had_slider) = screen::with(|play: &mut ReversePlay| (play.forward.clone(), play.had_slider))?;
    screen::show(opened);
    // Storage keeps a solution at its end, however far the player had gone back in it.
    play::change_game(move |active| {
        (active.game().has_ended() && active.session().steps().starts_with(left.steps()))
            .then(|| active.seek(left.cursor()))
    });
    if had_slider {
        slider::add_row();
    }
    let joined = joined?;
    let Some(rest) = play::change_game(move |active| active.meet(&joined)) else {
        toast::warn(text::no_longer_meets());
        return None;
    };
    play::with_controls(move |controls: &mut SokobanControls, area| controls.go(area, &rest))
}

impl ReversePlay {
    fn layout(&self) -> Layout {
        self.stage.board.layout(&self.picture)
    }

    /// Changes the reverse game, and stores and shows it.
    fn act(&mut self, change: &dyn Fn(&mut Reverse) -> Result<(), Refusal>) {
        let pulls = self.reverse.pulls();
        match change(&mut self.reverse) {
            Ok(()) => {
                pulls::store(&self.cx.client, &self.reverse);
                self.cx.feedback.give(if self.reverse.pulls() > pulls { Cue::Push } else { Cue::Step });
                self.point_at(None);
                self.show_position();
            }
            Err(Refusal::LimitReached) => toast::warn(&count(text::too_many_steps(), &[MAX_REVERSE_STEPS as u64])),
            Err(Refusal::Blocked) => {
                self.cx.feedback.give(Cue::Blocked);
                self.choose(None);
                toast::announce(shared::blocked());
            }
        }
    }

    fn retrace(&mut self, change: fn(&mut Reverse)) {
        self.act(&|reverse| {
            change(reverse);
            Ok(())
        });
    }

    fn show_position(&mut self) {
        self.picture = picture(&self.reverse, &self.forward);
        self.can_join = self.reverse.join(&self.forward).is_some();
        let keeper = self.stage.show(&self.picture, 0);
        toast::announce(if self.can_join { text::they_meet() } else { &keeper });
        self.choose(None);
    }

    fn choose(&mut self, chosen: Option<Cell>) {
        self.chosen = chosen;
        let reach = chosen.into_iter().flat_map(|cell| self.reverse.reach_of(cell));
        let marks: Vec<_> =
            reach.map(|cell| (cell, Mark::Reachable)).chain(chosen.map(|cell| (cell, Mark::Chosen))).collect();
        if let Some(warehouse) = (&mut *self.stage.board as &mut dyn Any).downcast_mut::<Warehouse>() {
            warehouse.mark(&marks);
        }
        let line = match marks.len() {
            0 if self.can_join => text::they_meet(),
            0 if self.reverse.pulls() == 0 => text::place_keeper(),
            0 => text::keep_pulling(),
            1 => text::cannot_pull(),
            _ => text::pick_a_cell(),
        };
        chosen.inspect(|_| toast::announce(line));
        self.panel.show(self, line);
    }

    fn select(&mut self, cell: Cell) {
        match self.chosen {
            Some(chosen) if chosen == cell => self.choose(None),
            Some(chosen) if self.reverse.reach_of(chosen).contains(&cell) => {
                self.act(&|reverse| reverse.pull_to(chosen, cell))
            }
            _ if self.reverse.has_crate(cell) => self.choose(Some(cell)),
            Some(_) => self.act(&|_| Err(Refusal::Blocked)),
            None => self.act(&|reverse| reverse.go_to(cell)),
        }
    }

    fn point_at(&mut self, cursor: Option<Cell>) {
        self.cursor = cursor;
        self.stage.viewport.point_at(self.layout(), cursor);
        if let Some(cell) = cursor {
            toast::announce(&self.layout().located(&self.stage.board.describe(&self.picture, cell), cell));
        }
    }

    fn toggle_pulling(&mut self) {
        self.is_pulling = !self.is_pulling;
        self.choose(None);
    }

    fn leave(&mut self, joins: bool) {
        if !std::mem::replace(&mut self.is_leaving, true) {
            let going = go_forward(self.cx, self.start.clone(), joins.then(|| self.reverse.clone()));
            spawn(async { _ = going.await });
        }
    }
}

impl Screen for ReversePlay {
    fn fit(&mut self) {
        self.stage.fit(&self.picture);
    }

    fn viewport(&mut self) -> Option<&mut Viewport> {
        Some(&mut self.stage.viewport)
    }

    fn frame(&mut self, now: f64) -> bool {
        self.stage.board.frame(&self.picture, now)
    }

    fn direction(&mut self, direction: Direction, source: Source) -> Again {
        let (layout, may_pull) = (self.layout(), self.is_pulling);
        let direction = layout.on_board(direction);
        if source == Source::Reading || (self.chosen.is_some() && self.cursor.is_some()) {
            let moved = |cell| layout.grid.step(cell, direction).unwrap_or(cell);
            self.point_at(Some(self.cursor.map_or(self.reverse.keeper(), moved)));
            return Again::Once;
        }
        self.act(&|reverse| reverse.step(direction, may_pull));
        Again::WhileHeld
    }

    fn key(&mut self, key: &Key) -> bool {
        match (key.name.as_str(), self.cursor) {
            ("z" | "u" | "backspace", _) => self.retrace(Reverse::undo),
            ("y", _) => self.retrace(Reverse::redo),
            (name, _) if self.stage.viewport.key(name) => screen::request_frame(),
            ("enter" | " " | "p" | "escape", _) if key.repeated => {}
            ("r", _) => self.retrace(Reverse::restart),
            ("p", _) => self.toggle_pulling(),
            ("enter" | " ", Some(cell)) => self.select(cell),
            ("enter", None) if self.can_join => self.leave(true),
            ("escape", _) if self.chosen.is_some() => self.choose(None),
            ("escape", Some(_)) => self.point_at(None),
            ("escape", None) => self.leave(false),
            _ => return false,
        }
        true
    }

    fn pointer(&mut self, pointer: &Pointer) -> bool {
        let cell = self.stage.cell_at(&self.picture, pointer.at).filter(|_| !pointer.on_button);
        let panning = self.stage.viewport.pointer(pointer, true);
        cell.filter(|_| pointer.phase == Phase::Tap).into_iter().for_each(|cell| self.select(cell));
        panning
    }

    fn attention(&mut self, present: bool) {
        // The back button may have spent the entry on closing a dialog. Another address takes this screen away before the task runs.
        if present {
            spawn(async { _ = screen::with(|_: &mut ReversePlay| dialog::add_entry()) });
        }
    }

    fn go_back(&mut self) -> bool {
        self.leave(false);
        true
    }

    fn is_between_games(&self) -> bool {
        false
    }
}
