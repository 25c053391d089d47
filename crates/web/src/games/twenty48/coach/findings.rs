//! The moves of a game that a review is about, and what the worker makes of them.

use super::super::game;
use super::advice;
use gezi_json::Json;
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

/// Shares are in millionths.
pub struct Verdict {
    pub best: Direction,
    pub outlook: u64,
    pub loss: u64,
}

pub struct Findings {
    /// `None` if no move was a choice.
    pub accuracy: Option<u64>,
    /// One for each move.
    pub verdicts: Vec<Verdict>,
    /// Worst first.
    pub costliest: Vec<usize>,
}

pub fn lasting_moves(session: &Session) -> Vec<Move> {
    lasting_slides(session.steps()).into_iter().map(|(cursor, played)| Move { cursor, played }).collect()
}

/// For each move, the board before it and then its direction.
pub fn positions(session: &mut Session, moves: &[Move]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &Move { cursor, played } in moves {
        session.seek(cursor);
        bytes.extend(advice::exponents(game(session).board()).chain([played as u8]));
    }
    bytes
}

impl Findings {
    pub fn read(answer: &str) -> Option<Findings> {
        let answer = Json::parse(answer).ok()?;
        advice::mention_missing_weights(answer);
        let verdict = |verdict: Json| {
            let mut parts = verdict.items()?;
            let best = advice::direction(parts.next()?)?;
            Some(Verdict { best, outlook: parts.next()?.as_u64()?, loss: parts.next()?.as_u64()? })
        };
        Some(Findings {
            accuracy: answer.get_u64("accuracy"),
            costliest: answer.get("costliest")?.items()?.filter_map(|index| Some(index.as_u64()? as usize)).collect(),
            verdicts: answer.get("verdicts")?.items()?.map(verdict).collect::<Option<_>>()?,
        })
    }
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
        assert_eq!(positions(&mut session, &moves)[..10], [0, 0, 0, 0, 3, 4, 0, 0, 0, Direction::Up as u8]);
    }
}
