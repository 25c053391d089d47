//! What was wrong with a level file, in the player's language.

use super::super::{explain, text};
use crate::language::{count, fill};
use gezi_levels::MAX_FILE_BYTES;
use gezi_protocol::worker::{BrokenLevel, FileDoubt, FileRefusal, Guess};
use gezi_rules::sokoban::Board;

pub fn too_large() -> String {
    count(crate::text::file_too_large(), &[MAX_FILE_BYTES as u64 >> 20])
}

/// Why the worker refused a whole file.
pub fn refusal(reason: &FileRefusal) -> String {
    match *reason {
        FileRefusal::TooLarge => too_large(),
        FileRefusal::TooManyLines => text::too_many_lines().into(),
        FileRefusal::TooManyLevels { line } => count(text::too_many_levels(), &[line]),
        FileRefusal::TooManyCells { line } => count(text::too_many_cells(), &[line]),
        FileRefusal::TooDeep { line } => count(text::too_deep(), &[line]),
        FileRefusal::NotANumber { line, cell, text: ref found } => {
            fill(text::not_a_number(), &[&line.to_string(), &cell.to_string(), found])
        }
    }
}

pub fn of_level(problem: &BrokenLevel) -> String {
    fill(text::problem_at(), &[&problem.index.to_string(), &problem.line.to_string(), &cause(problem)])
}

pub fn of_line(doubt: &FileDoubt) -> String {
    let words = match doubt.guess {
        Guess::LevelAbove => text::given_to_level_above(),
        Guess::Row => text::read_as_row(),
        Guess::Rule => text::read_as_rule(),
        Guess::LeftOut => text::outside_strings(),
    };
    count(words, &[doubt.line])
}

/// A problem is either in a board, of which the rules can say the same here, or in the XML around it.
fn cause(problem: &BrokenLevel) -> String {
    let fault = problem.board.as_ref().and_then(|board| board.parse::<Board>().err());
    fault.map_or(text::xml_damaged().into(), |fault| explain(&fault))
}
