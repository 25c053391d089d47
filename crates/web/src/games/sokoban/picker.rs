//! The dialog in which a player picks a level.

use super::{catalogue, text};
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::count;
use crate::storage::outcome::Results;
use crate::ui::{dialog, icons};
use gezi_rules::Session;
use gezi_rules::sokoban::{Board, KIND};

pub fn open(session: &Session) {
    let current = catalogue::position(session);
    spawn(async move {
        let results = Results::load(KIND.id()).await;
        let is_solved =
            |key: String| results.iter().any(|past| past.setup_key == key && past.outcomes.iter().any(|game| game.won));
        let (levels, grid) = (catalogue::campaign(), el("div.levels"));
        let (total, mut solved) = (levels.len() as u64, 0);
        for (index, level) in levels.into_iter().enumerate() {
            let card = el("button.level")
                .child(&thumbnail(level.board))
                .child(&el("span").text(&catalogue::numbered(index, level.title)));
            if is_solved(level.setup_key()) {
                card.add(
                    &el("span.solved")
                        .attr("role", "img")
                        .attr("aria-label", text::solved_mark())
                        .child(&icons::icon(icons::CHECK)),
                );
                solved += 1;
            }
            if current == Some(index) {
                card.set_bool("aria-current", true);
                card.flag("data-autofocus", true);
            }
            grid.add(&card.on_click(move || level.play()));
        }
        dialog::open(
            text::levels(),
            &el("div").child(&el("p.note").text(&count(text::solved_count(), &[solved, total]))).child(&grid),
        );
    });
}

fn thumbnail(rows: &str) -> El {
    let picture = el("span.thumbnail").attr("aria-hidden", "true");
    let Ok(board) = rows.parse::<Board>() else { return picture };
    let grid = board.grid();
    // A dot for each cell, in layers that the style sheet colours and sizes.
    let mut layers =
        ["floor", "wall", "goal", "crate", "home", "keeper"].map(|name| format!("<path class='{name}' d='"));
    for cell in grid.cells() {
        let (square, (row, col)) = (board.square(cell), grid.locate(cell));
        let present = [
            square.inside,
            square.wall,
            square.goal,
            square.has_box,
            square.has_box && square.goal,
            cell == board.player(),
        ];
        for (layer, _) in layers.iter_mut().zip(present).filter(|&(_, present)| present) {
            *layer += &format!("M{col} {row}h.01");
        }
    }
    picture.markup(&format!("<svg viewBox='-.5 -.5 {} {}'>{}'/></svg>", grid.cols(), grid.rows(), layers.join("'/>")))
}
