//! What `app` hands down to every screen and dialog.

use super::GameUi;
use super::feedback::Feedback;
use crate::browser::{embed, spawn, window};
use crate::{host, route};
use gezi_json::Json;
use gezi_rules::GameKind;
use std::cell::{Cell, RefCell};
use wasm_bindgen::UnwrapThrowExt;

/// It lasts as long as the page, so a listener or a task can simply copy it.
pub type Context = &'static PageState;

pub struct PageState {
    /// The games of this site, in the host's order. Never empty.
    pub games: Vec<&'static GameUi>,
    pub trail: Trail,
    pub(super) feedback: Feedback,
    all_games: &'static [&'static GameUi],
    app: &'static dyn Application,
}

/// What only the top of the page can do.
pub trait Application {
    fn open_address(&'static self, cx: Context);
    fn reload(&'static self, cx: Context);
    fn open_settings(&self, cx: Context);
    /// A reload would interrupt nothing just now.
    fn between_games(&'static self);
}

/// Where the player has been, for the ways back.
#[derive(Default)]
pub struct Trail {
    /// The address of the game that was last on the play screen.
    pub game: RefCell<Option<String>>,
    /// The address of the leaderboard that was last shown.
    pub board: RefCell<Option<String>>,
    before_review: Cell<Option<String>>,
    /// The screen that is opening follows the choice of a setup. An address cannot say so, or a reload would repeat it.
    pub(super) just_chosen: Cell<bool>,
}

impl PageState {
    pub fn leak(app: &'static dyn Application, all_games: &'static [&'static GameUi]) -> Context {
        let ids = host::get(&["games"]).and_then(Json::items).into_iter().flatten();
        let chosen: Vec<_> = ids.filter_map(|id| find(all_games, &id.as_string()?)).collect();
        let games = if chosen.is_empty() { all_games.to_vec() } else { chosen };
        Box::leak(Box::new(PageState { games, trail: Trail::default(), feedback: Feedback::default(), all_games, app }))
    }

    /// One of the games that the site offers.
    pub fn find_game(&self, id: &str) -> Option<&'static GameUi> {
        find(&self.games, id)
    }

    /// Any game, since an import may hold one that the site does not offer.
    pub fn game_of(&self, kind: &GameKind) -> &'static GameUi {
        find(self.all_games, kind.id()).unwrap_throw()
    }

    /// Shows an address, afresh if it is showing already.
    pub fn go(&'static self, fragment: &str) {
        if route::fragment() == fragment {
            spawn(async move { self.app.open_address(self) });
        } else if embed::is_on() {
            // A frame shares its history with the page around it.
            let _ = window().location().replace(fragment);
        } else {
            let _ = window().location().set_hash(fragment);
        }
    }

    /// Shows an address in place of this one, so that the back button skips it.
    pub fn replace(&'static self, fragment: &str) {
        route::rewrite(fragment);
        self.reload();
    }

    /// Builds the screen afresh.
    pub fn reload(&'static self) {
        self.app.reload(self);
    }

    pub fn open_settings(&'static self) {
        self.app.open_settings(self);
    }

    /// `source` is a stored game's id, or `open/` and a link's data.
    pub fn open_review(&'static self, source: &str) {
        self.trail.before_review.set(Some(route::fragment()));
        self.go(&route::to(&["review", source]));
    }

    pub fn close_review(&'static self, game: &GameKind) {
        self.go(&self.trail.before_review.take().unwrap_or_else(|| route::to(&[game.id()])));
    }

    pub(super) fn between_games(&self) {
        self.app.between_games();
    }
}

fn find(games: &[&'static GameUi], id: &str) -> Option<&'static GameUi> {
    games.iter().copied().find(|game| game.kind.id() == id)
}
