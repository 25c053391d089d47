//! The board as a table that only screen readers see.

use super::Table;
use crate::browser::element::{El, el};
use crate::text;
use gezi_rules::Cell;

/// A larger board is read with the cursor alone: its table would slow every move.
const MAX_CELLS: usize = 1024;

pub struct Reader {
    pub element: El,
    cells: Vec<(El, String)>,
}

impl Reader {
    pub fn new(table: &Table) -> Self {
        let mut reader = Reader { element: el("div.unseen"), cells: Vec::new() };
        let grid = table.stage.board.grid(table.session());
        if grid.area() > MAX_CELLS || !table.place.game.waits_for_player() {
            return reader;
        }
        let rows = el("table").child(&el("caption").text(text::reading_help()));
        for _ in 0..grid.rows() {
            let row = el("tr");
            for _ in 0..grid.cols() {
                let cell = el("td");
                row.add(&cell);
                reader.cells.push((cell, String::new()));
            }
            rows.add(&row);
        }
        reader.element.add(&rows);
        reader
    }

    pub fn update(&mut self, table: &Table) {
        for (index, (element, shown)) in self.cells.iter_mut().enumerate() {
            let content = table.stage.board.describe(table.session(), Cell(index as u16));
            if content != *shown {
                element.set_text(&content);
                *shown = content;
            }
        }
    }
}
