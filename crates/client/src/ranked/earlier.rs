//! Enters the Sokoban solutions that a player found before joining. A level has no seed to hand out, so they count like any other.

use super::ledger::Ledger;
use super::referee::Referee;
use crate::game::{Outcome, Results, SavedGame};
use crate::rank::InPlay;
use crate::start::StartingPoint;
use crate::storage::NotRead;
use gezi_rules::sokoban;

/// Of each level, the best by moves and by pushes, and of today's daily the first.
pub async fn enter_solutions(referee: &Referee, ledger: &Ledger) -> Result<(), NotRead> {
    let member = &referee.chores.member;
    // On a shared computer, what was solved before the last sign-out is somebody else's.
    let since = member.last_sign_out();
    for results in Results::of_game(&member.storage, &sokoban::KIND).await? {
        let solutions = results.outcomes.iter().filter(|outcome| outcome.earned().is_some() && outcome.time > since);
        let of_levels = solutions.clone().filter(|outcome| !outcome.daily);
        let chosen: [Option<&Outcome>; 3] = [
            of_levels.clone().min_by_key(|outcome| (outcome.moves, outcome.detail)),
            of_levels.min_by_key(|outcome| (outcome.detail, outcome.moves)),
            solutions
                .filter(|outcome| outcome.day == Some(member.storage.clock().today()))
                .min_by_key(|outcome| outcome.time),
        ];
        for outcome in chosen.into_iter().flatten() {
            let Some(game) = SavedGame::load(&member.storage, &outcome.id).await? else { continue };
            let start = StartingPoint::in_slot(game.home(), game.session().restarted());
            if let Some(board) = referee.boards.of(&start) {
                let opened_on = referee.chores.member.storage.clock().today();
                let playing = InPlay { start: &start, game: &game, began_here: true, has_moved: true, opened_on };
                referee.admit(ledger, board, &playing);
            }
        }
    }
    Ok(())
}
