//! Which levels are solved, and the player's best solutions.

use super::super::catalogue;
use gezi_client::{Outcome, Results};
use gezi_rules::sokoban::KIND;

/// In key order.
pub struct Progress(Vec<Results>);

impl Progress {
    pub async fn load() -> Progress {
        Progress(Results::of_game(super::stored::storage(), &KIND).await.unwrap_or_default())
    }

    pub fn is_solved(&self, content_key: &str) -> bool {
        self.solutions(content_key).next().is_some()
    }

    /// The most that any solution has earned.
    pub fn stars(&self, content_key: &str, par: u64) -> Option<u8> {
        self.solutions(content_key).map(|game| catalogue::stars(par, game.detail, game.assisted)).max()
    }

    /// The solution with the fewest moves, and the one with the fewest pushes. One's own beats an assisted one.
    pub fn best(&self, content_key: &str) -> Option<[&Outcome; 2]> {
        let by_moves = self.solutions(content_key).min_by_key(|game| (game.assisted, game.moves, game.detail))?;
        Some([by_moves, self.solutions(content_key).min_by_key(|game| (game.assisted, game.detail, game.moves))?])
    }

    fn solutions(&self, content_key: &str) -> impl Iterator<Item = &Outcome> {
        let key = catalogue::setup_key(content_key);
        let found = self.0.binary_search_by(|results| (*results.setup_key).cmp(&key)).ok();
        found.into_iter().flat_map(|index| &self.0[index].outcomes).filter(|game| game.won)
    }
}
