//! What was wrong with a level file, in the player's language.

use super::super::{explain, text};
use super::picker;
use crate::browser::element::el;
use crate::language::{count, fill};
use crate::play::Context;
use crate::ui::dialog;
use gezi_json::Json;
use gezi_levels::MAX_FILE_BYTES;
use gezi_rules::sokoban::Board;

const PROBLEMS_SHOWN: usize = 50;

pub fn too_large() -> String {
    count(crate::text::file_too_large(), &[MAX_FILE_BYTES as u64 >> 20])
}

/// Why the worker refused a whole file, if it did.
pub fn refusal(answer: Json) -> Option<String> {
    let error = answer.get_string("error")?;
    let number = |name| answer.get_u64(name).unwrap_or(0).to_string();
    let at_line =
        |words| fill(words, &[&number("line"), &number("cell"), &answer.get_string("text").unwrap_or_default()]);
    let reason = match answer.get_string("kind").unwrap_or_default().as_str() {
        "bytes" => too_large(),
        "lines" => text::too_many_lines().into(),
        "levels" => at_line(text::too_many_levels()),
        "cells" => at_line(text::too_many_cells()),
        "depth" => at_line(text::too_deep()),
        "number" => at_line(text::not_a_number()),
        _ => error,
    };
    Some(fill(crate::text::import_failed(), &[&reason]))
}

/// Lists the broken levels. `id` is the collection of the others, if there are any.
pub fn report(cx: Context, id: Option<String>, problems: &[Json]) {
    let list = el("ol.problems").attr("tabindex", "0");
    for problem in problems.iter().take(PROBLEMS_SHOWN) {
        let number = |name| problem.get_u64(name).unwrap_or(0).to_string();
        list.add(&el("li").text(&fill(text::problem_at(), &[&number("index"), &number("line"), &cause(*problem)])));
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
fn cause(problem: Json) -> String {
    let fault = problem.get_string("board").and_then(|board| board.parse::<Board>().err());
    fault.map_or(text::xml_damaged().into(), |fault| explain(&fault))
}
