//! What was wrong with a level file, in the player's language.

use super::super::{explain, text};
use super::picker;
use crate::browser::element::el;
use crate::language::{count, fill};
use crate::play::Context;
use crate::ui::dialog;
use gezi_levels::MAX_FILE_BYTES;
use gezi_protocol::worker::{BrokenLevel, FileRefusal};
use gezi_rules::sokoban::Board;

const PROBLEMS_SHOWN: usize = 50;

pub fn too_large() -> String {
    count(crate::text::file_too_large(), &[MAX_FILE_BYTES as u64 >> 20])
}

/// Why the worker refused a whole file.
pub fn refusal(reason: &FileRefusal) -> String {
    let reason = match *reason {
        FileRefusal::TooLarge => too_large(),
        FileRefusal::TooManyLines => text::too_many_lines().into(),
        FileRefusal::TooManyLevels { line } => count(text::too_many_levels(), &[line]),
        FileRefusal::TooManyCells { line } => count(text::too_many_cells(), &[line]),
        FileRefusal::TooDeep { line } => count(text::too_deep(), &[line]),
        FileRefusal::NotANumber { line, cell, text: ref found } => {
            fill(text::not_a_number(), &[&line.to_string(), &cell.to_string(), found])
        }
    };
    fill(crate::text::import_failed(), &[&reason])
}

/// Lists the broken levels. `id` is the collection of the others, if there are any.
pub fn report(cx: Context, id: Option<String>, problems: &[BrokenLevel]) {
    let list = el("ol.problems").attr("tabindex", "0");
    for problem in problems.iter().take(PROBLEMS_SHOWN) {
        list.add(&el("li").text(&fill(
            text::problem_at(),
            &[&problem.index.to_string(), &problem.line.to_string(), &cause(problem)],
        )));
    }
    let summary =
        count(if id.is_some() { text::some_problems() } else { text::only_problems() }, &[problems.len() as u64]);
    let content = el("div.stack").child(&el("p").text(&summary)).child(&list);
    if let Some(id) = id {
        content.add(
            &el("button.primary")
                .attr("data-autofocus", "")
                .text(text::show_levels())
                .on_click(move || picker::show(cx, &id)),
        );
    }
    dialog::open(text::add_levels(), &content);
}

/// A problem is either in a board, of which the rules can say the same here, or in the XML around it.
fn cause(problem: &BrokenLevel) -> String {
    let fault = problem.board.as_ref().and_then(|board| board.parse::<Board>().err());
    fault.map_or(text::xml_damaged().into(), |fault| explain(&fault))
}
