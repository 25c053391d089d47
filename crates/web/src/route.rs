//! The part of the address after `#`. `app` knows which screen each stands for.

use crate::browser::window;
use gezi_protocol::Date;
use gezi_rules::GameKind;
use wasm_bindgen::JsValue;

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// The site's path. Sites that share an origin share `localStorage`, but not their servers.
pub fn site() -> String {
    let path = window().location().pathname().unwrap_or_default();
    path.strip_suffix("index.html").unwrap_or(&path).into()
}

/// The site's address as this browser has it.
pub fn own_address() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('/').take(3).collect::<Vec<_>>().join("/") + &site()
}

/// The fragment for a path, as in `["history", "snake"]`.
pub fn to(parts: &[&str]) -> String {
    ["#/", &parts.join("/")].concat()
}

pub fn daily(game: &GameKind, date: Date) -> String {
    to(&[game.id(), "daily", &date.digits().to_string()])
}

/// Changes the address without a new history entry, and without opening it.
pub fn rewrite(fragment: &str) {
    // An entry that keeps its address keeps its state too, by which the back button knows a dialog's entry.
    if fragment == self::fragment() {
        return;
    }
    let _ = window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(fragment)));
}
