//! The browser's storage, clock and network, in the shapes that the client asks for.

mod clock;
mod database;
mod download;
mod http;
mod stream;

pub use download::SaveAs;
pub use http::Fetch;
pub use stream::open_stream;

use crate::browser::local;
use gezi_client::platform::{Notes, Platform};

/// `hear` gets the key of each row that another tab has changed.
pub fn of_browser(hear: impl Fn(&str) + 'static) -> Platform {
    Platform {
        store: Box::new(database::Database::new(hear)),
        notes: Box::new(LocalStorage),
        clock: Box::new(clock::BrowserClock),
    }
}

struct LocalStorage;

impl Notes for LocalStorage {
    fn get(&self, name: &str) -> Option<String> {
        local::get(name)
    }

    fn set(&self, name: &str, value: &str) -> bool {
        local::set(name, value)
    }

    fn remove(&self, name: &str) {
        local::remove(name);
    }

    fn names_starting(&self, start: &str) -> Vec<String> {
        local::names_starting(start)
    }
}
