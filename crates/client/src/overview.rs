//! Where the player stands in a game: what they would go on with, their best, and what to aim for next.

use crate::client::Client;
use crate::days::Days;
use crate::game::{Outcome, Podium, SavedGame};
use crate::history::complete_index;
use crate::key::{Key, SetupKey, Table};
use crate::levels::imported::Solved;
use crate::levels::{Progress, content_key};
use crate::slot::Seating;
use crate::start::StartingPoint;
use crate::storage::NotRead;
use gezi_protocol::is_puzzle;
use gezi_rules::Session;
use gezi_rules::snake::Snake;
use gezi_rules::twenty48::Twenty48;

/// Lower tiles come by themselves.
const FIRST_TILE: u64 = 128;
const LENGTH_STEP: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Tile(u64),
    Length(u64),
    /// The campaign's levels, and the stars that they and the showpieces have earned.
    Levels {
        solved: u64,
        of: u64,
        stars: u64,
    },
}

pub struct Overview {
    /// The game that the starting point opens, if one has been dealt and can be read.
    pub game: Option<SavedGame>,
    /// Whether any game of this kind has a move, or any level an imported solution.
    pub has_played: bool,
    /// The best score with the starting point's setup. A puzzle has none.
    pub best: Option<u64>,
    /// `None` if the setup has nothing further to reach.
    pub goal: Option<Goal>,
    pub days: Days,
}

/// Whether the player has never opened or imported a game or a level, so that there is no [`Overview`] worth loading.
pub async fn is_newcomer(client: &Client) -> Result<bool, NotRead> {
    for table in [Table::Slot, Table::Unfinished, Table::Results, Table::Document] {
        if !client.storage().read(&table.key("")).await?.is_empty() {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Overview {
    /// Reads the index and one game, however many there are.
    pub async fn load(client: &Client, start: &StartingPoint) -> Result<Overview, NotRead> {
        let storage = client.storage();
        let setups = complete_index(storage, start.kind()).await?;
        let game = match storage.read_one(&Key::slot(&start.slot)).await?.and_then(|row| Seating::parse(&row)) {
            Some(seating) => SavedGame::load(storage, &seating.game).await?,
            None => None,
        };
        let (has_played, days) = (!setups.is_empty(), Days::of(&setups));
        if is_puzzle(start.kind()) {
            let progress = Progress { games: setups, imported: Solved::load(client).await? };
            let has_played = has_played || !progress.imported.is_empty();
            return Ok(Overview { game, has_played, best: None, goal: Some(campaign(&progress)), days });
        }
        let key = SetupKey::of(start.session());
        let outcomes = setups.iter().find(|results| results.setup_key == key).map_or(&[][..], |own| &own.outcomes);
        let best = Podium::of(outcomes).best().filter(|&best| best > 0);
        Ok(Overview { game, has_played, best, goal: next_goal(start.session(), outcomes), days })
    }
}

/// The first milestone that no unassisted game has reached.
fn next_goal(opening: &Session, outcomes: &[Outcome]) -> Option<Goal> {
    let mut fair = outcomes.iter().filter(|outcome| !outcome.assisted);
    let reached = fair.clone().map(|outcome| outcome.detail).fold(crate::game::achievement(opening).0, u64::max);
    let has_won = fair.any(|outcome| outcome.won);
    if let Some(setup) = opening.game_as::<Twenty48>().map(Twenty48::setup) {
        // At best, every cell holds another value, from the largest new tile upward.
        let largest_new = setup.spawn.iter().map(|(tile, _)| tile.value()).max()?;
        let possible = largest_new.saturating_mul(2_u64.saturating_pow(setup.grid.area() as u32 - 1));
        let limit = if setup.stop_at_target { possible.min(setup.target) } else { possible };
        return (reached < limit).then(|| Goal::Tile(reached.saturating_mul(2).max(FIRST_TILE).min(limit)));
    }
    let room = opening.game_as::<Snake>()?.setup().grid.area() as u64;
    (!has_won).then(|| Goal::Length(((reached / LENGTH_STEP + 1) * LENGTH_STEP).min(room)))
}

fn campaign(progress: &Progress) -> Goal {
    let solved = gezi_levels::campaign().filter(|level| progress.is_solved(&content_key(level.board))).count() as u64;
    let stars_of = |level: gezi_levels::Level| progress.stars(&content_key(level.board), level.par.into());
    let stars = gezi_levels::campaign().chain(gezi_levels::showpieces()).filter_map(stars_of).map(u64::from).sum();
    let of = gezi_levels::campaign().count() as u64;
    Goal::Levels { solved, of, stars }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gezi_rules::{GameKind, Record, snake, twenty48};

    const WON: u8 = 3;
    const LOST: u8 = 2;
    const HELPED: u8 = 6;

    /// Each game is its own figure and its flags.
    fn goal(kind: &'static GameKind, setup: &str, games: &[(u64, u8)]) -> Option<Goal> {
        let outcome = |(figure, flags): &(u64, u8)| {
            Outcome::from_line(&format!("{} 1 1 1 {figure} {flags}", "a".repeat(16)), false).unwrap()
        };
        let opening = Session::replay(&Record::new(kind, setup, 0).unwrap()).unwrap();
        next_goal(&opening, &games.iter().map(outcome).collect::<Vec<_>>())
    }

    #[test]
    fn the_next_tile_is_one_that_the_setup_allows_and_no_unassisted_game_has_made() {
        let tiles = |setup, games| goal(&twenty48::KIND, setup, games);
        assert_eq!(tiles("{}", &[]), Some(Goal::Tile(128)));
        assert_eq!(tiles("{}", &[(512, LOST), (64, LOST), (8192, HELPED)]), Some(Goal::Tile(1024)));
        assert_eq!(tiles("{}", &[(2048, WON)]), Some(Goal::Tile(4096)));
        assert_eq!(tiles(r#"{"stop_at_target":true}"#, &[(2048, WON)]), None);
        assert_eq!(tiles(r#"{"rows":2,"cols":2}"#, &[(8, LOST)]), Some(Goal::Tile(32)));
        assert_eq!(tiles(r#"{"rows":2,"cols":2}"#, &[(32, LOST)]), None);
    }

    #[test]
    fn the_next_length_is_a_round_one_until_the_field_is_full() {
        let small = |games| goal(&snake::KIND, r#"{"rows":5,"cols":5}"#, games);
        assert_eq!(small(&[(10, LOST), (24, HELPED)]), Some(Goal::Length(20)));
        assert_eq!(small(&[(21, LOST)]), Some(Goal::Length(25)));
        assert_eq!(small(&[(25, WON)]), None);
    }
}
