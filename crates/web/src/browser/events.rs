//! Event listeners, and how long they live.

use super::element::El;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Event, EventTarget};

thread_local! {
    /// A handler often holds its own element, in a cycle that the browser's collector cannot see through.
    static ON_ELEMENTS: RefCell<Vec<(El, Listener)>> = const { RefCell::new(Vec::new()) };
}

/// Listens for as long as the page lives.
pub fn listen(target: &EventTarget, event: &'static str, handler: impl Fn(&Event) + 'static) {
    std::mem::forget(Listener::new(target, event, handler));
}

/// Listens, for as long as the page lives, for an event of any element, even one that does not bubble.
pub fn capture(event: &'static str, handler: fn()) {
    let callback = Closure::<dyn Fn()>::new(handler).into_js_value();
    let _ = super::window().add_event_listener_with_callback_and_bool(event, callback.unchecked_ref(), true);
}

/// Keeps a listener until its element is thrown away. Whether that is in the document meanwhile makes no difference.
pub(super) fn keep(element: &El, listener: Listener) {
    ON_ELEMENTS.with_borrow_mut(|listeners| listeners.push((element.clone(), listener)));
}

/// Ends the listeners of the elements inside one, and if asked its own.
pub(super) fn release(outer: &El, its_own: bool) {
    let is_gone =
        |(element, _): &mut (El, Listener)| outer.contains(Some(element)) && (its_own || **element != **outer);
    // What a handler owns may remove elements when it is dropped, so that happens outside the borrow.
    let ended: Vec<_> = ON_ELEMENTS.with_borrow_mut(|listeners| listeners.extract_if(.., is_gone).collect());
    drop(ended);
}

/// Listens for as long as its owner keeps it.
pub struct Listener {
    target: EventTarget,
    event: &'static str,
    callback: Closure<dyn Fn(Event)>,
}

impl Listener {
    pub fn new(target: &EventTarget, event: &'static str, handler: impl Fn(&Event) + 'static) -> Self {
        Listener::add(target, event, Box::new(move |event| handler(&event)))
    }

    fn add(target: &EventTarget, event: &'static str, handler: Box<dyn Fn(Event)>) -> Self {
        let callback = Closure::wrap(handler);
        let options = AddEventListenerOptions::new();
        options.set_passive(false);
        let function = callback.as_ref().unchecked_ref();
        let _ = target.add_event_listener_with_callback_and_add_event_listener_options(event, function, &options);
        Listener { target: target.clone(), event, callback }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.target.remove_event_listener_with_callback(self.event, self.callback.as_ref().unchecked_ref());
    }
}
