//! The elements of the analysis board.

use super::super::board::Tiles;
use super::super::coach::advice;
use super::super::way_back::WayBack;
use super::super::{UI, game};
use super::position::Position;
use super::screen::control;
use super::{dialogs, text};
use crate::browser::element::{El, el};
use crate::language::{count, fill};
use crate::play::coaching::Overlay;
use crate::play::percent::percent;
use crate::play::{BoardView, Context, built_in};
use crate::text as shell;
use crate::ui::layout::Layout;
use crate::ui::viewport::Viewport;
use crate::ui::{icons, widgets};
use gezi_protocol::worker::Advice;
use gezi_rules::twenty48::KIND;
use gezi_rules::{Action, Cell, Direction, Grid};
use wasm_bindgen::JsCast;
use web_sys::MouseEvent;

pub struct View {
    pub element: El,
    viewport: Viewport,
    tiles: Tiles,
    grid: Grid,
    arrow: Overlay,
    /// In the order of [`Direction::ALL`].
    moves: [El; 4],
    words: El,
    tools: El,
    /// The board for screen readers.
    table: El,
}

impl View {
    pub fn new(cx: Context) -> View {
        let tiles = Tiles::new();
        let viewport = Viewport::new(tiles.element(), &fill(shell::board_of(), &[UI.name()]));
        let arrow = Overlay(el("div.overlay").attr("aria-hidden", "true"));
        let _ = tiles.element().after_with_node_1(&arrow.0);
        let outlooks = el("div.analysis-moves").attr("role", "group").attr("aria-label", text::outlooks());
        let moves = advice::add_moves(&outlooks, |direction| control(move |it| it.slide(direction)));
        let opener = |icon, label, open: fn(&Position)| {
            let button = widgets::icon_only("button", icon, label).attr("aria-haspopup", "dialog");
            button.on_click(move || control(move |analysis| open(analysis.position())))
        };
        let bar = WayBack::take(cx)
            .header(&widgets::titles(UI.name(), text::title()))
            .child(&opener(icons::KEYS, text::as_text(), dialogs::ask_for_text))
            .child(&opener(icons::SHARE, shell::share(), dialogs::share));
        let (words, tools, table) = (el("p").attr("id", "hint"), el("div.controls"), el("table"));
        let board = viewport.element.clone();
        let element = el("main.play.replay.analysis.swipes")
            .attr("data-game", KIND.id())
            .child(&bar)
            .child(&outlooks)
            .child(&viewport.element)
            .child(&el("div.hint").child(&words))
            .child(&tools)
            .child(&el("div.unseen").child(&table))
            // After a press by pointer, Space and Enter should go to the board, not to that button.
            .on("click", move |event| {
                if event.unchecked_ref::<MouseEvent>().detail() > 0 {
                    focus_board(&board);
                }
            });
        View { element, viewport, tiles, grid: Grid::new(2, 2), arrow, moves, words, tools, table }
    }

    pub fn fit(&mut self) {
        let size = [self.grid.rows() as u64, self.grid.cols() as u64].map(|side| side.to_string());
        let blank = built_in(&KIND, &[r#"{"rows":"#, &size[0], r#","cols":"#, &size[1], "}"].concat(), 0);
        let (width, height) = self.viewport.room();
        self.tiles.fit(&blank, width, height);
        self.viewport.painted(Layout::upright(self.grid), false);
    }

    /// Gives words for a screen reader on a slide.
    pub fn show_board(&mut self, position: &Position, slide: Option<Direction>) -> String {
        let is_resized = std::mem::replace(&mut self.grid, position.grid) != position.grid;
        if is_resized || position.is_empty() {
            self.tiles.show_empty(position.grid);
        }
        let words = position.session().map(|it| self.tiles.show_board(game(&it).board(), slide.map(Action::Go)));
        if is_resized && self.element.is_connected() {
            self.fit();
        }
        self.table.clear();
        self.table.add(&el("caption").text(shell::reading_help()));
        for values in position.values.chunks(position.grid.cols()) {
            let cell = |&value: &u64| el("td").text(&count(if value == 0 { shell::empty() } else { "{0}" }, &[value]));
            self.table.add(&values.iter().fold(el("tr"), |row, value| row.child(&cell(value))));
        }
        words.unwrap_or_default()
    }

    pub fn show_outlooks(&self, legal: [bool; 4], advice: Option<&Advice>, is_thinking: bool) {
        self.arrow.0.clear();
        advice.iter().for_each(|advice| advice::add_arrow(&self.arrow, advice.best, "best"));
        for (direction, button) in Direction::ALL.into_iter().zip(&self.moves) {
            let outlook = advice.and_then(|advice| advice.outlook[direction as usize]).map(percent);
            let (seen, said) = match &outlook {
                _ if !legal[direction as usize] => (advice::IMPOSSIBLE, text::not_possible()),
                Some(outlook) => (outlook.as_str(), outlook.as_str()),
                None if is_thinking => ("…", text::thinking()),
                None => ("?", "?"),
            };
            button.find("b").iter().for_each(|figure| figure.set_text(seen));
            button.set("aria-label", &[shell::direction(direction), ": ", said].concat());
            button.set_bool("aria-disabled", !legal[direction as usize]);
            button.flag("data-best", advice.is_some_and(|advice| advice.best == direction));
        }
    }

    pub fn say(&self, words: &str, keys: &str) {
        self.words.set_text(words);
        self.words.add(&el("span.progress").text(&[" ", keys].concat()));
    }

    /// The focus stays with the button of the same name, or else goes to the board.
    pub fn show_tools(&self, rows: &[El]) {
        let focused = self.tools.find(":focus").and_then(|button| button.get_attribute("data-name"));
        self.tools.clear();
        rows.iter().for_each(|row| self.tools.add(row));
        match focused.map(|name| self.tools.find(&["[data-name='", &name, "']"].concat())) {
            Some(Some(button)) => button.take_focus(),
            Some(None) => focus_board(&self.viewport.element),
            None => {}
        }
    }

    pub fn point_at(&mut self, cursor: Option<Cell>) {
        self.viewport.point_at(Layout::upright(self.grid), cursor);
    }

    pub fn cell_at(&self, at: (f64, f64)) -> Option<Cell> {
        self.viewport.cell_at(Layout::upright(self.grid), at)
    }
}

fn focus_board(stage: &El) {
    stage.find(".board").iter().for_each(El::take_focus);
}
