//! What the part of the address after `#` means.

use crate::browser::window;
use crate::date::Date;
use crate::games::{self, GameUi};
use wasm_bindgen::JsValue;

pub enum Route {
    Home,
    Game(&'static dyn GameUi),
    /// The challenge of a date. Without one, today's.
    Daily(&'static dyn GameUi, Date),
    /// One of a game's own screens.
    Page(&'static dyn GameUi, &'static str),
    /// A shared record: the whole fragment.
    Open(String),
    /// Past games, of one game's setup if it is named.
    History(String),
    /// A stored game, by its id.
    Replay(String),
    /// The coach's review of a stored game by its id, or of a shared record by `open/…`.
    Review(String),
    /// A game that was played on from a replay, by the name of its save.
    Branch(String),
    /// A board, or the replay of one of its entries.
    Leaderboard(String),
}

impl Route {
    pub fn current() -> Route {
        let fragment = fragment();
        let path = fragment.get(2..).unwrap_or("");
        let (first, rest) = path.split_once('/').unwrap_or((path, ""));
        match (first, games::find(first)) {
            (_, Some(game)) if rest.starts_with("daily") => {
                Route::Daily(game, rest.get("daily/".len()..).and_then(Date::from_digits).unwrap_or(Date::today()))
            }
            (_, Some(game)) => game
                .pages()
                .iter()
                .find(|&&page| page == rest)
                .map_or(Route::Game(game), |page| Route::Page(game, page)),
            ("open", _) => Route::Open(fragment),
            ("history", _) => Route::History(rest.into()),
            ("replay", _) => Route::Replay(rest.into()),
            ("review", _) => Route::Review(rest.into()),
            ("branch", _) => Route::Branch(rest.into()),
            ("leaderboard", _) if crate::leaderboard::is_on() => Route::Leaderboard(rest.into()),
            _ if crate::embed::is_on() => Route::Game(games::offered()[0]),
            _ => Route::Home,
        }
    }
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// The fragment for a path, as in `["history", "snake"]`.
pub fn to(parts: &[&str]) -> String {
    ["#/", &parts.join("/")].concat()
}

pub fn daily(game: &dyn GameUi, date: Date) -> String {
    to(&[game.kind().id(), "daily", &date.digits().to_string()])
}

/// Changes the address without a new history entry, and without opening it.
pub fn rewrite(fragment: &str) {
    // An entry that keeps its address keeps its state too, by which the back button knows a dialog's entry.
    if fragment == self::fragment() {
        return;
    }
    let _ = window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(fragment)));
}
