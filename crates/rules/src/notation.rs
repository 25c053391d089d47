//! Actions as text.

use crate::{Action, Cell, Direction, Effect, MAX_ACTIONS, RecordError, Step};

/// The most that one action is written as: `H143`.
pub(crate) const MAX_ACTION_BYTES: usize = 4;

/// The ways to write actions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Notation {
    /// A letter an action, with `Z` for an undo and `H` and a cell for a hammer: `LDH13Z`.
    Tools,
    /// Directions, with runs counted: `5R3DL`.
    Runs,
    /// Directions with pushes in upper case: `ulRR`. Counts and either case are read.
    Lurd,
}

impl Notation {
    /// Checks the whole text and its length, then yields its actions.
    pub fn read(self, text: &str) -> Result<impl Iterator<Item = Action>, RecordError> {
        self.count(text)?;
        Ok(self.runs(text).flat_map(|(count, action)| std::iter::repeat_n(action, count as usize)))
    }

    fn runs(self, text: &str) -> Runs<'_> {
        Runs { notation: self, text: text.as_bytes(), at: 0 }
    }

    pub fn count(self, text: &str) -> Result<usize, RecordError> {
        let mut checked = self.runs(text);
        let total = checked.by_ref().fold(0_u32, |total, (count, _)| total.saturating_add(count));
        if checked.at < text.len() {
            return Err(RecordError::Notation(checked.at + 1));
        }
        if total as usize > MAX_ACTIONS {
            return Err(RecordError::TooManyActions);
        }
        Ok(total as usize)
    }

    pub fn write(self, steps: &[Step]) -> String {
        let mut text = String::new();
        for run in steps.chunk_by(|a, b| self == Notation::Runs && a.action == b.action) {
            if run.len() > 1 {
                text += &run.len().to_string();
            }
            let lower_case = self == Notation::Lurd && run[0].effect != Effect::Pushed;
            match run[0].action {
                Action::Go(direction) if lower_case => text.push(direction.letter().to_ascii_lowercase()),
                Action::Go(direction) => text.push(direction.letter()),
                Action::Hammer(cell) => text += &format!("H{}", cell.index()),
                Action::Undo => text.push('Z'),
            }
        }
        text
    }

    /// The same actions in as few bytes as can be. `None` if they are not this notation.
    pub fn shortest(self, text: &str) -> Option<String> {
        let steps: Vec<_> = self.read(text).ok()?.map(|action| Step { action, effect: Effect::Moved }).collect();
        Some(if self == Notation::Lurd { Notation::Runs } else { self }.write(&steps))
    }
}

/// Yields actions with their counts, and stops before the first thing that is not one.
struct Runs<'a> {
    notation: Notation,
    text: &'a [u8],
    at: usize,
}

impl Iterator for Runs<'_> {
    type Item = (u32, Action);

    fn next(&mut self) -> Option<(u32, Action)> {
        let start = self.at;
        let run = self.run();
        if run.is_none() {
            self.at = start;
        }
        run
    }
}

impl Runs<'_> {
    fn run(&mut self) -> Option<(u32, Action)> {
        let counted = self.notation != Notation::Tools && matches!(self.text.get(self.at)?, b'1'..=b'9');
        let count = if counted { self.number()? } else { 1 };
        let letter = *self.text.get(self.at)?;
        self.at += 1;
        let action = match (self.notation, letter) {
            (Notation::Tools, b'Z') => Action::Undo,
            (Notation::Tools, b'H') => Action::Hammer(Cell(self.number()?.try_into().unwrap_or(u16::MAX))),
            (Notation::Lurd, _) => Action::Go(Direction::from_letter(letter.to_ascii_uppercase().into())?),
            _ => Action::Go(Direction::from_letter(letter.into())?),
        };
        Some((count, action))
    }

    /// A number without leading zeros. One too large saturates, which is past every limit anyway.
    fn number(&mut self) -> Option<u32> {
        let mut number: Option<u32> = None;
        while let Some(digit @ b'0'..=b'9') = self.text.get(self.at).filter(|_| number != Some(0)) {
            number = Some(number.unwrap_or(0).saturating_mul(10).saturating_add((digit - b'0').into()));
            self.at += 1;
        }
        number
    }
}
