//! XSB and SOK, which are one format with different habits. Reading takes four passes: what each line could be,
//! which only part the levels, which make boards and move lists, and whose the words between them are.

mod blocks;
mod keys;
mod layout;
mod lines;
mod rules;
mod words;
mod write;

pub(super) use write::write;

use super::assembly::Budget;
use super::{FileError, Reading};
use std::ops::RangeInclusive;

/// Reads a text that stands on these lines of its file. It also gives the line on which each valid level starts.
pub(super) fn read(
    text: &str,
    place: RangeInclusive<usize>,
    budget: &mut Budget,
) -> Result<(Reading, Vec<usize>), FileError> {
    let mut reading = Reading::default();
    let mut lines = lines::classify(text, place, budget)?;
    rules::mark(&mut lines, &mut reading.doubts, budget)?;
    let leading = blocks::take_leading_moves(&mut lines, budget)?;
    let blocks = blocks::find(&lines, &mut reading, budget)?;
    words::assign(&lines, &blocks, &mut reading);
    let boards = || blocks.iter().filter(|block| block.is_board);
    let starts: Vec<_> = boards().map(|block| lines[block.lines.start].number).collect();
    for list in leading {
        if let Some(Ok(level)) = reading.entries.get_mut(starts.partition_point(|&start| start < list.line)) {
            let solution = list.into_solution(level, budget)?;
            level.solutions.push(solution);
        }
    }
    let valid = starts.into_iter().zip(&reading.entries).filter(|pair| pair.1.is_ok()).map(|pair| pair.0).collect();
    Ok((reading, valid))
}
