//! How the game on the table stands on the leaderboards.

use super::{Origin, Place};
use crate::browser::element::{El, el};
use crate::storage::saved_game::SavedGame;
use crate::{host, leaderboard, text};
use gezi_rules::Session;

/// Ranks the games of a player who has joined. Its type stays out of the core.
pub trait Referee {
    /// A new game on a ticket, if one is at hand.
    fn deal(&self, replaced: Option<&SavedGame>) -> Option<Session>;
    /// The game has changed, or another is on the table.
    fn follow(&mut self, game: &SavedGame, standing: &Standing);
    /// The game is about to make way for another.
    fn abandon(&mut self, game: &SavedGame);
    fn withholds_links(&self, game: &SavedGame) -> bool;
}

pub struct Standing {
    /// On the card at the end of a game. It leads to the board, and tells the rank.
    pub(super) link: El,
    /// Beside the game's name. It says whether the game is ranked.
    pub(super) badge: El,
    pub(super) referee: Option<Box<dyn Referee>>,
    /// The id and cursor of the game when it was put on the table.
    found: (String, usize),
}

impl Standing {
    pub(super) fn new(place: &Place, game: &SavedGame) -> Self {
        let link = el("a.standing").attr("href", &leaderboard::address(place)).text(text::leaderboard());
        link.flag("hidden", !host::has_leaderboards() || place.origin == Origin::Link);
        let badge = el("span.ranking").attr("hidden", "");
        Standing { link, badge, referee: None, found: (game.id.clone(), game.session().cursor()) }
    }

    pub fn appoint(&mut self, referee: Option<Box<dyn Referee>>, game: &SavedGame) {
        self.referee = referee;
        self.follow(game);
    }

    pub fn show_badge(&self, words: Option<&str>, is_ranked: bool) {
        if self.badge.text_content().as_deref() != words.or(Some("")) {
            self.badge.set_text(words.unwrap_or(""));
            self.badge.flag("hidden", words.is_none());
            self.badge.flag("data-ranked", is_ranked);
        }
    }

    /// Says whether the player has new words before them.
    pub fn show_words(&self, words: &str) -> bool {
        let are_new = self.link.text_content().as_deref() != Some(words);
        if are_new {
            self.link.set_text(words);
        }
        are_new && self.link.is_connected()
    }

    pub fn lead_to(&self, address: &str) {
        self.link.set("href", address);
        self.link.flag("hidden", false);
    }

    /// Whether the game had no moves when it was put on the table.
    pub fn began_here(&self) -> bool {
        self.found.1 == 0
    }

    /// Whether it has been played since.
    pub fn has_moved(&self, game: &SavedGame) -> bool {
        self.found.0 != game.id || self.found.1 != game.session().cursor()
    }

    pub(super) fn welcome(&mut self, game: &SavedGame) {
        self.found = (game.id.clone(), game.session().cursor());
        self.follow(game);
    }

    pub(super) fn follow(&mut self, game: &SavedGame) {
        if let Some(mut referee) = self.referee.take() {
            referee.follow(game, self);
            self.referee = Some(referee);
        }
    }

    pub(super) fn withholds_links(&self, game: &SavedGame) -> bool {
        self.referee.as_ref().is_some_and(|referee| referee.withholds_links(game))
    }
}
