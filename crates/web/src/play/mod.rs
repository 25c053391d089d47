//! The play screen, which every game shares. A game's own [`Controls`] turn input into actions and say what the
//! [`Panel`] shows. What then happens to the game is the client's business.

#[macro_use]
mod command;

pub mod account;
mod area;
mod badges;
pub mod chooser;
pub mod coaching;
mod context;
pub mod export;
pub mod failure;
mod feedback;
mod game;
pub mod header;
pub mod keys;
mod menu;
mod newcomer;
mod panel;
pub mod percent;
pub mod ranked;
mod reader;
pub mod share;
mod sound;
pub mod stage;
pub mod start;

pub use area::PlayArea;
pub use command::{Command, GameCommand};
pub use context::{Application, Context, PageState};
pub use feedback::Cue;
pub use game::{BoardView, Extras, GameUi, GameView, Kit, Page, Reviewed, built_in};
pub use menu::{AddEntries, add_command};
pub use panel::{Banner, Goal, Notice, Panel, Tool, focus_board};
pub use start::choose;

use crate::browser::element::el;
use crate::browser::time::Timer;
use crate::browser::{by_id, document, spawn};
use crate::input::{Again, Key, Phase, Pointer, Source};
use crate::ui::screen::{self, Fetched, Opened, Screen};
use crate::ui::viewport::Viewport;
use crate::ui::{dialog, icons, widgets};
use crate::{host, parts, route, text};
use gezi_client::{ActiveGame, Event, NotRead, StartingPoint};
use gezi_rules::{Cell, Direction, Record, Session};
use newcomer::Newcomer;
use panel::PanelView;
use reader::Reader;
use std::any::Any;

/// The button by which `boot.js` offers to set a game aside after a panic. Its value is that game's slot.
pub const SET_ASIDE: &str = "set-aside";

/// A game's own side of the play screen. It is made anew for each game that is put on the play screen.
pub trait Controls: Any {
    fn panel(&self, area: &PlayArea) -> Panel;
    fn direction(&mut self, area: &mut PlayArea, direction: Direction, source: Source) -> Again;
    /// A command from the game's own panel.
    fn command(&mut self, area: &mut PlayArea, command: Command);
    /// A tap on a cell, or Enter on the one under the cursor.
    fn select(&mut self, _area: &mut PlayArea, _cell: Cell) {}
    /// A pointer over a cell, or beside the board. One that is used here makes no swipe.
    fn drag(&mut self, _area: &mut PlayArea, _pointer: &Pointer, _cell: Option<Cell>) -> bool {
        false
    }
    /// Says whether another frame is needed.
    fn frame(&mut self, _area: &mut PlayArea, _now: f64) -> bool {
        false
    }
    /// What the player is working towards. It takes the place of the rule, once that is learnt.
    fn goal(&self, _area: &PlayArea) -> Option<Goal> {
        None
    }
    /// The player turned away.
    fn suspend(&mut self, _area: &mut PlayArea) {}
}

/// Whoever runs a game from outside, as a room does. It has the last word on the panel, and the first on each command.
pub trait Overseer {
    fn amend(&self, area: &PlayArea, panel: &mut Panel);
    /// Says whether it has dealt with the command.
    fn intercepts(&self, area: &PlayArea, command: Command) -> bool;
}

pub struct Play {
    overseer: Option<Box<dyn Overseer>>,
    area: PlayArea,
    controls: Box<dyn Controls>,
    make_controls: fn(&mut PlayArea) -> Box<dyn Controls>,
    view: PanelView,
    reader: Reader,
    newcomer: Newcomer,
    /// Rings soon after a change and with each second of the clock, for what need not delay a move.
    upkeep: Timer,
}

pub async fn open(cx: Context, start: StartingPoint) -> Opened {
    open_under(cx, start, None).await
}

pub async fn open_under(cx: Context, start: StartingPoint, overseer: Option<Box<dyn Overseer>>) -> Opened {
    cx.trail.game.replace(Some(route::fragment()));
    by_id(SET_ASIDE).iter().for_each(|button| button.set("value", &start.slot));
    let Some(kit) = cx.game_of(start.kind()).view.kit().await else { return failure::not_loaded(cx) };
    match ActiveGame::open(&cx.client, start.clone()).await {
        Ok(active) => lay_out(cx, active, kit, overseer),
        Err(NotRead) => failure::not_read(cx, overseer.is_none().then_some(start)),
    }
}

/// Shows a new game although storage does not answer.
async fn show_unread(cx: Context, start: StartingPoint) {
    if let Some(kit) = cx.game_of(start.kind()).view.kit().await {
        screen::show(lay_out(cx, ActiveGame::open_unread(&cx.client, start), kit, None));
    }
}

fn lay_out(
    cx: Context,
    mut active: ActiveGame,
    Kit { board, make_controls }: Kit,
    overseer: Option<Box<dyn Overseer>>,
) -> Opened {
    active.watch(!document().hidden());
    let mut area = PlayArea::new(cx, active, board);
    area.is_overseen = overseer.is_some();
    let (game, variant) = (area.ui, start::name(area.ui, area.active.start()));
    let title =
        el("button.title")
            .attr("aria-haspopup", "dialog")
            .child(&el("b").text(
                &host::string(&["title"]).map_or(game.name().into(), |site| [game.name(), " · ", &site].concat()),
            ))
            .child(&el("span.variant").child(&el("span").text(&variant)).child(&icons::icon(icons::EXPAND)))
            .child(&area.badges.element)
            .on_click(|| run(Command::Choose));
    let header = header::below_home(&el("h1").child(&title))
        .child(&widgets::icon_only("button", icons::MENU, text::menu()).on_click(|| run(Command::Menu)));
    let newcomer = Newcomer::new(cx, game);
    let view = PanelView::new(el("div.card-links").child(&area.badges.link).child(&newcomer.sound_offer));
    let reader = Reader::new();
    let pad = widgets::pad();
    pad.flag("data-unseen", !game.has_pad);
    let element = el("main.play.swipes")
        .attr("data-game", game.kind.id())
        .child(&header)
        .child(&view.figures)
        .child(&area.stage.viewport.element)
        .child(&view.notice)
        .child(&view.banner)
        .child(&el("div.controls").child(&view.tools).child(&pad))
        .child(&reader.element);

    let (across, down) = area.layout().size();
    element.style_number("--shape", down as f64 / across as f64);

    let mut play = Play {
        overseer,
        controls: make_controls(&mut area),
        make_controls,
        area,
        view,
        reader,
        newcomer,
        upkeep: Timer::default(),
    };
    play.show_panel();
    ranked::connect(cx);
    Opened { element, title: game.name().into(), screen: Box::new(play) }
}

/// Carries out a command on the play screen.
pub fn run(command: Command) {
    screen::with(move |play: &mut Play| play.run(command));
}

/// The game on the play screen.
pub fn session() -> Option<Session> {
    screen::with(|play: &mut Play| play.area.session().clone())
}

pub fn with_area<T: 'static>(work: impl FnOnce(&mut PlayArea) -> T + 'static) -> Option<T> {
    screen::with(|play: &mut Play| work(&mut play.area))
}

/// Works on the game on the play screen, if its controls are a `C`.
pub fn with_controls<C: Controls, T: 'static>(work: impl FnOnce(&mut C, &mut PlayArea) -> T + 'static) -> Option<T> {
    screen::with(|play: &mut Play| {
        play.refresh();
        Some(work((&mut *play.controls as &mut dyn Any).downcast_mut()?, &mut play.area))
    })?
}

/// Does something that may put another game on the play screen. `None` from `change` says that nothing has changed.
pub fn change_game<T: 'static>(change: impl FnOnce(&mut ActiveGame) -> Option<T> + 'static) -> Option<T> {
    screen::with(|play: &mut Play| {
        play.area.settle();
        change(&mut play.area.active).inspect(|_| play.welcome_game())
    })?
}

impl Play {
    fn run(&mut self, command: Command) {
        // Whether a game is ranked is settled with its first save. An undo leaves that to the next frame, like a move.
        if !command.repeats() {
            self.area.settle();
        }
        match command {
            _ if self.overseer.as_ref().is_some_and(|overseer| overseer.intercepts(&self.area, command)) => {}
            _ if ranked::holds_back(&self.area, command) => {}
            Command::NewGame | Command::Restart => {
                self.controls.command(&mut self.area, Command::Cancel);
                self.area.active.start_again();
                self.area.cx.between_games();
                self.welcome_game();
            }
            Command::TakeBack => parts::start(lazy!(menu, async menu::take_back, self.area.cx)),
            Command::Choose => self.area.ui.view.choose(self.area.cx, self.area.opening()),
            Command::Share => share::open(self.area.cx, self.area.saved().record(), self.area.active.start().date()),
            Command::Menu => {
                // The game must not go on while the menu is fetched.
                self.controls.suspend(&mut self.area);
                parts::start(lazy!(menu, async menu::open, self.area.ui));
            }
            _ => self.controls.command(&mut self.area, command),
        }
        self.refresh();
    }

    /// Another game has taken the place of the one on the board.
    fn welcome_game(&mut self) {
        self.area.show_afresh();
        self.controls = (self.make_controls)(&mut self.area);
        // By the next frame this game may have ended too.
        self.newcomer.follow(&self.area);
        self.refresh();
    }

    fn panel(&self) -> Panel {
        let mut panel = self.controls.panel(&self.area);
        if panel.notice.is_none() && self.area.active.offers_take_back() {
            panel.notice = Some(Notice::new(text::started_anew()).offering(Command::TakeBack, text::take_back()));
        }
        panel.banner.iter_mut().for_each(|banner| share::offer_on(banner, &self.area));
        self.overseer.iter().for_each(|overseer| overseer.amend(&self.area, &mut panel));
        panel
    }

    /// Brings the panel up to date with the next frame.
    fn refresh(&mut self) {
        self.area.changed = true;
        screen::request_frame();
    }

    fn show_panel(&mut self) {
        self.area.changed = false;
        self.area.badges.assisted.flag("hidden", !self.area.saved().marks().assisted);
        self.area.cx.show_rank.get().inspect(|show| show(&mut self.area));
        self.newcomer.follow(&self.area);
        self.area.watcher.iter().for_each(|watch| watch(&self.area));
        self.draw_panel();
        self.keep_up_in(120);
    }

    fn draw_panel(&mut self) {
        let mut panel = self.panel();
        let is_idle = panel.notice.is_none() && self.newcomer.knows_rule;
        // A screen reader still has the rule, as the board's description.
        panel.notice.get_or_insert_with(|| Notice::new((self.area.ui.how_to)()));
        self.view.show(panel);
        self.view.show_goal(is_idle, is_idle.then(|| self.controls.goal(&self.area)).flatten());
    }

    fn keep_up_in(&self, ms: u32) {
        self.upkeep.set(ms, || _ = screen::with(Play::keep_up));
    }

    fn keep_up(&mut self) {
        self.area.settle();
        self.draw_panel();
        self.reader.update(&self.area);
        self.area.cx.feedback.prepare();
        if self.area.active.clock_runs() {
            self.keep_up_in(1000 - (self.area.active.clock_ms() % 1000) as u32);
        }
    }

    /// Learns what other tabs have done, and reopens the screen if one has saved a later state.
    fn catch_up(&self) {
        let news = self.area.active.news();
        spawn(async move {
            let Ok(news) = news.await else { return };
            screen::with(
                |play: &mut Play| {
                    if play.area.active.catch_up(news) { play.area.cx.reload() } else { play.refresh() }
                },
            );
        });
    }
}

impl Screen for Play {
    fn fit(&mut self) {
        self.area.stage.fit(self.area.active.session());
        // A change of settings comes this way too.
        screen::request_frame();
        self.keep_up_in(120);
    }

    fn frame(&mut self, now: f64) -> bool {
        let playing = self.controls.frame(&mut self.area, now);
        let waits = self.area.shows_move_first();
        if !waits {
            self.area.settle();
            self.area.give_cues();
            if self.area.changed {
                self.show_panel();
            }
        }
        self.area.stage.board.frame(self.area.active.session(), now) || playing || waits
    }

    fn direction(&mut self, direction: Direction, source: Source) -> Again {
        if source == Source::Reading {
            self.area.move_cursor(direction);
            return Again::Once;
        }
        let again = self.controls.direction(&mut self.area, direction, source);
        self.refresh();
        again
    }

    fn key(&mut self, key: &Key) -> bool {
        match (key.name.as_str(), self.area.cursor(), self.panel().command_for(key)) {
            ("enter" | " ", Some(cell), _) if !key.repeated => self.controls.select(&mut self.area, cell),
            (_, _, Some(command)) if key.repeated && !command.repeats() => {}
            (_, _, Some(command)) => self.run(command),
            ("escape", Some(_), _) => self.area.set_cursor(None),
            (name, ..) if self.area.stage.viewport.key(name) => screen::request_frame(),
            _ => return false,
        }
        self.refresh();
        true
    }

    fn pointer(&mut self, pointer: &Pointer) -> bool {
        let cell = self.area.stage.cell_at(self.area.session(), pointer.at).filter(|_| !pointer.on_button);
        let dragging = self.controls.drag(&mut self.area, pointer, cell);
        let panning = self.area.stage.viewport.pointer(pointer, !dragging);
        let tapped = cell.filter(|_| pointer.phase == Phase::Tap);
        tapped.into_iter().for_each(|cell| self.controls.select(&mut self.area, cell));
        if dragging || tapped.is_some() {
            self.refresh();
        }
        dragging || panning
    }

    fn viewport(&mut self) -> Option<&mut Viewport> {
        Some(&mut self.area.stage.viewport)
    }

    fn attention(&mut self, present: bool) {
        // No more frames may come.
        self.area.settle();
        if present {
            self.catch_up();
            self.area.active.attend();
        } else {
            self.controls.suspend(&mut self.area);
        }
        self.area.active.watch(present && !dialog::is_open() && !document().hidden());
        self.show_panel();
    }

    fn hear(&mut self, event: &Event) {
        match event {
            // A hidden tab catches up when it is shown.
            Event::Changed(key) if self.area.active.is_affected_by(key) && !document().hidden() => self.catch_up(),
            Event::Health(gezi_client::Health::Fine) => self.catch_up(),
            Event::RanksChanged if self.area.active.follow_ranks() => self.welcome_game(),
            Event::RanksChanged | Event::SignedOut => self.refresh(),
            _ => {}
        }
    }

    fn reopen(&self) -> Option<Fetched<Opened>> {
        let (cx, start) = (self.area.cx, self.area.active.start().clone());
        self.overseer.is_none().then(|| Box::pin(async move { Some(open(cx, start).await) }) as _)
    }

    fn rescue(&mut self) {
        self.area.active.save();
    }

    fn is_between_games(&self) -> bool {
        self.area.saved().is_blank()
    }

    fn record(&self) -> Option<Record> {
        Some(self.area.saved().record())
    }
}
