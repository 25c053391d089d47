//! Which levels are solved, and how well. All of it follows from the games, where a solution stays as it was played.

use super::collection::{Collection, Solution};
use crate::client::Client;
use crate::game::{Outcome, Results, SavedGame};
use crate::key::{GameId, SetupKey};
use crate::storage::NotRead;
use gezi_rules::sokoban::KIND;

/// Three at par, and two for up to a quarter more.
pub fn stars(par: u64, pushes: u64, assisted: bool) -> u8 {
    match pushes.saturating_sub(par) {
        _ if assisted => 1,
        0 => 3,
        over if over <= par.div_ceil(4) => 2,
        _ => 1,
    }
}

/// In key order.
pub struct Progress(pub(crate) Vec<Results>);

impl Progress {
    pub async fn load(client: &Client) -> Result<Progress, NotRead> {
        Ok(Progress(Results::of_game(client.storage(), &KIND).await?))
    }

    pub fn is_solved(&self, content_key: &str) -> bool {
        self.solutions(content_key).next().is_some()
    }

    pub fn is_solved_apart_from(&self, content_key: &str, game: &GameId) -> bool {
        self.solutions(content_key).any(|solution| solution.id != *game)
    }

    /// The most that any solution has earned.
    pub fn stars(&self, content_key: &str, par: u64) -> Option<u8> {
        self.solutions(content_key).map(|game| stars(par, game.detail, game.assisted)).max()
    }

    /// The solution with the fewest moves, and the one with the fewest pushes. One's own beats an assisted one.
    pub fn best(&self, content_key: &str) -> Option<[&Outcome; 2]> {
        let by_moves = self.solutions(content_key).min_by_key(|game| (game.assisted, game.moves, game.detail))?;
        Some([by_moves, self.solutions(content_key).min_by_key(|game| (game.assisted, game.detail, game.moves))?])
    }

    /// Adds the player's [best](Self::best) solutions to those that came with the levels, for a file.
    pub async fn add_best_to(&self, client: &Client, collection: &mut Collection) -> Result<(), NotRead> {
        for level in &mut collection.levels {
            for outcome in self.best(&level.content_key).into_iter().flatten() {
                if let Some(game) = SavedGame::load(client.storage(), &outcome.id).await? {
                    let title = format!("Solution {}/{}", outcome.moves, outcome.detail);
                    level.add_solution(&Solution { title, moves: game.session().record().actions().into() });
                }
            }
        }
        Ok(())
    }

    fn solutions(&self, content_key: &str) -> impl Iterator<Item = &Outcome> + use<'_> {
        let key = SetupKey::new(&KIND, content_key);
        let found = self.0.binary_search_by(|results| results.setup_key.cmp(&key)).ok();
        found.into_iter().flat_map(|index| &self.0[index].outcomes).filter(|game| game.won)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stars_go_by_pushes_over_par() {
        assert_eq!([19, 20, 21, 25, 26].map(|pushes| stars(20, pushes, false)), [3, 3, 2, 2, 1]);
        assert_eq!(stars(20, 20, true), 1);
    }
}
