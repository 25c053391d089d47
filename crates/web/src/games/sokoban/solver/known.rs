//! The solutions that are known for one level. Every position along one of them is known to be solvable.

use super::super::controls::before_last_push;
use super::super::game;
use super::Push;
use gezi_rules::sokoban::Board;
use gezi_rules::{Action, Cell, Direction, Effect, Session, Status};
use std::hash::{DefaultHasher, Hash, Hasher};

/// Beyond this many the oldest goes, except for the first, which is the likeliest to begin at the start.
const MAX_SOLUTIONS: usize = 64;

/// One push of a solution.
struct Stage {
    /// The fingerprint of the crates before it.
    crates: u64,
    push: Push,
    moves_left: usize,
}

#[derive(Default)]
pub struct Known {
    /// Those that come with the level, or that a search has found.
    found: Vec<Vec<Stage>>,
    stored: Vec<Vec<Stage>>,
}

impl Known {
    /// Keeps steps that win from a session's position, and no others.
    pub fn learn(&mut self, from: &Session, steps: &[Direction]) {
        let Some(stages) = stages_of(from, steps) else { return };
        if self.found.len() == MAX_SOLUTIONS {
            self.found.remove(1);
        }
        self.found.push(stages);
    }

    /// Takes the level's stored solutions as they are now.
    pub fn restock(&mut self, start: &Session, solutions: &[Vec<Direction>]) {
        self.stored = solutions.iter().filter_map(|steps| stages_of(start, steps)).collect();
    }

    /// The fewest pushes that are known to win from a position. Taking the fewest keeps hints from going in circles.
    pub fn pushes_from(&self, board: &Board) -> Option<Vec<Push>> {
        let (crates, solutions) = (fingerprint(board), self.found.iter().chain(&self.stored));
        let rests = solutions.flat_map(|stages| (0..stages.len()).map(|done| &stages[done..]));
        let fitting = rests.filter(|rest| rest[0].crates == crates && rest[0].push.steps(board).is_some());
        let shortest = fitting.min_by_key(|rest| (rest.len(), rest[0].moves_left))?;
        Some(shortest.iter().map(|stage| stage.push).collect())
    }

    /// The game just before the push with which it last left the way of a known solution.
    pub fn where_left(&self, here: &Session) -> Option<Session> {
        let mut past = here.clone();
        while game(&past).pushes() > 0 {
            past.seek(before_last_push(&past));
            if self.pushes_from(game(&past).board()).is_some() {
                return Some(past);
            }
        }
        None
    }
}

fn stages_of(from: &Session, steps: &[Direction]) -> Option<Vec<Stage>> {
    let (mut session, mut stages) = (from.clone(), Vec::new());
    let mut crates = fingerprint(game(from).board());
    for (done, &direction) in steps.iter().enumerate() {
        let keeper = game(&session).board().player();
        if session.play(Action::Go(direction)).ok()? == Effect::Pushed {
            let board = game(&session).board();
            let target = board.player();
            stages.push(Stage { crates, push: Push { keeper, target, direction }, moves_left: steps.len() - done });
            crates ^= hash(target) ^ hash(board.floor_beyond(target, direction)?);
        }
    }
    (session.game().status() == Status::Won).then_some(stages)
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

/// A push changes it by the hashes of two cells, so following a solution does not cost more on a large board.
fn fingerprint(board: &Board) -> u64 {
    board.grid().cells().filter(|&cell| board.square(cell).has_box).fold(0, |all, cell| all ^ hash(cell))
}

fn hash(cell: Cell) -> u64 {
    let mut hasher = DefaultHasher::new();
    cell.0.hash(&mut hasher);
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

    fn stocked(solutions: &[&str]) -> Known {
        let mut known = Known::default();
        known.restock(&after(""), &solutions.iter().map(|moves| read_moves(moves).unwrap()).collect::<Vec<_>>());
        known
    }

    #[test]
    fn of_the_stored_solutions_the_shortest_that_fits_serves() {
        let known = stocked(&["RR", "RRurrdLulldRR", "RRR"]);
        let rest = |moves| steps_of(&after(moves), &known.pushes_from(game(&after(moves)).board()).unwrap());
        assert_eq!(rest(""), read_moves("RRR").unwrap());
        assert_eq!(rest("RRurrdL").len(), "ulldRR".len());
    }

    #[test]
    fn the_same_crates_do_not_serve_a_keeper_who_cannot_walk_there() {
        let start = crate::play::built_in(&KIND, &setup("########\n#@ $  .#\n########"), 0);
        let mut known = Known::default();
        known.restock(&start, &[read_moves("rRRR").unwrap()]);
        let is_served = |row: &str| known.pushes_from(&format!("########\n{row}\n########").parse().unwrap()).is_some();
        assert_eq!(["#@  $ .#", "#   $@.#"].map(is_served), [true, false]);
    }

    #[test]
    fn a_game_left_the_way_just_before_its_first_push_off_it() {
        let left_at = |known: Known, moves| known.where_left(&after(moves)).map(|past| past.cursor());
        assert_eq!(left_at(stocked(&["RRR"]), "RurDldR"), Some(3));
        assert_eq!(left_at(stocked(&["RRR"]), "urD"), Some(2));
        assert_eq!(left_at(stocked(&[]), "RurD"), None);
    }

    #[test]
    fn steps_that_do_not_win_are_not_kept() {
        let mut known = Known::default();
        ["RR", "lRRR"].iter().for_each(|moves| known.learn(&after(""), &read_moves(moves).unwrap()));
        assert_eq!(known.pushes_from(game(&after("")).board()), None);
    }
}
