//! A Sokoban solution that is no game, and the notes that hold a level's best ones.

use crate::levels::notebook::{Note, Notebook};
use crate::rows::Write;
use gezi_json::{Json, Object};
use gezi_rules::{Action, Direction, Effect, Session, Status, fingerprint};

/// A letter for each move of a solution, in upper case for a push.
#[derive(Clone, Debug, PartialEq)]
pub struct Lurd(String);

/// What counts first in a solution. The other breaks ties.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Moves,
    Pushes,
}

impl Lurd {
    /// The steps up to the one that solves a level, if the rules allow them all.
    pub fn replayed(level: &Session, steps: &[Direction]) -> Option<Lurd> {
        let (mut session, mut letters) = (level.restarted(), String::new());
        for &step in steps {
            let pushed = session.play(Action::Go(step)).ok()? == Effect::Pushed;
            letters.push(if pushed { step.letter() } else { step.letter().to_ascii_lowercase() });
            if session.game().status() == Status::Won {
                return Some(Lurd(letters));
            }
        }
        None
    }

    /// The same for moves as a file or a record has them.
    pub fn read(level: &Session, moves: &str) -> Option<Lurd> {
        Lurd::replayed(level, &gezi_levels::read_moves(moves).ok()?)
    }

    pub fn letters(&self) -> &str {
        &self.0
    }

    pub fn steps(&self) -> Vec<Direction> {
        gezi_levels::read_moves(&self.0).unwrap_or_default()
    }

    pub fn moves(&self) -> u64 {
        self.0.len() as u64
    }

    pub fn pushes(&self) -> u64 {
        self.0.bytes().filter(u8::is_ascii_uppercase).count() as u64
    }

    /// Lower is better.
    pub fn cost(&self, measure: Measure) -> [u64; 2] {
        match measure {
            Measure::Moves => [self.moves(), self.pushes()],
            Measure::Pushes => [self.pushes(), self.moves()],
        }
    }

    /// As Sokoban programs title a solution.
    pub(crate) fn title(&self) -> String {
        format!("Solution {}/{}", self.moves(), self.pushes())
    }

    fn from_note(note: &Note) -> Option<Lurd> {
        let letters = Json::parse(&note.json).ok()?.get_string("moves")?;
        (!letters.is_empty() && letters.bytes().all(|letter| b"lurdLURD".contains(&letter))).then_some(Lurd(letters))
    }
}

impl Measure {
    pub const ALL: [Measure; 2] = [Measure::Moves, Measure::Pushes];

    /// Of equals, the first.
    pub fn best<'a>(self, solutions: impl IntoIterator<Item = &'a Lurd>) -> Option<&'a Lurd> {
        solutions.into_iter().min_by_key(|solution| solution.cost(self))
    }
}

/// The best by moves, and the best by pushes if that is another. A merge may have brought worse ones back.
pub(super) fn best_in(notes: &[Note]) -> Vec<Lurd> {
    best_of(&notes.iter().filter_map(Lurd::from_note).collect::<Vec<_>>())
}

fn best_of(solutions: &[Lurd]) -> Vec<Lurd> {
    let mut best: Vec<_> = Measure::ALL.iter().filter_map(|measure| measure.best(solutions)).cloned().collect();
    best.dedup();
    best
}

/// The writes that leave a notebook with the best of its `notes` and of `more`. A note that cannot be read stays.
pub(super) fn keeping_best(notebook: &Notebook, notes: &[Note], more: &[Lurd]) -> Vec<Write> {
    let kept: Vec<_> = notes.iter().filter_map(|note| Some((&note.name, Lurd::from_note(note)?))).collect();
    let best = best_of(&kept.iter().map(|(_, solution)| solution).chain(more).cloned().collect::<Vec<_>>());
    let beaten = kept.iter().filter(|(_, solution)| !best.contains(solution));
    let new = best.iter().filter(|&solution| kept.iter().all(|(_, old)| old != solution));
    let put = |new: &Lurd| notebook.putting(&fingerprint(&new.0), &Object::new().string("moves", &new.0).finish());
    beaten.map(|(name, _)| notebook.removing(name)).chain(new.map(put)).collect()
}
