//! A listener on the window that lasts as long as its owner.

use crate::browser::window;
use wasm_bindgen::prelude::*;
use web_sys::Event;

pub struct WindowListener {
    event: &'static str,
    callback: Closure<dyn Fn(Event)>,
}

impl WindowListener {
    pub fn new(event: &'static str, handler: impl Fn(&Event) + 'static) -> Self {
        let callback = Closure::<dyn Fn(Event)>::new(move |event: Event| handler(&event));
        let _ = window().add_event_listener_with_callback(event, callback.as_ref().unchecked_ref());
        WindowListener { event, callback }
    }
}

impl Drop for WindowListener {
    fn drop(&mut self) {
        let _ = window().remove_event_listener_with_callback(self.event, self.callback.as_ref().unchecked_ref());
    }
}
