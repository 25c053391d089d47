//! Clocks and timers.

use super::window;
use std::cell::Cell;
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

pub async fn sleep(ms: u32) {
    let rung = js_sys::Promise::new(&mut |resolve, _| {
        set_timeout(&resolve, ms);
    });
    let _ = wasm_bindgen_futures::JsFuture::from(rung).await;
}

/// A function that is called later, at most once for each time that it is asked for.
pub struct Alarm {
    callback: Closure<dyn Fn()>,
    timer: Cell<JsValue>,
}

impl Alarm {
    pub fn new(ring: fn()) -> Self {
        Alarm { callback: Closure::new(ring), timer: Cell::default() }
    }

    /// Rings in so many milliseconds, instead of at any earlier setting.
    pub fn set(&self, ms: u32) {
        self.cancel();
        self.timer.set(set_timeout(self.function(), ms));
    }

    pub fn cancel(&self) {
        clear_timeout(self.timer.take());
    }

    pub fn function(&self) -> &js_sys::Function {
        self.callback.as_ref().unchecked_ref()
    }
}

impl Drop for Alarm {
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
    format!("{} {:02}:{:02}", crate::date::Date::of(&date), date.get_hours(), date.get_minutes())
}
