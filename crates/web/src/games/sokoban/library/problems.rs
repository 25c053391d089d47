//! What was wrong with a level file, in the player's language.

use super::super::{explain, text};
use super::picker;
use crate::browser::element::el;
use crate::language::{count, fill};
use crate::play::Context;
use crate::ui::dialog;
use gezi_levels::MAX_FILE_BYTES;
use gezi_protocol::worker::{BrokenLevel, FileDoubt, FileRefusal, Guess};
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

/// Lists the broken levels and the doubtful lines. `id` is the collection of the others, if there are any.
pub fn report(cx: Context, id: Option<String>, problems: &[BrokenLevel], doubts: &[FileDoubt]) {
    let list = el("ol.problems").attr("tabindex", "0");
    for problem in problems.iter().take(PROBLEMS_SHOWN) {
        list.add(&el("li").text(&fill(
            text::problem_at(),
            &[&problem.index.to_string(), &problem.line.to_string(), &cause(problem)],
        )));
    }
    for doubt in doubts.iter().take(PROBLEMS_SHOWN) {
        let words = match doubt.guess {
            Guess::LevelAbove => text::given_to_level_above(),
            Guess::Row => text::read_as_row(),
            Guess::Rule => text::read_as_rule(),
            Guess::LeftOut => text::outside_strings(),
        };
        list.add(&el("li").text(&count(words, &[doubt.line])));
    }
    let summary = match (&id, problems) {
        (None, _) => text::only_problems(),
        (_, []) => text::only_doubts(),
        _ => text::some_problems(),
    };
    let summary = count(summary, &[(problems.len() + doubts.len()) as u64]);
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
