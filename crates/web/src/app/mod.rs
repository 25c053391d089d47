//! Starts the page, owns its state, and opens the screen that the address names.

mod health;
mod input;
mod offline;
mod panic;
mod prefetch;
mod route;
mod scripting;

use crate::browser::{by_id, document, embed, events, spawn, window};
use crate::play::{self, Application, Context, PageState, failure};
use crate::ui::screen::{self, Opened};
use crate::ui::{appearance, dialog, toast};
use crate::{games, host, platform, screens, settings, text};
use gezi_client::{Client, NotRead, StartingPoint};
use offline::Offline;
use route::Route;
use std::cell::{Cell, OnceCell};

#[derive(Default)]
struct App {
    /// Counts openings, so that a slow one does not replace a later one.
    openings: Cell<u32>,
    offline: Offline,
    cx: OnceCell<Context>,
}

pub fn start() {
    host::load();
    embed::start();
    load_settings();
    settings::detect_language();
    appearance::follow_system();
    let app: &App = Box::leak(Box::default());
    let platform = platform::of_browser(|key| app.cx.get().into_iter().for_each(|cx| cx.client.hear(key)));
    let client = Client::new(platform, Box::new(|event| _ = app.cx.get().map(|cx| health::hear(cx, event))));
    let cx = *app.cx.get_or_init(|| PageState::leak(app, client, games::ALL));
    panic::watch_over(cx);
    crate::input::listen(Box::leak(Box::new(input::ToScreen(cx))));
    prefetch::listen(&app.offline);
    dialog::listen();
    cx.feedback.listen();
    app.offline.start(cx);
    cx.games.iter().for_each(|game| (game.extras.listen)(cx));
    scripting::expose();
    events::listen(&window(), "hashchange", |_| app.open_address(cx));
    events::listen(&window(), "blur", |_| screen::attention(false));
    events::listen(&window(), "focus", |_| screen::attention(true));
    // A phone may take a canvas's memory away, and gives it back blank.
    events::capture("contextlost", || screen::attention(false));
    events::capture("contextrestored", return_to_screen);
    events::listen(&window(), "pagehide", |_| leave(cx));
    events::listen(&window(), "storage", |_| {
        load_settings();
        appearance::apply();
    });
    events::listen(
        &document(),
        "visibilitychange",
        |_| {
            if document().hidden() { leave(cx) } else { return_to_screen() }
        },
    );
    // Home needs no answer from storage, unless it must first be rid of a game.
    let unwanted = panic::slot_to_set_aside();
    let opens_at_once = matches!(Route::current(cx), Route::Home) && unwanted.is_none();
    if opens_at_once {
        app.open_address(cx);
    }
    spawn(async move {
        cx.client.start().await;
        if let Some(slot) = unwanted {
            lazy!(settings, async panic::set_aside, cx, slot).await;
        }
        if !opens_at_once {
            app.open_address(cx);
        }
        play::ranked::connect(cx);
    });
}

fn load_settings() {
    if !settings::load() {
        // A moment later, since the language may not be known yet.
        spawn(async { toast::warn(text::set_aside()) });
    }
}

/// Safari has no event for a canvas that it has cleared in the background, so every return paints afresh.
fn return_to_screen() {
    screen::fit();
    screen::attention(true);
}

fn leave(cx: Context) {
    screen::attention(false);
    cx.client.rescue();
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

    fn between_games(&'static self, cx: Context) {
        self.offline.update_between_games(cx);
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
            // A screen reader can still come upon the last words, which were about the screen that has gone.
            toast::announce("");
            by_id(play::SET_ASIDE).iter().for_each(|button| button.set("value", ""));
            let opened = given.unwrap_or_else(|| Box::pin(open_route(cx))).await;
            let opened = opened.unwrap_or_else(|| failure::not_loaded(cx));
            if opening != self.openings.get() {
                return opened.element.remove();
            }
            screen::show(opened);
            health::show(cx);
            cx.follower.get().inspect(|follower| follower.meet_screen());
            self.between_games(cx);
        });
    }
}

async fn open_route(cx: Context) -> Option<Opened> {
    match Route::current(cx) {
        Route::Home => lazy!(home, async screens::home::open, cx).await,
        Route::Game(game) => Some(match play::start::current(cx, game).await {
            Ok(start) => play::open(cx, start).await,
            Err(NotRead) => failure::not_read(cx, Some(StartingPoint::own(game.default_start()))),
        }),
        Route::Daily(game, date) => {
            // With the date in the address, a reload after midnight keeps the game.
            crate::route::rewrite(&crate::route::daily(game.kind, date));
            Some(play::open(cx, StartingPoint::daily(game.daily(date).await?, date)).await)
        }
        Route::Page(page) => (page.open)(cx).await,
        Route::Open(link) => lazy!(link, async screens::shared::open, cx, &link).await,
        Route::Branch(name) => lazy!(branch, async screens::shared::open_branch, cx, &name).await,
        Route::Around(path) => lazy!(around, async screens::around::open, cx, &path).await?,
    }
}
