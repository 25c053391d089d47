//! A level's picture for the picker.

use crate::browser::element::{El, el};
use gezi_rules::sokoban::{Board, Square};
use std::fmt::Write;

/// In layers that the style sheet colours and sizes. Floors and walls are runs; pieces are dots.
pub fn thumbnail(rows: &str) -> El {
    let picture = el("span.thumbnail").attr("aria-hidden", "true");
    let Ok(board) = rows.parse::<Board>() else { return picture };
    let grid = board.grid();
    let layer = |name: &str, joined: bool, has: fn(Square) -> bool| {
        let mut path = format!("<path class='{name}' d='");
        for row in 0..grid.rows() {
            let has = |col| grid.cell(row, col).is_some_and(|cell| has(board.square(cell)));
            for col in (0..grid.cols()).filter(|&col| has(col) && !(joined && has(col.wrapping_sub(1)))) {
                let length = if joined { (col + 1..).take_while(|&col| has(col)).count() } else { 0 };
                let _ = write!(path, "M{col} {row}h{length}.01");
            }
        }
        path + "'/>"
    };
    let (row, col) = grid.locate(board.player());
    let layers = [
        layer("floor", true, |square| square.inside),
        layer("wall", true, |square| square.wall),
        layer("goal", false, |square| square.goal && !square.has_box),
        layer("crate", false, |square| square.has_box && !square.goal),
        layer("home", false, |square| square.has_box && square.goal),
        format!("<path class='keeper' d='M{col} {row}h.01'/>"),
    ];
    picture.markup(&format!("<svg viewBox='-.5 -.5 {} {}'>{}</svg>", grid.cols(), grid.rows(), layers.concat()))
}

/// An entry for a `.pictured` list.
pub fn pictured(tag: &str, picture: &El, name: &str, note: &str) -> El {
    let words = el("span.two-lines").child(&el("span").text(name)).child(&el("span.note").text(note));
    el(&[tag, ".entry"].concat()).child(picture).child(&words)
}
