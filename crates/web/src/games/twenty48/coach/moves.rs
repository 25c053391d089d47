//! The moves of a game that a review is about.

use super::super::game;
use gezi_client::Marks;
use gezi_client::study::authors::{Author, Authors};
use gezi_client::study::drills::Drill;
use gezi_protocol::worker::{Findings, Question, Review, WHOLE};
use gezi_rules::twenty48::lasting_slides;
use gezi_rules::{Direction, Session, Status};

pub const MAX_MOVES: usize = 50_000;
const MISTAKES_SHOWN: usize = 4;
/// Apart from the turning point, a smaller loss makes no drill.
const DRILLED_LOSS: u64 = WHOLE / 100;

/// A slide that was not undone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// The session's cursor before it.
    pub cursor: usize,
    pub played: Direction,
    pub whose: Whose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Whose {
    Known(Author),
    /// It is in a link, so it is judged, but not as the player's.
    Linked,
    /// It ended the game with a win. The coach knows no target, and might think little of it.
    Winner,
}

impl Move {
    pub fn is_judged(&self) -> bool {
        matches!(self.whose, Whose::Known(Author::Player) | Whose::Linked)
    }
}

/// `session` is at its end. `marks` are those of the player's own game.
pub fn lasting_moves(session: &Session, marks: Option<&Marks>) -> Vec<Move> {
    let (authors, is_won) = (marks.map(Authors::of), session.game().status() == Status::Won);
    let whose = |cursor| match &authors {
        _ if is_won && cursor + 1 == session.cursor() => Whose::Winner,
        Some(authors) => Whose::Known(authors.at(cursor)),
        None => Whose::Linked,
    };
    let slides = lasting_slides(session.steps()).into_iter();
    slides.map(|(cursor, played)| Move { cursor, played, whose: whose(cursor) }).collect()
}

/// The places of the moves to look at: the turning point, and then the costliest.
pub fn mistakes(Findings { turning_point, costliest, .. }: &Findings) -> Vec<usize> {
    let others = costliest.iter().filter(|&&index| Some(index) != *turning_point);
    turning_point.iter().chain(others).copied().take(MISTAKES_SHOWN).collect()
}

/// Those of the mistakes that are worth coming back to.
pub fn drills(session: &mut Session, moves: &[Move], findings: &Findings) -> Vec<Drill> {
    let mut drills = Vec::new();
    for index in mistakes(findings) {
        let (Move { cursor, played, .. }, verdict) = (moves[index], &findings.verdicts[index]);
        if findings.turning_point == Some(index) || verdict.loss(played) >= DRILLED_LOSS {
            session.seek(cursor);
            drills.push(Drill::new(game(session), played, verdict.clone()));
        }
    }
    drills
}

/// Asks about each move, with so many nodes for each.
pub fn request(session: &mut Session, moves: &[Move], nodes: u64) -> Review {
    let mut review = Review::new(Question::new(game(session).setup(), nodes));
    for slide in moves {
        session.seek(slide.cursor);
        review.push(game(session).board(), slide.played, slide.is_judged());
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
        let moves = lasting_moves(&session, None);
        let places: Vec<_> = moves.iter().map(|slide| (slide.cursor, slide.played)).collect();
        assert_eq!(places, [(2, Direction::Up), (5, Direction::Down)]);
        let first = (&[0, 0, 0, 0, 3, 4, 0, 0, 0][..], Direction::Up, true);
        assert_eq!(request(&mut session, &moves, 1).moves().next(), Some(first));
    }

    #[test]
    fn neither_the_coachs_move_nor_the_one_that_wins_is_judged() {
        let setup = r#"{"board":[[0,0,0],[64,0,64],[0,0,0]],"target":128,"stop_at_target":true}"#;
        let mut session = built_in(&twenty48::KIND, setup, 1);
        session.play(Action::Go(Direction::Left)).unwrap();
        assert_eq!(lasting_moves(&session, None)[0].whose, Whose::Winner);

        let mut session = built_in(&twenty48::KIND, r#"{"board":[[0,0,0],[0,8,0],[0,0,0]]}"#, 1);
        for way in [Direction::Up, Direction::Down] {
            session.play(Action::Go(way)).unwrap();
        }
        let marks = Marks { assisted: true, coached: Some("0 1".into()), ..Marks::default() };
        let moves = lasting_moves(&session, Some(&marks));
        assert_eq!(request(&mut session, &moves, 1).moves().map(|it| it.2).collect::<Vec<_>>(), [false, true]);
    }
}
