//! XSB and SOK, which are one format with different habits. Reading takes three passes: what each
//! line could be, which lines make boards and move lists, and whose the words between them are.

mod blocks;
mod lines;
mod words;
mod write;

pub(super) use write::write;

use super::assembly::Budget;
use super::{FileError, Reading};

pub(super) fn read(text: &str) -> Result<Reading, FileError> {
    let (mut reading, mut budget) = (Reading::default(), Budget::new());
    let lines = lines::classify(text, &mut budget)?;
    let blocks = blocks::find(&lines, &mut reading, &mut budget)?;
    words::assign(&lines, &blocks, &mut reading);
    Ok(reading)
}
