//! Going through mistakes one at a time, to find a better move for each. "Try this again" is a lesson of one.

use super::drills::Drill;
use gezi_rules::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The position waits for a move.
    Finding,
    /// It still does, and the best move shows.
    Revealed,
    Wrong(Direction),
    Right(Direction),
    /// No drill is left.
    Finished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Play(Direction),
    Undo,
    Reveal,
    Next,
}

/// Only a good move at the first try passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Passed,
    Missed,
}

pub struct Lesson {
    drills: Vec<Drill>,
    at: usize,
    state: State,
    /// One for each drill that has been tried, revealed or skipped.
    grades: Vec<Grade>,
}

impl Lesson {
    /// `None` without a drill.
    pub fn new(drills: Vec<Drill>) -> Option<Lesson> {
        (!drills.is_empty()).then_some(Lesson { drills, at: 0, state: State::Finding, grades: Vec::new() })
    }

    pub fn state(&self) -> State {
        self.state
    }

    /// After the end, the last one.
    pub fn drill(&self) -> &Drill {
        &self.drills[self.at]
    }

    /// The drill's number, from 1, and how many there are.
    pub fn place(&self) -> (usize, usize) {
        (self.at + 1, self.drills.len())
    }

    pub fn passed(&self) -> usize {
        self.grades.iter().filter(|&&grade| grade == Grade::Passed).count()
    }

    /// The grade of the drill that shows, once it has one.
    pub fn grade(&self) -> Option<Grade> {
        self.grades.get(self.at).copied()
    }

    pub fn allows(&self, input: Input) -> bool {
        self.after(input).is_some()
    }

    fn after(&self, input: Input) -> Option<State> {
        Some(match (self.state, input) {
            (State::Finished, _) => return None,
            (State::Finding | State::Revealed, Input::Play(way)) => {
                self.drill().verdict.outlooks[way as usize]?;
                if self.drill().is_good(way) { State::Right(way) } else { State::Wrong(way) }
            }
            (State::Wrong(_) | State::Right(_), Input::Undo) => State::Finding,
            (State::Finding | State::Wrong(_), Input::Reveal) => State::Revealed,
            (_, Input::Next) if self.at + 1 < self.drills.len() => State::Finding,
            (_, Input::Next) => State::Finished,
            _ => return None,
        })
    }

    /// Input that is not [allowed](Self::allows) changes nothing. Each drill is given back once, when it gets its grade.
    pub fn take(&mut self, input: Input) -> Option<(&Drill, Grade)> {
        self.state = self.after(input)?;
        let (drill, is_first) = (&self.drills[self.at], self.grade().is_none());
        let grade = if matches!(self.state, State::Right(_)) { Grade::Passed } else { Grade::Missed };
        self.grades.extend(is_first.then_some(grade));
        self.at += usize::from(input == Input::Next && self.state != State::Finished);
        is_first.then_some((drill, grade))
    }
}
