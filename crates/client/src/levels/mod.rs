//! The player's own Sokoban levels.

use std::collections::BTreeSet;

/// A document with the lines of both. Each line is named by its first word.
pub(crate) fn merge_document(_name: &str, ours: &str, theirs: &str) -> String {
    let name = |line: &str| line.split(' ').next().map(String::from);
    let known: BTreeSet<_> = ours.split('\n').map(name).collect();
    let mut row = ours.to_owned();
    let added = theirs.split('\n').filter(|line| !line.is_empty() && !known.contains(&name(line)));
    added.for_each(|line| row.extend([line, "\n"]));
    row
}
