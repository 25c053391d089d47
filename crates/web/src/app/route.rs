//! What the part of the address after `#` means.

use crate::browser::{embed, time};
use crate::host;
use crate::play::{Context, GameUi, Page};
use crate::route::fragment;
use gezi_protocol::Date;

pub enum Route {
    Home,
    Game(&'static GameUi),
    /// The challenge of a date. Without one, today's.
    Daily(&'static GameUi, Date),
    /// One of a game's own screens.
    Page(&'static Page),
    /// A shared record: the whole fragment.
    Open(String),
    /// A game that was played on from a replay, by the name of its save.
    Branch(String),
    /// One of the [screens around the games](crate::screens::around), by the address after `#/`.
    Around(String),
}

impl Route {
    pub fn current(cx: Context) -> Route {
        let fragment = fragment();
        let path = fragment.get(2..).unwrap_or("");
        let (first, rest) = path.split_once('/').unwrap_or((path, ""));
        match (first, cx.find_game(first)) {
            (_, Some(game)) if rest.starts_with("daily") => {
                Route::Daily(game, rest.get("daily/".len()..).and_then(Date::from_digits).unwrap_or(time::today()))
            }
            (_, Some(game)) => {
                game.extras.pages.iter().find(|page| rest.starts_with(page.name)).map_or(Route::Game(game), Route::Page)
            }
            ("open", _) => Route::Open(fragment),
            ("branch", _) => Route::Branch(rest.into()),
            ("history" | "replay" | "review", _) => Route::Around(path.into()),
            ("leaderboard" | "room" | "admin" | "pair", _) if host::has_leaderboards() => Route::Around(path.into()),
            _ if embed::is_on() => Route::Game(cx.games[0]),
            _ => Route::Home,
        }
    }
}
