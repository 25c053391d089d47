//! The board as a table that only screen readers see.

use super::PlayArea;
use crate::browser::element::{El, el};
use crate::text;
use crate::ui::layout::Layout;
use gezi_rules::Cell;

/// A larger board is read with the cursor alone: its table would slow every move.
const MAX_CELLS: usize = 1024;

pub struct Reader {
    pub element: El,
    layout: Option<Layout>,
    cells: Vec<(Cell, El, String)>,
}

impl Reader {
    pub fn new() -> Self {
        Reader { element: el("div.unseen"), layout: None, cells: Vec::new() }
    }

    pub fn update(&mut self, area: &PlayArea) {
        let layout = area.layout();
        if self.layout.replace(layout) != Some(layout) && layout.grid.area() <= MAX_CELLS && area.ui.waits_for_player {
            self.lay_out(layout);
        }
        for (cell, element, shown) in &mut self.cells {
            let content = area.stage.board.describe(area.session(), *cell);
            if content != *shown {
                element.set_text(&content);
                *shown = content;
            }
        }
    }

    fn lay_out(&mut self, layout: Layout) {
        let (rows, (across, down)) = (el("table").child(&el("caption").text(text::reading_help())), layout.size());
        self.cells.clear();
        for y in 0..down {
            let row = el("tr");
            for cell in (0..across).filter_map(|x| layout.cell(x, y)) {
                let element = el("td");
                row.add(&element);
                self.cells.push((cell, element, String::new()));
            }
            rows.add(&row);
        }
        self.element.clear();
        self.element.add(&rows);
    }
}
