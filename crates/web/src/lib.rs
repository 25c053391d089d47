//! Gezi's page: a shell that all games share, and one folder a game. Views hold no rules.

#[macro_use]
mod language;
#[macro_use]
mod parts;

mod app;
mod appearance;
mod browser;
mod games;
mod input;
mod play;
mod route;
mod screens;
mod scripting;
mod settings;
mod storage;
mod text;
mod ui;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    app::start();
}
