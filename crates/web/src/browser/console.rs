//! Where a failure leaves its cause, for whoever reports it.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = warn)]
    fn write(page: &str, what: &str, cause: &JsValue);

    /// What was thrown, in words.
    #[wasm_bindgen(js_name = String)]
    pub fn cause(thrown: &JsValue) -> String;
}

/// Notes what failed and why, in English. It is a warning, since the page goes on.
pub fn warn(what: &str, cause: impl Into<JsValue>) {
    if cfg!(target_family = "wasm") {
        write("Gezi:", what, &cause.into());
    }
}
