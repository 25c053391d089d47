//! What the play screen says of whether its game counts. [`ranked`](super::ranked) fills in the ranks.

use super::{GameUi, ranked};
use crate::browser::element::{El, el};
use crate::browser::time;
use crate::{host, text};
use gezi_client::{GameId, Origin, RankStatus, StartingPoint};

pub struct Badges {
    /// Beside the game's name.
    pub element: El,
    /// "Ranked" or "Unranked".
    pub ranking: El,
    pub assisted: El,
    /// On the card at the end of a game. It leads to the board, and tells the rank.
    pub link: El,
    /// The game and the status that these were last filled in for.
    pub shown: Option<(GameId, RankStatus)>,
}

impl Badges {
    pub fn new(game: &GameUi, start: &StartingPoint) -> Self {
        let has_board = match start.origin {
            Origin::Own => (game.extras.has_board)(start.session()),
            Origin::Daily(date) => date <= time::today(),
            Origin::Link | Origin::Copy => false,
        };
        let link = el("a.standing").attr("href", &ranked::address(start)).text(text::leaderboard());
        link.flag("hidden", !host::has_leaderboards() || !has_board);
        let ranking = el("span.ranking").attr("hidden", "");
        let assisted = el("span.assisted").attr("hidden", "").text(text::assisted_badge());
        Badges { element: el("span.badges").child(&ranking).child(&assisted), ranking, assisted, link, shown: None }
    }
}
