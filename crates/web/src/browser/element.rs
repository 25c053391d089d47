//! Builds and updates elements. Text only ever goes in as text.

use super::{document, events};
use std::ops::Deref;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlElement, HtmlInputElement};

#[wasm_bindgen]
extern "C" {
    type Animated;
    #[wasm_bindgen(method)]
    fn animate(this: &Animated, keyframes: &JsValue, timing: &JsValue);
}

#[derive(Clone)]
pub struct El(HtmlElement);

/// A new element from its tag and classes, as in `button.tool.primary`.
pub fn el(selector: &str) -> El {
    let (tag, classes) = selector.split_once('.').unwrap_or((selector, ""));
    let element = El::from(document().create_element(tag).unwrap_throw());
    if !classes.is_empty() {
        element.set("class", &classes.split('.').collect::<Vec<_>>().join(" "));
    }
    element
}

impl El {
    pub fn attr(self, name: &str, value: &str) -> Self {
        self.set(name, value);
        self
    }

    pub fn text(self, text: &str) -> Self {
        self.set_text(text);
        self
    }

    pub fn child(self, child: &El) -> Self {
        self.add(child);
        self
    }

    /// Fills the element with the page's own markup. Never pass it a user's text.
    pub fn markup(self, markup: &str) -> Self {
        self.0.set_inner_html(markup);
        self
    }

    /// Listens until the element is thrown away, by [`remove`](Self::remove) or [`clear`](Self::clear) on it or on one
    /// around it. So an element that never joins the page must be removed too.
    pub fn on(self, event: &'static str, handler: impl Fn(&Event) + 'static) -> Self {
        events::keep(&self, events::Listener::new(&self, event, handler));
        self
    }

    pub fn on_click(self, handler: impl Fn() + 'static) -> Self {
        self.on("click", move |_| handler())
    }

    pub fn add(&self, child: &El) {
        let _ = self.0.append_child(child);
    }

    /// Throws away what is inside, with its listeners.
    pub fn clear(&self) {
        self.set_text("");
    }

    /// Throws the element away, with its listeners and those inside it.
    pub fn remove(&self) {
        self.0.remove();
        events::release(self, true);
    }

    pub fn replace_with(&self, other: &El) {
        let _ = self.0.after_with_node_1(other);
        self.remove();
    }

    pub fn set(&self, name: &str, value: &str) {
        let _ = self.0.set_attribute(name, value);
    }

    /// Sets or removes an attribute that has no value, such as `hidden`.
    pub fn flag(&self, name: &str, on: bool) {
        let _ = self.0.toggle_attribute_with_force(name, on);
    }

    pub fn set_bool(&self, name: &str, on: bool) {
        self.set(name, if on { "true" } else { "false" });
    }

    pub fn set_text(&self, text: &str) {
        if self.0.first_element_child().is_some() {
            events::release(self, false);
        }
        self.0.set_text_content(Some(text));
    }

    /// Sets a style property through the object model, which a strict content security policy allows.
    pub fn style(&self, property: &str, value: &str) {
        let _ = self.0.style().set_property(property, value);
    }

    pub fn style_number(&self, property: &str, value: f64) {
        self.style(property, &decimal(value));
    }

    pub fn style_px(&self, property: &str, value: f64) {
        self.style(property, &(decimal(value) + "px"));
    }

    /// Runs keyframes, given as JSON, once. The browser does the rest, and the page draws no frame for it.
    pub fn animate(&self, keyframes: &str, delay_ms: f64, ms: f64) {
        let timing = [r#"{"easing":"ease-out","delay":"#, &decimal(delay_ms), r#","duration":"#, &decimal(ms), "}"];
        if let (Ok(keyframes), Ok(timing)) = (js_sys::JSON::parse(keyframes), js_sys::JSON::parse(&timing.concat())) {
            self.0.unchecked_ref::<Animated>().animate(&keyframes, &timing);
        }
    }

    pub fn find(&self, selector: &str) -> Option<El> {
        self.0.query_selector(selector).ok().flatten().map(El::from)
    }

    /// This element or the nearest one around it that matches.
    pub fn within(&self, selector: &str) -> Option<El> {
        self.0.closest(selector).ok().flatten().map(El::from)
    }

    pub fn take_focus(&self) {
        if !super::embed::is_at_rest() {
            let _ = self.0.focus();
        }
    }

    /// What any kind of form control holds.
    pub fn value(&self) -> String {
        js_sys::Reflect::get(&self.0, &"value".into()).ok().and_then(|value| value.as_string()).unwrap_or_default()
    }

    /// The element as a form control.
    pub fn input(&self) -> &HtmlInputElement {
        self.0.unchecked_ref()
    }

    pub fn target_of(event: &Event) -> Option<El> {
        event.target()?.dyn_into::<Element>().ok().map(El::from)
    }
}

/// A number to three places, or none if it is whole, as CSS asks of a count. Rust's own formatting of floats
/// would weigh several kilobytes.
pub fn decimal(value: f64) -> String {
    let thousandths = (value.abs() * 1000.0 + 0.5) as u64;
    let mut text = [if value < 0.0 { "-" } else { "" }, &(thousandths / 1000).to_string()].concat();
    if !thousandths.is_multiple_of(1000) {
        text.extend([".", &(1000 + thousandths % 1000).to_string()[1..]]);
    }
    text
}

impl From<Element> for El {
    fn from(element: Element) -> Self {
        El(element.unchecked_into())
    }
}

impl Deref for El {
    type Target = HtmlElement;

    fn deref(&self) -> &HtmlElement {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_whole_number_has_no_point() {
        assert_eq!([5.0, 4.9999, -0.25, 12.0504].map(super::decimal), ["5", "5", "-0.250", "12.050"]);
    }
}
