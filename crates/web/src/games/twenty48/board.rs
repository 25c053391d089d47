//! The tiles, as elements that the style sheet slides and pops.

use super::{colours, game, text};
use crate::browser::element::{El, el};
use crate::browser::events::Listener;
use crate::browser::root;
use crate::host;
use crate::language::{count, fill};
use crate::play::BoardView;
use crate::ui::appearance;
use crate::ui::layout::Layout;
use gezi_rules::twenty48::{Board, Tile};
use gezi_rules::{Action, Cell, Grid, Session};

/// The style sheet has a colour for each tile up to 2 to this power. Later ones get a hue.
const LAST_STYLED: u32 = 13;
/// The gap between tiles, as a share of the step from one to the next.
const GAP: f64 = 0.095;
/// A host's gap shrinks to this share, so that a small screen still has tiles to read.
const MAX_GAP: f64 = 0.25;
const MAX_STEP_PX: f64 = 190.0;

pub struct Tiles {
    element: El,
    /// The position that `tiles` show, a cell each.
    shown: Option<Board>,
    tiles: Vec<Option<El>>,
    /// Tiles that are sliding into a merge.
    leaving: Vec<El>,
    /// Kept here, since a board may be made that never joins the page.
    _on_animation_end: Listener,
}

impl Tiles {
    pub fn new() -> Self {
        let element = el("div.tiles");
        let _on_animation_end = Listener::new(&element, "animationend", |event| {
            if let Some(tile) = El::target_of(event).and_then(|target| target.within("[data-leaving]")) {
                tile.remove();
            }
        });
        Tiles { element, shown: None, tiles: Vec::new(), leaving: Vec::new(), _on_animation_end }
    }

    /// Drops all that it shows, so that the next board may have another size.
    pub fn forget(&mut self) {
        self.element.clear();
        self.shown = None;
    }

    /// Shows a board, as the outcome of an action if it is one. Gives words for a screen reader.
    pub fn show_board(&mut self, board: &Board, action: Option<Action>) -> String {
        let grid = board.grid();
        self.drop_leaving();
        let before = self.shown.replace(board.clone());
        let (kept, merges) = match (before, action) {
            (Some(before), Some(action @ Action::Go(direction))) => {
                let merges = self.slide(&before, action);
                (before.slid(direction).map(|(slid, _)| slid), merges)
            }
            (None, _) => {
                self.lay_out(grid);
                (None, Vec::new())
            }
            (before, _) => (before, Vec::new()),
        };
        let mut words = Vec::new();
        for cell in grid.cells() {
            let (was, is) = (kept.as_ref().and_then(|kept| kept.tile(cell)), board.tile(cell));
            if was != is {
                self.leaving.extend(self.tiles[cell.index()].take().map(|tile| tile.attr("data-leaving", "now")));
            }
            let Some(tile) = is.filter(|_| self.tiles[cell.index()].is_none()) else {
                words.extend(
                    was.filter(|_| action == Some(Action::Hammer(cell)))
                        .map(|was| count(text::removed(), &[was.value()])),
                );
                continue;
            };
            if merges.contains(&cell) {
                self.add(grid, cell, tile, "merge");
                words.insert(0, count(text::merged(), &[tile.value()]));
            } else if let Some(Action::Go(_)) = action {
                self.add(grid, cell, tile, "spawn");
                words.push(fill(text::spawned(), &[&Layout::upright(grid).located(&tile.value().to_string(), cell)]));
            } else {
                self.add(grid, cell, tile, if kept.is_some() { "jump" } else { "" });
            }
        }
        if appearance::motion() == 0.0 || action.is_none() {
            self.drop_leaving();
        }
        if action == Some(Action::Undo) { crate::text::undone().into() } else { words.join(" ") }
    }

    /// Shows a grid without tiles. The next board may have any size.
    pub fn show_empty(&mut self, grid: Grid) {
        self.forget();
        self.lay_out(grid);
    }

    fn lay_out(&mut self, grid: Grid) {
        self.element.clear();
        self.tiles = vec![None; grid.area()];
        let hollows = el("div.hollows");
        hollows.style_number("--across", grid.cols() as f64);
        grid.cells().for_each(|_| hollows.add(&el("i")));
        self.element.add(&hollows);
    }

    /// Moves the elements as a slide moves their tiles, and says which cells hold a merge.
    fn slide(&mut self, before: &Board, action: Action) -> Vec<Cell> {
        let Action::Go(direction) = action else { return Vec::new() };
        let mut from = std::mem::replace(&mut self.tiles, vec![None; before.grid().area()]);
        let mut merges = Vec::new();
        for travel in before.travels(direction) {
            let Some(tile) = from[travel.from.index()].take() else { continue };
            if travel.from != travel.to {
                put(&tile, before.grid(), travel.to);
            }
            match self.tiles[travel.to.index()].take() {
                Some(twin) => {
                    merges.push(travel.to);
                    self.leaving.extend([twin, tile].map(|tile| tile.attr("data-leaving", "")));
                }
                None => self.tiles[travel.to.index()] = Some(tile),
            }
        }
        self.leaving.extend(from.into_iter().flatten());
        merges
    }

    fn add(&mut self, grid: Grid, cell: Cell, tile: Tile, entrance: &str) {
        let number = tile.value().to_string();
        let face = el("b").text(&number);
        let element = el("div.tile").attr("data-value", &number).attr("data-entrance", entrance).child(&face);
        // Very long numbers take two lines.
        face.style_number("--digits", if number.len() > 7 { number.len().div_ceil(2) } else { number.len() } as f64);
        give_hue(&face, tile.exponent().into());
        colours::paint_tile(&face, &number);
        put(&element, grid, cell);
        self.element.add(&element);
        self.tiles[cell.index()] = Some(element);
    }

    fn drop_leaving(&mut self) {
        self.leaving.drain(..).for_each(|tile| tile.remove());
    }
}

impl BoardView for Tiles {
    fn element(&self) -> &El {
        &self.element
    }

    fn layout(&self, session: &Session) -> Layout {
        Layout::upright(game(session).board().grid())
    }

    fn fit(&mut self, session: &Session, width: f64, height: f64) {
        let grid = game(session).board().grid();
        let (cols, rows) = (grid.cols() as f64, grid.rows() as f64);
        let limit = |name| host::get(&["2048", name]).and_then(|limit| limit.as_u64()).map(|limit| limit as f64);
        let width =
            limit("width").map_or(width, |percent| width.min(f64::from(root().client_width()) * percent / 100.0));
        let step_with = |gap: f64| ((width - gap) / cols).min((height - gap) / rows).min(MAX_STEP_PX);
        let usual_step = (width / (cols + GAP)).min(height / (rows + GAP)).min(MAX_STEP_PX);
        let gap = limit("gap").map_or(usual_step * GAP, |gap| gap.min(usual_step * MAX_GAP));
        let step = step_with(gap);
        colours::paint(&self.element, "--tray", colours::BACKGROUND);
        colours::paint(&self.element, "--hollow", colours::EMPTY_CELL);
        for face in self.tiles.iter().flatten().filter_map(|tile| tile.find("b")) {
            colours::paint_tile(&face, &face.text_content().unwrap_or_default());
        }
        for (name, pixels) in
            [("--step", step), ("--gap", gap), ("width", step * cols + gap), ("height", step * rows + gap)]
        {
            self.element.style_px(name, pixels);
        }
    }

    fn show(&mut self, session: &Session, played: usize) -> String {
        self.show_board(game(session).board(), (played == 1).then(|| session.steps()[session.cursor() - 1].action))
    }

    fn describe(&self, session: &Session, cell: Cell) -> String {
        game(session).board().tile(cell).map_or(crate::text::empty().into(), |tile| tile.value().to_string())
    }
}

fn put(element: &El, grid: Grid, cell: Cell) {
    let (row, col) = grid.locate(cell);
    element.style("transform", &format!("translate({col}00%,{row}00%)"));
}

pub fn give_hue(face: &El, exponent: u32) {
    if exponent > LAST_STYLED {
        face.style("--hue", &(exponent * 47).to_string());
    }
}
