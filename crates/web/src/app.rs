//! The screen that is showing, and what reaches it.

use crate::browser::element::El;
use crate::browser::time::{self, Alarm};
use crate::browser::{by_id, document, events, spawn, window};
use crate::input::{Key, Pointer};
use crate::route::{self, Route};
use crate::ui::dialog;
use crate::ui::viewport::Viewport;
use crate::{appearance, embed, host, input, language, offline, play, screens, scripting, settings, storage};
use gezi_rules::{Direction, Record};
use std::any::Any;
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;
use web_sys::ResizeObserver;

/// One page of the app. Input methods say whether they used the input.
pub trait Screen: Any {
    /// Sizes and paints whatever the style sheet cannot.
    fn fit(&mut self) {}
    fn viewport(&mut self) -> Option<&mut Viewport> {
        None
    }
    /// Draws an animation frame, and says whether another is needed.
    fn frame(&mut self, _now: f64) -> bool {
        false
    }
    fn direction(&mut self, _direction: Direction, _source: input::Source) -> input::Again {
        input::Again::Unused
    }
    fn key(&mut self, _key: &Key) -> bool {
        false
    }
    /// A pointer that is used here makes no swipe.
    fn pointer(&mut self, _pointer: &Pointer) -> bool {
        false
    }
    /// The player turned to or away from the screen, by a dialog, another window or another tab.
    fn attention(&mut self, _present: bool) {}
    /// What is stored under a key may have changed.
    fn stored_elsewhere(&mut self, _key: &str) {}
    /// Builds the screen afresh.
    fn reload(&self) {
        spawn(open_route(begin_opening()));
    }
    /// Saves what is not yet saved, after a panic, and so without drawing.
    fn rescue(&mut self) {}
    /// Whether a reload would interrupt nothing.
    fn is_between_games(&self) -> bool {
        true
    }
    /// The game on screen.
    fn record(&self) -> Option<Record> {
        None
    }
}

/// A screen with its elements, ready to show.
pub struct Opened {
    pub element: El,
    pub title: String,
    pub screen: Box<dyn Screen>,
}

/// A screen that is all elements and listeners.
pub struct Plain;

impl Screen for Plain {}

thread_local! {
    static SCREEN: RefCell<Option<Box<dyn Screen>>> = const { RefCell::new(None) };
    /// Counts openings, so that a slow one does not replace a later one.
    static OPENING: Cell<u32> = const { Cell::new(0) };
    static FRAME_PENDING: Cell<bool> = const { Cell::new(false) };
    static FRAME: Alarm = Alarm::new(draw_frame);
    static FIT: Alarm = Alarm::new(fit_if_resized);
    /// The element whose size is watched, and the size that the screen was last fitted to.
    static ROOM: RefCell<Option<(El, (f64, f64))>> = const { RefCell::new(None) };
    static SIZES: ResizeObserver = FIT.with(|fit| ResizeObserver::new(fit.function()).unwrap_throw());
}

pub fn start() {
    host::load();
    embed::start();
    settings::load();
    language::detect();
    appearance::follow_system();
    input::listen();
    crate::parts::listen();
    dialog::listen();
    offline::start();
    crate::games::offered().iter().for_each(|game| game.listen());
    scripting::expose();
    events::listen(&window(), "hashchange", |_| route_changed());
    events::listen(&window(), "blur", |_| attention(false));
    events::listen(&window(), "focus", |_| attention(true));
    events::listen(&window(), "pagehide", |_| leave());
    events::listen(&window(), "storage", |_| {
        settings::load();
        appearance::apply();
    });
    events::listen(&document(), "visibilitychange", |_| if document().hidden() { leave() } else { attention(true) });
    spawn(async {
        storage::open(|key| with_screen(|screen| screen.stored_elsewhere(key)).unwrap_or(())).await;
        route_changed();
        crate::leaderboard::start();
    });
}

/// Does nothing while no screen shows, or where the browser calls back into one that is at work.
pub fn with_screen<T>(work: impl FnOnce(&mut dyn Screen) -> T) -> Option<T> {
    SCREEN.with(|screen| Some(work(screen.try_borrow_mut().ok()?.as_deref_mut()?)))
}

/// The way to a screen that a panic has left borrowed.
pub fn screen_address() -> *mut Option<Box<dyn Screen>> {
    SCREEN.with(RefCell::as_ptr)
}

/// Works on the screen if it is an `S`.
pub fn with<S: Screen, T>(work: impl FnOnce(&mut S) -> T) -> Option<T> {
    with_screen(|screen| (screen as &mut dyn Any).downcast_mut().map(work))?
}

pub fn attention(present: bool) {
    with_screen(|screen| screen.attention(present));
}

pub fn reload() {
    with_screen(|screen| screen.reload());
}

/// Shows a route, afresh if it is showing already.
pub fn go(fragment: &str) {
    if route::fragment() == fragment {
        spawn(async { route_changed() });
    } else if embed::is_on() {
        // A frame shares its history with the page around it.
        let _ = window().location().replace(fragment);
    } else {
        let _ = window().location().set_hash(fragment);
    }
}

/// Shows a route in place of this one, so that the back button skips it.
pub fn replace(fragment: &str) {
    route::rewrite(fragment);
    reload();
}

pub fn request_frame() {
    if !FRAME_PENDING.replace(true) {
        let _ = FRAME.with(|frame| window().request_animation_frame(frame.function()));
    }
}

pub fn is_animating() -> bool {
    FRAME_PENDING.get()
}

/// Starts to open a screen. [`show`] takes the number.
pub fn begin_opening() -> u32 {
    OPENING.set(OPENING.get() + 1);
    OPENING.get()
}

/// Ends the screen's work. Its elements stay until the next one shows.
pub fn retire_screen() {
    attention(false);
    SCREEN.take();
}

pub fn show(opening: u32, Opened { element, title, screen }: Opened) {
    let Some(host) = by_id("app").filter(|_| opening == OPENING.get()) else { return };
    retire_screen();
    host.clear();
    host.add(&element);
    events::sweep();
    document().set_title(&if title.is_empty() { host::title() } else { title + " · " + &host::title() });
    SCREEN.set(Some(screen));
    let room = element.find(".stage").unwrap_or(element.clone());
    SIZES.with(|sizes| {
        sizes.disconnect();
        sizes.observe(&room);
    });
    ROOM.set(Some((room, (-1.0, -1.0))));
    fit_if_resized();
    if let Some(first) = element.find("[data-autofocus]").or_else(|| element.find("h1")) {
        first.take_focus();
    }
    offline::update_between_games();
}

fn route_changed() {
    dialog::close();
    retire_screen();
    if let Some(host) = by_id("app") {
        host.clear();
    }
    spawn(open_route(begin_opening()));
}

async fn open_route(opening: u32) {
    retire_screen();
    let opened = match Route::current() {
        Route::Home => Some(screens::home::open()),
        Route::Game(game) => Some(play::open(play::Place::current(game).await).await),
        Route::Daily(game, date) => {
            // With the date in the address, a reload after midnight keeps the game.
            route::rewrite(&route::daily(game, date));
            match play::Place::daily(game, date).await {
                Some(place) => Some(play::open(place).await),
                None => None,
            }
        }
        Route::Page(game, name) => game.open_page(name).await,
        Route::Open(link) => lazy!(link, async screens::shared::open, &link).await,
        Route::Replay(id) => lazy!(replay, async screens::shared::open_past, &id).await,
        Route::Review(source) => lazy!(review, async screens::review::open, &source).await,
        Route::Branch(name) => lazy!(link, async screens::shared::open_branch, &name).await,
        Route::Leaderboard(path) => crate::leaderboard::open(&path).await,
        Route::History(selection) => lazy!(history, async screens::history::open, &selection).await,
    };
    show(opening, opened.unwrap_or_else(screens::failure::not_loaded));
}

fn leave() {
    attention(false);
    storage::rescue();
}

/// The observer also reports each element once when it starts to watch it.
fn fit_if_resized() {
    let resized = ROOM.with_borrow_mut(|room| {
        let (element, fitted) = room.as_mut()?;
        let area = element.get_bounding_client_rect();
        Some(std::mem::replace(fitted, (area.width(), area.height())) != *fitted)
    });
    if resized == Some(true) {
        with_screen(|screen| screen.fit());
    }
}

fn draw_frame() {
    FRAME_PENDING.set(false);
    with_screen(|screen| screen.viewport().is_some_and(|viewport| viewport.is_blurred()).then(|| screen.fit()));
    if with_screen(|screen| screen.frame(time::now())) == Some(true) {
        request_frame();
    }
}
