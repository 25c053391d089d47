//! What `app` hands down to every screen and dialog.

use super::feedback::Feedback;
use super::ranked::Follower;
use super::{GameUi, PlayArea};
use crate::browser::{embed, spawn, window};
use crate::{host, route};
use gezi_client::{Client, GameId};
use gezi_json::Json;
use gezi_rules::GameKind;
use std::cell::{Cell, RefCell};
use wasm_bindgen::UnwrapThrowExt;

/// It lasts as long as the page, so a listener or a task can simply copy it.
pub type Context = &'static PageState;

pub struct PageState {
    pub client: Client,
    /// The games of this site, in the host's order. Never empty.
    pub games: Vec<&'static GameUi>,
    pub trail: Trail,
    pub feedback: Feedback,
    /// Set once the ranked flow runs, whose words stay out of the first download.
    pub(super) show_rank: Cell<Option<fn(&mut PlayArea)>>,
    /// Set once the ranked flow runs.
    pub follower: Cell<Option<&'static dyn Follower>>,
    all_games: &'static [&'static GameUi],
    app: &'static dyn Application,
}

/// What only the top of the page can do.
pub trait Application {
    fn open_address(&'static self, cx: Context);
    fn reload(&'static self, cx: Context);
    fn open_settings(&self, cx: Context);
    /// A reload would interrupt nothing just now.
    fn between_games(&'static self, cx: Context);
}

/// Where the player has been, for the ways back.
#[derive(Default)]
pub struct Trail {
    /// The address of the game that was last on the play screen.
    pub game: RefCell<Option<String>>,
    /// The address of the leaderboard that was last shown.
    pub board: RefCell<Option<String>>,
    /// The game that its engine was playing when the player turned away. It goes on that way if the screen is built afresh.
    pub handed_over: RefCell<Option<GameId>>,
    /// The room that the player was last in. Its type stays in its part.
    pub room: RefCell<Option<std::rc::Rc<dyn std::any::Any>>>,
    /// The address from which the analysis board or the drills are being opened.
    pub before_study: Cell<Option<String>>,
    /// The address of a review that was left for one of those, and the move that it showed.
    pub left_review: Cell<Option<(String, usize)>>,
    before_review: Cell<Option<String>>,
}

impl PageState {
    pub fn leak(app: &'static dyn Application, client: Client, all_games: &'static [&'static GameUi]) -> Context {
        let ids = host::get(&["games"]).and_then(Json::items).into_iter().flatten();
        let chosen: Vec<_> = ids.filter_map(|id| find(all_games, &id.as_string()?)).collect();
        let games = if chosen.is_empty() { all_games.to_vec() } else { chosen };
        let (trail, feedback, show_rank, follower) = Default::default();
        Box::leak(Box::new(PageState { client, games, trail, feedback, show_rank, follower, all_games, app }))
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

    pub(super) fn between_games(&'static self) {
        self.app.between_games(self);
    }
}

fn find(games: &[&'static GameUi], id: &str) -> Option<&'static GameUi> {
    games.iter().copied().find(|game| game.kind.id() == id)
}
