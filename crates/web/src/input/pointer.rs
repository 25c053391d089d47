//! Swipes and taps, by finger, pen or mouse.

use super::{Again, Receiver, Source};
use crate::browser::element::El;
use crate::browser::{embed, events, window};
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

#[derive(Clone, Copy)]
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

struct Tracker {
    receiver: &'static dyn Receiver,
    swipe: Cell<Option<Swipe>>,
    /// The screen used the last pointer event over its board, to paint, drag or pan.
    used_on_board: Cell<bool>,
}

pub fn listen(receiver: &'static dyn Receiver) {
    let tracker: &Tracker =
        Box::leak(Box::new(Tracker { receiver, swipe: Cell::new(None), used_on_board: Cell::new(false) }));
    for (name, phase) in [
        ("pointerdown", Phase::Down),
        ("pointermove", Phase::Move),
        ("pointerup", Phase::Up),
        ("pointercancel", Phase::Cancel),
    ] {
        events::listen(&window(), name, move |event| tracker.handle(event, phase));
    }
    // Even where nothing may scroll, Chromium takes a quick swipe for a fling, and spends the next tap on stopping it.
    events::listen(&window(), "touchmove", |event| {
        // A finger that only trembles on a button must still press it.
        let on_button = El::target_of(event).is_some_and(|target| target.within("button,a").is_some());
        let swiping = tracker.swipe.get().is_some_and(|swipe| swipe.sent.is_some() || !on_button);
        if event.cancelable() && (swiping || tracker.used_on_board.get()) {
            event.prevent_default();
        }
    });
}

impl Tracker {
    fn handle(&self, event: &Event, phase: Phase) {
        let event: &PointerEvent = event.unchecked_ref();
        let is_on = |selector| El::target_of(event).is_some_and(|target| target.within(selector).is_some());
        if phase == Phase::Down && (event.button() != 0 || !is_on(".swipes") || is_on(".pad button,input")) {
            return;
        }
        if phase == Phase::Down && embed::is_at_rest() && event.pointer_type() == "touch" {
            return;
        }
        let (id, at) = (event.pointer_id(), (f64::from(event.client_x()), f64::from(event.client_y())));
        let swipe = self.swipe.get().filter(|swipe| swipe.id == id);
        let has_left_tap =
            swipe.is_some_and(|swipe| (at.0 - swipe.anchor.0).abs().max((at.1 - swipe.anchor.1).abs()) > TAP_PX);
        let (time, is_mouse) = (event.time_stamp(), event.pointer_type() == "mouse");
        let pointer = Pointer { phase, id, at, time, is_mouse, on_button: is_on("button,a,.banner"), has_left_tap };
        let used = self.receiver.pointer(pointer);
        self.used_on_board.set(used && !pointer.on_button && is_on(".stage") && !embed::is_at_rest());
        if used {
            return self.swipe.set(None);
        }
        match (phase, swipe) {
            (Phase::Down, _) => self.swipe.set(Some(Swipe { id: pointer.id, anchor: pointer.at, sent: None })),
            (Phase::Move, Some(swipe)) => self.swipe.set(Some(self.follow(swipe, &pointer))),
            (Phase::Up, Some(swipe)) => {
                self.swipe.set(None);
                if self.follow(swipe, &pointer).sent.is_none() && !pointer.on_button {
                    self.receiver.pointer(Pointer { phase: Phase::Tap, ..pointer });
                }
            }
            (_, Some(_)) => self.swipe.set(None),
            (_, None) => {}
        }
    }

    /// Sends a direction as soon as the pointer has gone far enough.
    fn follow(&self, swipe: Swipe, pointer: &Pointer) -> Swipe {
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
        Swipe {
            id: swipe.id,
            anchor: pointer.at,
            sent: Some((direction, self.receiver.direction(direction, Source::Player))),
        }
    }
}
