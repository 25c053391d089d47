//! Which levels are solved, and how well. That follows from the games, where a solution stays as it was played.
//! A solution that the player has [imported] makes its level solved too, and no more than that.

use super::collection::{Collection, Solution};
use crate::client::Client;
use crate::game::{Outcome, Results, SavedGame};
use crate::key::{GameId, SetupKey};
use crate::levels::imported::{self, Solved};
use crate::levels::lurd::Lurd;
use crate::storage::NotRead;
use gezi_rules::sokoban::KIND;

/// Of the games that solved one level, so many by moves and so many by pushes are read back.
const MAX_GAMES_READ: usize = 16;

/// Three at par, and two for up to a quarter more.
pub fn stars(par: u64, pushes: u64, assisted: bool) -> u8 {
    match pushes.saturating_sub(par) {
        _ if assisted => 1,
        0 => 3,
        over if over <= par.div_ceil(4) => 2,
        _ => 1,
    }
}

pub struct Progress {
    /// In key order.
    pub(crate) games: Vec<Results>,
    pub(crate) imported: Solved,
}

impl Progress {
    pub async fn load(client: &Client) -> Result<Progress, NotRead> {
        Ok(Progress { games: Results::of_game(client.storage(), &KIND).await?, imported: Solved::load(client).await? })
    }

    pub fn is_solved(&self, content_key: &str) -> bool {
        self.solutions(content_key).next().is_some() || self.imported.contains(content_key)
    }

    pub fn is_solved_apart_from(&self, content_key: &str, game: &GameId) -> bool {
        self.solutions(content_key).any(|solution| solution.id != *game) || self.imported.contains(content_key)
    }

    /// The most that any game has earned.
    pub fn stars(&self, content_key: &str, par: u64) -> Option<u8> {
        self.solutions(content_key).map(|game| stars(par, game.detail, game.assisted)).max()
    }

    /// The solution with the fewest moves, and the one with the fewest pushes. One's own beats an assisted one.
    pub fn best(&self, content_key: &str) -> Option<[&Outcome; 2]> {
        let by_moves = self.solutions(content_key).min_by_key(|game| (game.assisted, game.moves, game.detail))?;
        Some([by_moves, self.solutions(content_key).min_by_key(|game| (game.assisted, game.detail, game.moves))?])
    }

    /// The moves of the shortest games that solved a level.
    pub async fn played(&self, client: &Client, content_key: &str) -> Result<Vec<Lurd>, NotRead> {
        let (mut left, mut played): (Vec<_>, _) = (self.solutions(content_key).collect(), Vec::new());
        let costs: [fn(&Outcome) -> [u64; 2]; 2] = [|game| [game.moves, game.detail], |game| [game.detail, game.moves]];
        for cost in costs.into_iter().cycle().take(2 * MAX_GAMES_READ) {
            let Some(best) = (0..left.len()).min_by_key(|&index| cost(left[index])) else { break };
            if let Some(game) = SavedGame::load(client.storage(), &left.swap_remove(best).id).await? {
                played.extend(Lurd::read(game.session(), game.session().record().actions()));
            }
        }
        Ok(played)
    }

    /// Adds the player's [best](Self::best) and imported solutions to those that came with the levels, for a file.
    /// If there is any, the file says which are not the player's, so that an import can tell them apart.
    pub async fn add_best_to(&self, client: &Client, collection: &mut Collection) -> Result<(), NotRead> {
        let mut own = imported::of_each(client, &collection.levels).await?;
        for (level, own) in collection.levels.iter().zip(&mut own) {
            for outcome in self.best(&level.content_key).into_iter().flatten().rev() {
                if let Some(game) = SavedGame::load(client.storage(), &outcome.id).await? {
                    let title = format!("Solution {}/{}", outcome.moves, outcome.detail);
                    own.insert(0, Solution { title, moves: game.session().record().actions().into() });
                }
            }
        }
        if own.iter().any(|own| !own.is_empty()) {
            for (level, own) in collection.levels.iter_mut().zip(&own) {
                imported::disown_the_rest(level, own);
                own.iter().for_each(|solution| level.add_solution(solution));
            }
        }
        Ok(())
    }

    fn solutions(&self, content_key: &str) -> impl Iterator<Item = &Outcome> + use<'_> {
        let key = SetupKey::new(&KIND, content_key);
        let found = self.games.binary_search_by(|results| results.setup_key.cmp(&key)).ok();
        found.into_iter().flat_map(|index| &self.games[index].outcomes).filter(|game| game.won)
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
