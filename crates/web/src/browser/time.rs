//! Clocks and timers.

use super::window;
use gezi_protocol::Date;
use std::cell::Cell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Poll, Waker};
use wasm_bindgen::prelude::*;

// Timer ids stay opaque, since not every host's fit the 32 bits that `web-sys` gives them.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    pub fn set_timeout(callback: &js_sys::Function, ms: u32) -> JsValue;
    #[wasm_bindgen(js_name = clearTimeout)]
    fn clear_timeout(timer: JsValue);
}

/// Milliseconds on a clock that never jumps.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// Milliseconds since 1970.
pub fn timestamp() -> u64 {
    js_sys::Date::now() as u64
}

/// How far the player's clock is ahead of UTC.
pub fn zone_ms() -> i64 {
    js_sys::Date::new_0().get_timezone_offset() as i64 * -60_000
}

/// Dropping the future cancels its timer.
pub async fn sleep(ms: u32) {
    let (timer, state) = (Timer::default(), Rc::new((Cell::new(false), Cell::new(None))));
    let rung = state.clone();
    timer.set(ms, move || {
        rung.0.set(true);
        rung.1.take().into_iter().for_each(Waker::wake);
    });
    poll_fn(|context| {
        state.1.set(Some(context.waker().clone()));
        if state.0.get() { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}

/// Calls a function later, unless it is set again or dropped first.
#[derive(Default)]
pub struct Timer(Cell<Option<(JsValue, Callback)>>);

type Callback = Closure<dyn Fn()>;

impl Timer {
    pub fn set(&self, ms: u32, ring: impl Fn() + 'static) {
        self.set_boxed(ms, Box::new(ring));
    }

    fn set_boxed(&self, ms: u32, ring: Box<dyn Fn()>) {
        self.cancel();
        let callback = Closure::wrap(ring);
        self.0.set(Some((set_timeout(callback.as_ref().unchecked_ref(), ms), callback)));
    }

    pub fn cancel(&self) {
        if let Some((id, _)) = self.0.take() {
            clear_timeout(id);
        }
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Minutes and seconds, with hours where there are any.
pub fn stopwatch(ms: u64) -> String {
    let seconds = ms / 1000;
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// A moment's date and time of day, as the player's clock shows it.
pub fn local(timestamp: u64) -> String {
    let date = js_sys::Date::new(&(timestamp as f64).into());
    format!("{} {:02}:{:02}", date_of(&date), date.get_hours(), date.get_minutes())
}

/// The player's own date, which picks the daily challenge.
pub fn today() -> Date {
    date_of(&js_sys::Date::new_0())
}

/// A moment outside the calendar, as damaged storage may give, counts as the start of 1970.
pub fn date_of(moment: &js_sys::Date) -> Date {
    let digits =
        u64::from(moment.get_full_year()) * 10_000 + u64::from((moment.get_month() + 1) * 100 + moment.get_date());
    Date::from_number(digits).or(Date::from_number(19_700_101)).unwrap_throw()
}
