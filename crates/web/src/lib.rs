//! Gezi's page: a shell that all games share, and one folder a game. Views hold no rules.
//!
//! The modules are layers, from `app` down to `browser`. `tests/layers.rs` lists them, and keeps each from importing upward.

#[macro_use]
mod language;
#[macro_use]
mod parts;
#[macro_use]
mod play;

mod app;
mod browser;
mod games;
mod host;
mod input;
mod platform;
mod route;
mod screens;
mod settings;
mod text;
mod ui;
mod worker;

/// Smaller than the standard allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    app::start();
}
