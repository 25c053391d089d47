//! Swipes and taps, by finger, pen or mouse.

use super::{Again, Source, hold};
use crate::app;
use crate::browser::element::El;
use crate::browser::{events, window};
use gezi_rules::Direction;
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::{Event, PointerEvent};

const SWIPE_PX: f64 = 22.0;
const TAP_PX: f64 = 8.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Down,
    Move,
    Up,
    Cancel,
    /// Follows the `Up` of a pointer that made no swipe.
    Tap,
}

pub struct Pointer {
    pub phase: Phase,
    pub id: i32,
    /// In the viewport.
    pub at: (f64, f64),
    pub time: f64,
    pub is_mouse: bool,
    pub on_button: bool,
    /// It has moved further than a finger that means to tap.
    pub has_left_tap: bool,
}

#[derive(Clone, Copy)]
struct Swipe {
    id: i32,
    anchor: (f64, f64),
    sent: Option<(Direction, Again)>,
}

thread_local! {
    static SWIPE: Cell<Option<Swipe>> = const { Cell::new(None) };
    /// The screen used the last pointer event over its board, to paint, drag or pan.
    static USED_ON_BOARD: Cell<bool> = const { Cell::new(false) };
}

pub fn listen() {
    events::listen(&window(), "pointerdown", |event| handle(event, Phase::Down));
    events::listen(&window(), "pointermove", |event| handle(event, Phase::Move));
    events::listen(&window(), "pointerup", |event| handle(event, Phase::Up));
    events::listen(&window(), "pointercancel", |event| handle(event, Phase::Cancel));
    // Even where nothing may scroll, Chromium takes a quick swipe for a fling, and spends the next tap on stopping it.
    events::listen(&window(), "touchmove", |event| {
        // A finger that only trembles on a button must still press it.
        let on_button = El::target_of(event).is_some_and(|target| target.within("button,a").is_some());
        let swiping = SWIPE.get().is_some_and(|swipe| swipe.sent.is_some() || !on_button);
        if event.cancelable() && (swiping || USED_ON_BOARD.get()) {
            event.prevent_default();
        }
    });
}

fn handle(event: &Event, phase: Phase) {
    let event: &PointerEvent = event.unchecked_ref();
    let is_on = |selector| El::target_of(event).is_some_and(|target| target.within(selector).is_some());
    if phase == Phase::Down && (event.button() != 0 || !is_on(".swipes") || is_on(".pad button,input")) {
        return;
    }
    if phase == Phase::Down && crate::embed::is_at_rest() && event.pointer_type() == "touch" {
        return;
    }
    let (id, at) = (event.pointer_id(), (f64::from(event.client_x()), f64::from(event.client_y())));
    let swipe = SWIPE.get().filter(|swipe| swipe.id == id);
    let has_left_tap =
        swipe.is_some_and(|swipe| (at.0 - swipe.anchor.0).abs().max((at.1 - swipe.anchor.1).abs()) > TAP_PX);
    let (time, is_mouse) = (event.time_stamp(), event.pointer_type() == "mouse");
    let pointer = Pointer { phase, id, at, time, is_mouse, on_button: is_on("button,a,.banner"), has_left_tap };
    let used = app::with_screen(|screen| screen.pointer(&pointer)) == Some(true);
    USED_ON_BOARD.set(used && !pointer.on_button && is_on(".stage") && !crate::embed::is_at_rest());
    if used {
        SWIPE.set(None);
        return app::request_frame();
    }
    match (phase, swipe) {
        (Phase::Down, _) => SWIPE.set(Some(Swipe { id: pointer.id, anchor: pointer.at, sent: None })),
        (Phase::Move, Some(swipe)) => SWIPE.set(Some(follow(swipe, &pointer))),
        (Phase::Up, Some(swipe)) => {
            SWIPE.set(None);
            if follow(swipe, &pointer).sent.is_none() && !pointer.on_button {
                app::with_screen(|screen| screen.pointer(&Pointer { phase: Phase::Tap, ..pointer }));
            }
        }
        (_, Some(_)) => SWIPE.set(None),
        (_, None) => {}
    }
}

/// Sends a direction as soon as the pointer has gone far enough.
fn follow(swipe: Swipe, pointer: &Pointer) -> Swipe {
    let (dx, dy) = (pointer.at.0 - swipe.anchor.0, pointer.at.1 - swipe.anchor.1);
    if dx.abs().max(dy.abs()) < SWIPE_PX {
        return swipe;
    }
    let direction = match (dx.abs() > dy.abs(), dx > 0.0, dy > 0.0) {
        (true, true, _) => Direction::Right,
        (true, false, _) => Direction::Left,
        (false, _, true) => Direction::Down,
        (false, _, false) => Direction::Up,
    };
    let is_new = swipe.sent.is_none_or(|(last, again)| again == Again::OnTurn && last != direction);
    if !is_new {
        return Swipe { anchor: pointer.at, ..swipe };
    }
    // Capturing the pointer keeps a swipe that began on a button from ending as its click.
    if let Some(surface) = crate::browser::root().find(".swipes") {
        let _ = surface.set_pointer_capture(pointer.id);
    }
    Swipe { id: swipe.id, anchor: pointer.at, sent: Some((direction, hold::send(direction, Source::Player))) }
}
