//! `localStorage`, which the whole origin shares and which may be missing or full.

use super::window;
use web_sys::Storage;

const PREFIX: &str = "gezi.";

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

/// Whether the browser refuses this site all storage.
pub fn is_blocked() -> bool {
    storage().is_none()
}

pub fn get(name: &str) -> Option<String> {
    storage()?.get_item(&[PREFIX, name].concat()).ok()?
}

/// Says whether the value was stored.
pub fn set(name: &str, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(&[PREFIX, name].concat(), value).is_ok())
}

pub fn remove(name: &str) {
    if let Some(storage) = storage() {
        let _ = storage.remove_item(&[PREFIX, name].concat());
    }
}

pub fn names_starting(start: &str) -> Vec<String> {
    let Some(storage) = storage() else { return Vec::new() };
    let keys = (0..).map_while(|index| storage.key(index).ok().flatten());
    keys.filter_map(|key| key.strip_prefix(PREFIX).filter(|name| name.starts_with(start)).map(String::from)).collect()
}
