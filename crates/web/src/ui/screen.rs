//! The screen that is showing: its size, its frames, and the way to it from a listener or a task.

use super::exclusive::Exclusive;
use super::viewport::Viewport;
use crate::browser::element::El;
use crate::browser::{by_id, document, time, window};
use crate::host;
use crate::input::{self, Key, Pointer};
use gezi_rules::{Direction, Record};
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::ResizeObserver;

/// A result that needs a part or the network, and so is `None` if that cannot be fetched.
pub type Fetched<T> = Pin<Box<dyn Future<Output = Option<T>>>>;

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
    /// The back button has left the screen's [own history entry](super::dialog::add_entry). Says whether it had one.
    fn go_back(&mut self) -> bool {
        false
    }
    /// The client has something to report, such as a row that another tab has changed.
    fn hear(&mut self, _event: &gezi_client::Event) {}
    /// Opens the screen afresh, where its address alone might lead to another.
    fn reopen(&self) -> Option<Fetched<Opened>> {
        None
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

struct Showing {
    screen: Exclusive<Option<Box<dyn Screen>>>,
    on_frame: Closure<dyn Fn()>,
    frame_pending: Cell<bool>,
    sizes: ResizeObserver,
    /// The element whose size is watched, and the size that the screen was last fitted to.
    room: RefCell<Option<(El, (f64, f64))>>,
}

thread_local! {
    /// After a panic, `boot.js` has no other way to the game that must be saved.
    static SHOWING: &'static Showing = Box::leak(Box::new(Showing {
        screen: Exclusive::default(),
        on_frame: Closure::new(draw_frame),
        frame_pending: Cell::new(false),
        sizes: ResizeObserver::new(Closure::<dyn Fn()>::new(fit_if_resized).into_js_value().unchecked_ref()).unwrap_throw(),
        room: RefCell::new(None),
    }));
}

#[inline(never)]
fn showing() -> &'static Showing {
    SHOWING.with(|showing| *showing)
}

/// Works on the screen, if there is one. If the screen is at work already, this work follows as soon as that is done,
/// and its result is `None`. That never happens to a task, which starts from an empty stack.
pub fn with_any<T: 'static>(work: impl FnOnce(&mut dyn Screen) -> T + 'static) -> Option<T> {
    let result = Rc::new(Cell::new(None));
    let given = result.clone();
    showing().screen.run(Box::new(move |screen| given.set(screen.as_deref_mut().map(work))));
    result.take()
}

/// The same, if the screen is an `S`.
pub fn with<S: Screen, T: 'static>(work: impl FnOnce(&mut S) -> T + 'static) -> Option<T> {
    with_any(|screen| (screen as &mut dyn Any).downcast_mut().map(work))?
}

/// The way to a screen that a panic has left borrowed.
pub fn address() -> *mut Option<Box<dyn Screen>> {
    showing().screen.as_ptr()
}

pub fn attention(present: bool) {
    with_any(move |screen| screen.attention(present));
}

pub fn fit() {
    with_any(|screen| screen.fit());
}

pub fn request_frame() {
    if !showing().frame_pending.replace(true) {
        let _ = window().request_animation_frame(showing().on_frame.as_ref().unchecked_ref());
    }
}

pub fn is_animating() -> bool {
    showing().frame_pending.get()
}

/// Ends the screen's work. Its elements stay until the next one shows.
pub fn retire() {
    attention(false);
    replace(None);
}

/// Ends the screen's work, and throws its elements away.
pub fn clear() {
    retire();
    by_id("app").iter().for_each(El::clear);
}

pub fn show(Opened { element, title, screen }: Opened) {
    clear();
    by_id("app").iter().for_each(|app| app.add(&element));
    document().set_title(&if title.is_empty() { host::title() } else { title + " · " + &host::title() });
    replace(Some(screen));
    let room = element.find(".stage").unwrap_or(element.clone());
    showing().sizes.disconnect();
    showing().sizes.observe(&room);
    showing().room.replace(Some((room, (-1.0, -1.0))));
    fit_if_resized();
    if let Some(first) = element.find("[data-autofocus]").or_else(|| element.find("h1")) {
        first.take_focus();
    }
}

fn replace(next: Option<Box<dyn Screen>>) {
    showing().screen.run(Box::new(|screen| *screen = next));
}

/// The observer also reports each element once when it starts to watch it.
fn fit_if_resized() {
    let resized = showing().room.borrow_mut().as_mut().is_some_and(|(element, fitted)| {
        let area = element.get_bounding_client_rect();
        std::mem::replace(fitted, (area.width(), area.height())) != *fitted
    });
    if resized {
        fit();
    }
}

fn draw_frame() {
    showing().frame_pending.set(false);
    with_any(|screen| {
        if screen.viewport().is_some_and(|viewport| viewport.is_blurred()) {
            screen.fit();
        }
        if screen.frame(time::now()) {
            request_frame();
        }
    });
}
