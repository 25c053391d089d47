//! The solutions that are known for one level. Every position along one of them is known to be solvable.

use super::super::game;
use super::Push;
use gezi_rules::sokoban::Board;
use gezi_rules::{Action, Direction, Effect, Session, Status};
use std::hash::{DefaultHasher, Hash, Hasher};

/// Beyond this many the oldest goes, except for the first, which is the likeliest to begin at the start.
const MAX_SOLUTIONS: usize = 64;

/// Each push of a solution, with the fingerprint of the crates before it.
type Pushes = Vec<(u64, Push)>;

#[derive(Default)]
pub struct Known {
    solutions: Vec<Pushes>,
}

impl Known {
    /// Keeps steps that win from a session's position, and no others.
    pub fn learn(&mut self, from: &Session, steps: &[Direction]) {
        let (mut session, mut pushes) = (from.clone(), Vec::new());
        let mut crates = fingerprint(game(from).board());
        for &direction in steps {
            let keeper = game(&session).board().player();
            let Ok(effect) = session.play(Action::Go(direction)) else { return };
            if effect == Effect::Pushed {
                let board = game(&session).board();
                let before = std::mem::replace(&mut crates, fingerprint(board));
                pushes.push((before, Push { keeper, target: board.player(), direction }));
            }
        }
        if session.game().status() == Status::Won {
            if self.solutions.len() == MAX_SOLUTIONS {
                self.solutions.remove(1);
            }
            self.solutions.push(pushes);
        }
    }

    /// The fewest pushes that are known to win from a position. Taking the fewest keeps hints from going in circles.
    pub fn pushes_from(&self, board: &Board) -> Option<Vec<Push>> {
        let crates = fingerprint(board);
        let rests = self.solutions.iter().flat_map(|pushes| (0..pushes.len()).map(|done| &pushes[done..]));
        let fitting = rests.filter(|rest| rest[0].0 == crates && rest[0].1.steps(board).is_some());
        Some(fitting.min_by_key(|rest| rest.len())?.iter().map(|&(_, push)| push).collect())
    }
}

/// Every step of some pushes, from a session's position.
pub fn steps_of(from: &Session, pushes: &[Push]) -> Vec<Direction> {
    let (mut session, mut all) = (from.clone(), Vec::new());
    for push in pushes {
        let steps = push.steps(game(&session).board()).unwrap_or_default();
        all.extend(steps.into_iter().filter(|&step| session.play(Action::Go(step)).is_ok()));
    }
    all
}

fn fingerprint(board: &Board) -> u64 {
    let mut hasher = DefaultHasher::new();
    board.grid().cells().filter(|&cell| board.square(cell).has_box).for_each(|cell| cell.0.hash(&mut hasher));
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use gezi_levels::read_moves;
    use gezi_rules::sokoban::{KIND, setup};

    fn after(moves: &str) -> Session {
        let mut session = crate::play::built_in(&KIND, &setup("#######\n#     #\n#@$  .#\n#     #\n#######"), 0);
        read_moves(moves).unwrap().into_iter().for_each(|step| _ = session.play(Action::Go(step)).unwrap());
        session
    }

    #[test]
    fn a_solution_serves_wherever_the_crates_are_as_in_it() {
        let mut known = Known::default();
        known.learn(&after(""), &read_moves("RRR").unwrap());
        let strayed = after("Ru");
        let pushes = known.pushes_from(game(&strayed).board()).unwrap();
        assert_eq!(steps_of(&strayed, &pushes), read_moves("dRR").unwrap());
        assert_eq!(known.pushes_from(game(&after("urD")).board()), None);
    }

    #[test]
    fn steps_that_do_not_win_are_not_kept() {
        let mut known = Known::default();
        ["RR", "lRRR"].iter().for_each(|moves| known.learn(&after(""), &read_moves(moves).unwrap()));
        assert_eq!(known.pushes_from(game(&after("")).board()), None);
    }
}
