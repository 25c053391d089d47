//! Event listeners, and how long they live.

use super::element::El;
use super::window;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Event, EventTarget};

type Callback = Closure<dyn Fn(Event)>;

thread_local! {
    static ATTACHED: RefCell<Vec<(El, &'static str, Callback)>> = const { RefCell::new(Vec::new()) };
}

/// Listens for as long as the page lives.
pub fn listen(target: &EventTarget, event: &str, handler: fn(&Event)) {
    add(target, event, Box::new(move |event| handler(&event))).forget();
}

/// Listens until a [`sweep`] finds that the element has left the document.
pub fn listen_while_attached(element: &El, event: &'static str, handler: Box<dyn Fn(Event)>) {
    let callback = add(element, event, handler);
    ATTACHED.with_borrow_mut(|attached| attached.push((element.clone(), event, callback)));
}

/// Frees the handlers of elements that are gone. A handler often holds its own element, which
/// the browser's collector cannot see through.
pub fn sweep() {
    ATTACHED.with_borrow_mut(|attached| {
        attached.retain(|(element, event, callback)| {
            let gone = !element.is_connected();
            if gone {
                let _ = element.remove_event_listener_with_callback(event, callback.as_ref().unchecked_ref());
            }
            !gone
        });
    });
}

/// Listens on the window for as long as its owner lives.
pub struct WindowListener {
    event: &'static str,
    callback: Callback,
}

impl WindowListener {
    pub fn new(event: &'static str, handler: impl Fn(&Event) + 'static) -> Self {
        WindowListener { event, callback: add(&window(), event, Box::new(move |event| handler(&event))) }
    }
}

impl Drop for WindowListener {
    fn drop(&mut self) {
        let _ = window().remove_event_listener_with_callback(self.event, self.callback.as_ref().unchecked_ref());
    }
}

fn add(target: &EventTarget, event: &str, handler: Box<dyn Fn(Event)>) -> Callback {
    let callback = Closure::wrap(handler);
    let options = AddEventListenerOptions::new();
    options.set_passive(false);
    let function = callback.as_ref().unchecked_ref();
    let _ = target.add_event_listener_with_callback_and_add_event_listener_options(event, function, &options);
    callback
}
