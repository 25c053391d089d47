//! Starts the page, owns its state, and opens the screen that the address names.

mod input;
mod offline;
mod panic;
mod prefetch;
mod route;
mod scripting;

use crate::browser::{document, embed, events, spawn, window};
use crate::play::{self, Application, Context, PageState, failure};
use crate::storage;
use crate::storage::trouble::{self, Trouble};
use crate::ui::screen::{self, Opened};
use crate::ui::{appearance, dialog};
use crate::{games, host, screens, settings};
use offline::Offline;
use route::Route;
use std::cell::Cell;

#[derive(Default)]
struct App {
    /// Counts openings, so that a slow one does not replace a later one.
    openings: Cell<u32>,
    offline: Offline,
}

pub fn start() {
    host::load();
    embed::start();
    load_settings();
    settings::detect_language();
    appearance::follow_system();
    let app: &App = Box::leak(Box::default());
    let cx = PageState::leak(app, games::ALL);
    crate::input::listen(Box::leak(Box::new(input::ToScreen(cx))));
    prefetch::listen(&app.offline);
    dialog::listen();
    app.offline.start();
    cx.games.iter().for_each(|game| (game.extras.listen)(cx));
    scripting::expose();
    events::listen(&window(), "hashchange", |_| app.open_address(cx));
    events::listen(&window(), "blur", |_| screen::attention(false));
    events::listen(&window(), "focus", |_| screen::attention(true));
    events::listen(&window(), "pagehide", |_| leave());
    events::listen(&window(), "storage", |_| {
        load_settings();
        appearance::apply();
    });
    events::listen(&document(), "visibilitychange", |_| {
        if document().hidden() { leave() } else { screen::attention(true) }
    });
    spawn(async {
        storage::open(|key| {
            let key = key.to_owned();
            screen::with_any(move |screen| screen.stored_elsewhere(&key));
        })
        .await;
        app.open_address(cx);
        crate::leaderboard::start();
    });
}

fn load_settings() {
    if !settings::load() {
        trouble::report(Trouble::Unreadable);
    }
}

fn leave() {
    screen::attention(false);
    storage::rescue();
}

impl Application for App {
    fn open_address(&'static self, cx: Context) {
        dialog::close();
        screen::clear();
        self.open(cx, false);
    }

    fn reload(&'static self, cx: Context) {
        self.open(cx, true);
    }

    fn open_settings(&self, cx: Context) {
        screens::settings::open(cx);
    }

    fn between_games(&'static self) {
        self.offline.update_between_games();
    }
}

impl App {
    /// Shows the screen of the address or, with `again`, the one that is showing afresh.
    fn open(&'static self, cx: Context, again: bool) {
        let opening = self.openings.get() + 1;
        self.openings.set(opening);
        spawn(async move {
            if opening != self.openings.get() {
                return;
            }
            let given = if again { screen::with_any(|screen| screen.reopen()).flatten() } else { None };
            screen::retire();
            let opened = given.unwrap_or_else(|| Box::pin(open_route(cx))).await;
            let opened = opened.unwrap_or_else(|| failure::not_loaded(cx));
            if opening != self.openings.get() {
                return opened.element.remove();
            }
            screen::show(opened);
            self.between_games();
        });
    }
}

async fn open_route(cx: Context) -> Option<Opened> {
    match Route::current(cx) {
        Route::Home => Some(screens::home::open(cx)),
        Route::Game(game) => Some(play::open(cx, play::Place::current(game).await).await),
        Route::Daily(game, date) => {
            // With the date in the address, a reload after midnight keeps the game.
            crate::route::rewrite(&crate::route::daily(game.kind, date));
            Some(play::open(cx, play::Place::daily(game, date).await?).await)
        }
        Route::Page(page) => (page.open)(cx).await,
        Route::Open(link) => lazy!(link, async screens::shared::open, cx, &link).await,
        Route::Replay(id) => lazy!(replay, async screens::shared::open_past, cx, &id).await,
        Route::Review(source) => lazy!(review, async screens::review::open, cx, &source).await,
        Route::Branch(name) => lazy!(link, async screens::shared::open_branch, cx, &name).await,
        Route::Leaderboard(path) => lazy!(leaderboard, async screens::leaderboard::open, cx, &path).await,
        Route::History(selection) => lazy!(history, async screens::history::open, cx, &selection).await,
    }
}
