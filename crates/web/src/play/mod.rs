//! The play screen, which every game shares: it saves, starts again and lays out. A game's own
//! [`Controls`] turn input into actions and say what the [`Panel`] shows.

#[macro_use]
mod command;

pub mod chooser;
pub mod coaching;
mod context;
pub mod failure;
mod feedback;
mod game;
pub mod header;
pub mod keys;
mod menu;
mod panel;
mod place;
mod podium;
mod reader;
mod resume;
pub mod share;
pub mod stage;
mod standing;
mod table;

pub use command::{Command, GameCommand};
pub use context::{Application, Context, PageState};
pub use game::{BoardView, Extras, GameUi, GameView, Measure, Page, built_in};
pub use menu::add_command;
pub use panel::{Banner, Notice, Panel, Tool};
pub use place::{Origin, Place, choose, link_slot};
pub use podium::Podium;
pub use resume::{branch, link_name, resume};
pub use standing::{Referee, Standing};
pub use table::Table;

use crate::browser::element::el;
use crate::browser::time::Timer;
use crate::browser::{document, spawn};
use crate::input::{Again, Key, Phase, Pointer, Source};
use crate::storage;
use crate::storage::saved_game::{self, SavedGame};
use crate::ui::screen::{self, Fetched, Opened, Screen};
use crate::ui::viewport::Viewport;
use crate::ui::{dialog, icons, widgets};
use crate::{host, leaderboard, route, text};
use gezi_rules::{Cell, Direction, Record, Session};
use panel::PanelView;
use reader::Reader;
use std::any::Any;

/// A game's own side of the play screen. It is made anew for each game that is put on the table.
pub trait Controls: Any {
    fn panel(&self, table: &Table) -> Panel;
    fn direction(&mut self, table: &mut Table, direction: Direction, source: Source) -> Again;
    /// A command from the game's own panel.
    fn command(&mut self, table: &mut Table, command: Command);
    /// A tap on a cell, or Enter on the one under the cursor.
    fn select(&mut self, _table: &mut Table, _cell: Cell) {}
    /// A pointer over a cell, or beside the board. One that is used here makes no swipe.
    fn drag(&mut self, _table: &mut Table, _pointer: &Pointer, _cell: Option<Cell>) -> bool {
        false
    }
    /// Says whether another frame is needed.
    fn frame(&mut self, _table: &mut Table, _now: f64) -> bool {
        false
    }
    /// The player turned away.
    fn suspend(&mut self, _table: &mut Table) {}
}

pub struct Play {
    table: Table,
    controls: Box<dyn Controls>,
    view: PanelView,
    reader: Reader,
    /// Rings soon after a change and with each second of the clock, for what need not delay a move.
    upkeep: Timer,
}

pub async fn open(cx: Context, place: Place) -> Opened {
    cx.trail.game.replace(Some(route::fragment()));
    let mut table = Table::open(cx, place).await;
    let game = table.place.game;
    let variant = table.place.name();
    let title =
        el("button.title")
            .attr("aria-haspopup", "dialog")
            .child(&el("b").text(
                &host::string(&["title"]).map_or(game.name().into(), |site| [game.name(), " · ", &site].concat()),
            ))
            .child(&el("span.variant").child(&el("span").text(&variant)).child(&icons::icon(icons::EXPAND)))
            .child(&table.standing.badge)
            .on_click(|| run(Command::Choose));
    let header = header::below_home(cx, &el("h1").child(&title))
        .child(&widgets::icon_only("button", icons::MENU, text::menu()).on_click(|| run(Command::Menu)));
    let view = PanelView::new(&table.stage, table.standing.link.clone());
    let reader = Reader::new();
    let pad = widgets::pad();
    pad.flag("data-unseen", !game.has_pad);
    let element = el("main.play.swipes")
        .attr("data-game", game.kind.id())
        .child(&header)
        .child(&view.figures)
        .child(&table.stage.viewport.element)
        .child(&view.notice)
        .child(&el("div.controls").child(&view.tools).child(&pad))
        .child(&reader.element);

    let mut play = Play { controls: game.view.controls(&mut table), table, view, reader, upkeep: Timer::default() };
    play.show_panel();
    if leaderboard::has_joined() {
        leaderboard::summon_referee(true);
    }
    Opened { element, title: game.name().into(), screen: Box::new(play) }
}

/// Carries out a command on the play screen.
pub fn run(command: Command) {
    screen::with(move |play: &mut Play| play.run(command));
}

/// The game on the play screen.
pub fn session() -> Option<Session> {
    screen::with(|play: &mut Play| play.table.session().clone())
}

pub fn with_table<T: 'static>(work: impl FnOnce(&mut Table) -> T + 'static) -> Option<T> {
    screen::with(|play: &mut Play| work(&mut play.table))
}

/// Puts another game in place of one without moves.
pub fn swap_untouched(session: Session) {
    screen::with(|play: &mut Play| {
        play.table.start(Some(session));
        play.controls = play.table.place.game.view.controls(&mut play.table);
        play.refresh();
    });
}

/// Works on the game on the play screen, if its controls are a `C`.
pub fn with_controls<C: Controls, T: 'static>(work: impl FnOnce(&mut C, &mut Table) -> T + 'static) -> Option<T> {
    screen::with(|play: &mut Play| {
        play.refresh();
        Some(work((&mut *play.controls as &mut dyn Any).downcast_mut()?, &mut play.table))
    })?
}

impl Play {
    fn run(&mut self, command: Command) {
        match command {
            Command::NewGame | Command::Restart => {
                self.controls.command(&mut self.table, Command::Cancel);
                self.table.start_again();
                self.table.cx.between_games();
                self.controls = self.table.place.game.view.controls(&mut self.table);
            }
            Command::TakeBack => self.take_back(),
            Command::Choose => self.table.place.game.view.choose(self.table.cx, self.table.place.start()),
            Command::Share => share::open(
                self.table.cx,
                self.table.saved.record(),
                self.table.place.date().map(|date| (date, self.table.saved.marks.assisted)),
            ),

            Command::Menu => menu::open(&self.table),
            _ => self.controls.command(&mut self.table, command),
        }
        self.refresh();
    }

    fn take_back(&mut self) {
        let Some(id) = self.table.previous_id() else { return };
        spawn(async move {
            let loaded = SavedGame::load(&id).await;
            screen::with(move |play: &mut Play| {
                play.table.bring_back(&id, loaded);
                play.controls = play.table.place.game.view.controls(&mut play.table);
                play.refresh();
            });
        });
    }

    fn panel(&self) -> Panel {
        let mut panel = self.controls.panel(&self.table);
        if panel.notice.is_none() && self.table.offers_take_back() {
            panel.notice = Some(Notice::new(text::started_anew()).offering(Command::TakeBack, text::take_back()));
        }
        if let Some(banner) =
            panel.banner.as_mut().filter(|_| self.table.place.date().is_some() && self.table.saved.has_ended())
        {
            banner.tools.insert(0, Tool::new(Command::Share, text::share_result()));
        }
        panel.notice.get_or_insert_with(|| Notice::new((self.table.place.game.how_to)()));
        panel
    }

    /// Brings the panel up to date with the next frame.
    fn refresh(&mut self) {
        self.table.changed = true;
        screen::request_frame();
    }

    fn show_panel(&mut self) {
        self.table.changed = false;
        self.view.show(self.panel());
        self.keep_up_in(120);
    }

    fn keep_up_in(&self, ms: u32) {
        self.upkeep.set(ms, || _ = screen::with(Play::keep_up));
    }

    fn keep_up(&mut self) {
        self.table.settle();
        self.view.show(self.panel());
        self.reader.update(&self.table);
        if self.table.clock_runs() {
            self.keep_up_in(1000 - (self.table.clock_ms() % 1000) as u32);
        }
    }

    /// Reopens the screen if another tab has saved a later state, and learns of a review there.
    fn catch_up(&self) {
        let (key, known) = self.table.revision();
        let id = self.table.saved.id.clone();
        spawn(async move {
            if storage::read_one(&key).await != known {
                screen::with(|play: &mut Play| (play.table.revision() == (key, known)).then(|| play.table.cx.reload()));
            }
            if storage::read_one(&saved_game::reviewed_key(&id)).await.is_some() {
                with_table(move |table| table.saved.marks.reviewed |= table.saved.id == id);
            }
        });
    }
}

impl Screen for Play {
    fn fit(&mut self) {
        self.table.stage.fit(self.table.saved.session());
        // A change of settings comes this way too.
        screen::request_frame();
        self.keep_up_in(120);
    }

    fn frame(&mut self, now: f64) -> bool {
        let playing = self.controls.frame(&mut self.table, now);
        self.table.settle();
        if self.table.changed {
            self.show_panel();
        }
        self.table.stage.board.frame(self.table.saved.session(), now) || playing
    }

    fn direction(&mut self, direction: Direction, source: Source) -> Again {
        if source == Source::Reading {
            self.table.move_cursor(direction);
            return Again::Once;
        }
        let again = self.controls.direction(&mut self.table, direction, source);
        self.refresh();
        again
    }

    fn key(&mut self, key: &Key) -> bool {
        match (key.name.as_str(), self.table.cursor(), self.panel().command_for(&key.name)) {
            ("enter" | " ", Some(cell), _) if !key.repeated => self.controls.select(&mut self.table, cell),
            (_, _, Some(command)) if key.repeated && !command.repeats() => {}
            (_, _, Some(command)) => self.run(command),
            ("escape", Some(_), _) => self.table.set_cursor(None),
            (name, ..) if self.table.stage.viewport.key(name) => screen::request_frame(),
            _ => return false,
        }
        self.refresh();
        true
    }

    fn pointer(&mut self, pointer: &Pointer) -> bool {
        let cell = self.table.stage.cell_at(self.table.session(), pointer.at).filter(|_| !pointer.on_button);
        let dragging = self.controls.drag(&mut self.table, pointer, cell);
        let panning = self.table.stage.viewport.pointer(pointer, !dragging);
        let tapped = cell.filter(|_| pointer.phase == Phase::Tap);
        tapped.into_iter().for_each(|cell| self.controls.select(&mut self.table, cell));
        if dragging || tapped.is_some() {
            self.refresh();
        }
        dragging || panning
    }

    fn viewport(&mut self) -> Option<&mut Viewport> {
        Some(&mut self.table.stage.viewport)
    }

    fn attention(&mut self, present: bool) {
        // No more frames may come.
        self.table.settle();
        if present {
            self.catch_up();
        } else {
            self.controls.suspend(&mut self.table);
            self.table.note_leaving();
        }
        self.table.watch(present && !dialog::is_open() && !document().hidden());
        self.show_panel();
    }

    fn stored_elsewhere(&mut self, key: &str) {
        if key.starts_with(leaderboard::STORAGE_PREFIX) {
            leaderboard::summon_referee(false);
        }
        // A hidden tab catches up when it is shown.
        let is_ours = key == self.table.revision().0 || key == saved_game::reviewed_key(&self.table.saved.id);
        if is_ours && !document().hidden() {
            self.catch_up();
        }
    }

    fn reopen(&self) -> Option<Fetched<Opened>> {
        let (cx, place) = (self.table.cx, self.table.place.clone());
        Some(Box::pin(async move { Some(open(cx, place).await) }))
    }

    fn rescue(&mut self) {
        self.table.save_if_behind();
    }

    fn is_between_games(&self) -> bool {
        self.table.saved.is_blank()
    }

    fn record(&self) -> Option<Record> {
        Some(self.table.saved.record())
    }
}
