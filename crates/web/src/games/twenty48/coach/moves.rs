//! The moves of a game that a review is about.

use super::super::game;
use gezi_protocol::worker::{Question, Review};
use gezi_rules::twenty48::lasting_slides;
use gezi_rules::{Direction, Session};

pub const MAX_MOVES: usize = 50_000;

/// A slide that was not undone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// The session's cursor before it.
    pub cursor: usize,
    pub played: Direction,
}

pub fn lasting_moves(session: &Session) -> Vec<Move> {
    lasting_slides(session.steps()).into_iter().map(|(cursor, played)| Move { cursor, played }).collect()
}

/// Asks about each move, with so many nodes for each.
pub fn request(session: &mut Session, moves: &[Move], nodes: u64) -> Review {
    let mut review = Review::new(Question::new(game(session).setup(), nodes));
    for &Move { cursor, played } in moves {
        session.seek(cursor);
        review.push(game(session).board(), played);
    }
    review
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::built_in;
    use gezi_rules::{Action, Cell, twenty48};

    #[test]
    fn an_undo_takes_a_slide_or_a_hammer_out_of_the_review() {
        let setup = r#"{"board":[[0,0,0],[0,8,16],[0,0,0]],"undos":null,"hammers":1}"#;
        let mut session = built_in(&twenty48::KIND, setup, 1);
        let (up, down) = (Action::Go(Direction::Up), Action::Go(Direction::Down));
        for action in [down, Action::Undo, up, Action::Hammer(Cell(1)), Action::Undo, down] {
            session.play(action).unwrap();
        }
        let moves = lasting_moves(&session);
        assert_eq!(moves, [Move { cursor: 2, played: Direction::Up }, Move { cursor: 5, played: Direction::Down }]);
        let first = (&[0, 0, 0, 0, 3, 4, 0, 0, 0][..], Direction::Up);
        assert_eq!(request(&mut session, &moves, 1).moves().next(), Some(first));
    }
}
