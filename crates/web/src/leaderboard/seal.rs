//! Which games are ranked and under way, so that their seeds and moves must not get out.

use super::account::Account;
use super::ledger::Entry;
use crate::storage::saved_game::SavedGame;
use crate::storage::{self, slot};
use gezi_rules::Session;

/// The ids of the ranked games that are in a slot, or can be brought back to one.
async fn within_reach() -> Vec<String> {
    let (Some(account), mut ids) = (Account::current(), Vec::new()) else { return Vec::new() };
    for (_, row) in storage::read(slot::PREFIX).await {
        for id in [Some(slot::game_id(&row)), slot::previous_id(&row)].into_iter().flatten() {
            if Entry::load(&account, id).await.is_some() {
                ids.push(id.into());
            }
        }
    }
    ids
}

fn can_still_count(game: &SavedGame) -> bool {
    !game.has_ended() && !game.marks.assisted
}

pub async fn is_under_way(game: &SavedGame) -> bool {
    can_still_count(game) && within_reach().await.contains(&game.id)
}

/// Whether a replay from the server is the beginning of a game that is under way here.
pub async fn began(replay: &Session) -> bool {
    for id in within_reach().await {
        if SavedGame::load(&id).await.is_some_and(|game| can_still_count(&game) && continues(game.session(), replay)) {
            return true;
        }
    }
    false
}

/// A seed does not tell games apart: the dailies of one date share theirs.
fn continues(game: &Session, beginning: &Session) -> bool {
    game.kind() == beginning.kind()
        && game.opening().seed() == beginning.opening().seed()
        && game.steps().starts_with(beginning.steps())
}

#[cfg(test)]
mod tests {
    use super::*;
    use gezi_rules::Record;

    #[test]
    fn a_game_continues_only_a_replay_of_its_own_kind_seed_and_moves() {
        let session = |game: &str, seed: u8, actions: &str| {
            let record = format!(r#"{{"v":1,"game":"{game}","seed":"{seed}","actions":"{actions}"}}"#);
            Session::replay(&Record::from_json(&record).unwrap()).unwrap()
        };
        let game = session("snake", 1, "UL");
        assert!(continues(&game, &session("snake", 1, "U")));
        for other in [session("2048", 1, ""), session("snake", 2, "U"), session("snake", 1, "D")] {
            assert!(!continues(&game, &other), "{other:?}");
        }
    }
}
