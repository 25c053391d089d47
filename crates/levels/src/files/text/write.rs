//! Writes XSB and SOK. Whatever could be read as something else goes under a key, so a file reads back the same.

use super::super::{Collection, Level, Solution};
use super::lines::needs_escape;
use super::rules::could_pass_for_rule;
use crate::move_label::{self, announces_moves};

const MOVES_A_LINE: usize = 70;

/// SOK has `title_lines`.
pub(in super::super) fn write(collection: &Collection, title_lines: bool) -> String {
    let mut file = String::new();
    add_key(&mut file, if title_lines { "Collection" } else { "Title" }, &collection.about.title);
    add_key(&mut file, "Author", &collection.about.author);
    add_notes(&mut file, &collection.about.notes);
    for level in &collection.levels {
        let as_line = title_lines && is_safe_title(&level.about.title);
        if !file.is_empty() {
            file.push('\n');
        }
        if as_line {
            file.extend([&level.about.title, "\n\n"]);
        }
        let rows: Vec<_> = level.board.split('\n').collect();
        for (index, &row) in rows.iter().enumerate() {
            // Floor keeps an empty row from ending the board, and a decorative one from being read as a rule.
            file.extend([row, if row.is_empty() || could_pass_for_rule(&rows, index) { "-\n" } else { "\n" }]);
        }
        add_key(&mut file, "Title", if as_line { "" } else { &level.about.title });
        add_key(&mut file, "Author", &level.about.author);
        add_notes(&mut file, &level.about.notes);
        level.solutions.iter().for_each(|solution| add_solution(&mut file, level, solution));
    }
    file
}

fn add_solution(file: &mut String, level: &Level, solution: &Solution) {
    // Only a title that announces them keeps a few wrong moves from being read as a note.
    let as_line = is_safe_title(&solution.title)
        && (announces_moves(&solution.title) || solution.moves.len() > MOVES_A_LINE || level.can_resume(solution));
    file.extend(["\n", if as_line { &solution.title } else { "Solution:" }, "\n"]);
    solution.marked_lines(MOVES_A_LINE).iter().for_each(|line| file.extend([line, "\n"]));
    add_key(file, "Solution title", if as_line { "" } else { &solution.title });
    add_notes(file, &solution.notes);
}

/// It starts like a word, has no colon, and has a character that is in no board or move list.
fn is_safe_title(title: &str) -> bool {
    let is_wordy = |c: char| c.is_alphabetic() && !"lurdLURDpPbB".contains(c);
    title.starts_with(char::is_alphanumeric)
        && title.contains(is_wordy)
        && !title.contains([':', '：', '[', '<', '`', '"'])
        && !needs_escape(title)
        && move_label::split(title).is_none()
}

fn add_key(file: &mut String, key: &str, value: &str) {
    if !value.is_empty() {
        file.extend([key, ": ", value, "\n"]);
    }
}

fn add_notes(file: &mut String, notes: &str) {
    if !notes.is_empty() {
        file.push_str("Comment:\n");
        notes.split('\n').for_each(|line| file.extend([if needs_escape(line) { "\\" } else { "" }, line, "\n"]));
        file.push_str("Comment-End:\n");
    }
}
