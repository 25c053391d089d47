//! The level editor. Its draft is saved with every stroke.

mod check;
mod draft;
mod menu;

pub use draft::Draft;

use super::scene::{self, Scene};
use super::{explain, text};
use crate::app::{self, Opened, Screen};
use crate::browser::element::{El, el};
use crate::input::{Again, Key, Phase, Pointer, Source};
use crate::storage::{self, Batch, DOCUMENT_PREFIX, Write};
use crate::ui::viewport::Viewport;
use crate::ui::{icons, toast, widgets};
use crate::{route, text as shared};
use check::Check;
use draft::Brush;
use gezi_rules::json::{Json, quote};
use gezi_rules::sokoban::Deadlocks;
use gezi_rules::{Cell, Direction};

const UNDO_DEPTH: usize = 200;
const BRUSHES: [(Brush, &str, crate::language::Text); 5] = [
    (Brush::Wall, "#", shared::wall),
    (Brush::Floor, " ", text::floor),
    (Brush::Crate, "$", text::a_crate),
    (Brush::Goal, ".", text::goal),
    (Brush::Keeper, "@", text::keeper),
];

pub struct Editor {
    draft: Draft,
    undone: Vec<Draft>,
    earlier: Vec<Draft>,
    brush: Brush,
    cursor: Cell,
    /// While a pointer paints: the draft before, and the cell that it was last in.
    stroke: Option<(Draft, Cell)>,
    scene: Scene,
    viewport: Viewport,
    verdict: El,
    check: Check,
    palette: Vec<(El, Scene)>,
    /// Undo, redo and try.
    buttons: [El; 3],
}

/// Replaces the draft with a level, which undo takes back, and opens the editor.
pub async fn edit(rows: String) {
    store(&Draft::from_rows(&rows, 0), stored("draft").await.as_ref());
    app::go(&route::to(&["sokoban", "editor"]));
}

pub async fn open() -> Opened {
    let (draft, earlier) = (stored("draft").await.unwrap_or_else(Draft::room), stored("before").await);
    let (scene, verdict) = (Scene::new(), el("span").attr("id", "hint").attr("role", "status"));
    let ((brushes, palette), check) = (palette(), Check::new());
    let button = |symbol, label, work: fn(&mut Editor)| {
        widgets::icon_only("button", symbol, label).on_click(move || _ = app::with(work))
    };
    let buttons = [
        button(icons::UNDO, shared::undo(), Editor::undo),
        button(icons::REDO, shared::redo(), Editor::redo),
        widgets::labelled("button.primary", icons::PLAY, text::try_level()).on_click(menu::try_level),
    ];
    let viewport = Viewport::new(&scene.canvas.element, text::editor_board());
    let more = widgets::icon_only("button", icons::MENU, shared::menu()).on_click(menu::open);
    let header = widgets::header(&widgets::heading(text::editor())).child(&more);
    header.find("a").iter().for_each(|back| {
        _ = back
            .clone()
            .attr("href", &route::to(&["sokoban"]))
            .attr("aria-label", text::name())
            .attr("title", text::name())
    });
    let transport = el("div.transport")
        .child(&buttons[0])
        .child(&buttons[1])
        .child(&button(icons::RESTART, text::rotate(), |editor| editor.change(editor.draft.rotated())))
        .child(&button(icons::MIRROR, text::mirror(), |editor| editor.change(editor.draft.mirrored())));
    let element = el("main.play.editor.swipes")
        .attr("data-game", "sokoban")
        .child(&header)
        .child(&brushes)
        .child(&viewport.element)
        .child(&el("div.hint").child(&el("p").child(&verdict).child(&check.progress)).child(&check.button))
        .child(&el("div.controls").child(&transport).child(&buttons[2]));
    let (undone, earlier) = (Vec::new(), earlier.into_iter().collect());
    let mut editor = Editor {
        draft,
        undone,
        earlier,
        brush: Brush::Wall,
        cursor: Cell(0),
        stroke: None,
        scene,
        viewport,
        verdict,
        check,
        palette,
        buttons,
    };
    editor.take_brush(Brush::Wall);
    editor.judge();
    Opened { element, title: text::editor().into(), screen: Box::new(editor) }
}

fn palette() -> (El, Vec<(El, Scene)>) {
    let row = el("div.palette").attr("role", "group").attr("aria-label", text::brushes());
    let brush = |(brush, _, name): (Brush, &str, crate::language::Text)| {
        let picture = Scene::new();
        let button = el("button.chip").child(&picture.canvas.element).child(&el("span").text(name()));
        row.add(&button.clone().on_click(move || _ = app::with(|editor: &mut Editor| editor.take_brush(brush))));
        (button, picture)
    };
    let palette = BRUSHES.into_iter().map(brush).collect();
    (row, palette)
}

fn key() -> String {
    [DOCUMENT_PREFIX, "draft"].concat()
}

async fn stored(name: &str) -> Option<Draft> {
    let document = storage::read_one(&key()).await?;
    let line = document.split('\n').find_map(|line| line.strip_prefix(name))?;
    Some(Draft::from_rows(&Json::parse(line).ok()?.as_string()?, 0))
}

fn store(draft: &Draft, before: Option<&Draft>) {
    let line = |name, draft: Option<&Draft>| Write::line(&key(), name, draft.map(|draft| quote(&draft.to_rows())));
    storage::commit(Batch { guards: Vec::new(), writes: vec![line("draft", Some(draft)), line("before", before)] });
}

impl Editor {
    fn take_brush(&mut self, brush: Brush) {
        self.brush = brush;
        self.palette
            .iter()
            .zip(BRUSHES)
            .for_each(|((button, _), (own, ..))| button.set_bool("aria-pressed", own == brush));
    }

    /// Makes a change that undo takes back.
    fn change(&mut self, draft: Draft) {
        if draft == self.draft {
            return;
        }
        if self.earlier.len() == UNDO_DEPTH {
            self.earlier.remove(0);
        }
        self.earlier.push(self.draft.clone());
        self.undone.clear();
        self.settle(draft);
    }

    fn undo(&mut self) {
        if let Some(draft) = self.earlier.pop() {
            self.undone.push(self.draft.clone());
            self.settle(draft);
        }
    }

    fn redo(&mut self) {
        if let Some(draft) = self.undone.pop() {
            self.earlier.push(self.draft.clone());
            self.settle(draft);
        }
    }

    fn settle(&mut self, draft: Draft) {
        self.draft = draft;
        store(&self.draft, self.earlier.last());
        self.judge();
        self.show();
    }

    fn show(&mut self) {
        if self.scene.layout.grid == self.draft.grid() {
            self.draft.show_in(&mut self.scene);
            self.draft.paint(&mut self.scene);
        } else {
            self.cursor = Cell(0);
            self.fit();
            self.viewport.point_at(self.scene.layout, None);
        }
    }

    fn judge(&mut self) {
        let checked = self.draft.check();
        self.check.set(None);
        self.check.button.flag("hidden", checked.is_err());
        self.verdict.set_text(&match &checked {
            Err(error) => explain(error),
            Ok(board) => match Deadlocks::new(board).stuck_box(board) {
                Some(cell) => [
                    text::unsolvable(),
                    " ",
                    &crate::games::Layout::upright(board.grid()).located(text::stuck_crate(), cell),
                ]
                .concat(),
                None => text::valid_level().into(),
            },
        });
        let enabled = [!self.earlier.is_empty(), !self.undone.is_empty(), checked.is_ok()];
        self.buttons.iter().zip(enabled).for_each(|(button, enabled)| button.set_bool("aria-disabled", !enabled));
    }

    /// Paints every cell on the way, since a quick pointer skips some.
    fn paint_line(&mut self, from: Cell, to: Cell) {
        let grid = self.draft.grid();
        let (from, to) = (grid.locate(from), grid.locate(to));
        let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).max(1);
        let between = |a: usize, b: usize, step: usize| (a * (steps - step) + b * step + steps / 2) / steps;
        let cells = (0..=steps).filter_map(|step| grid.cell(between(from.0, to.0, step), between(from.1, to.1, step)));
        cells.for_each(|cell| self.draft.paint_with(self.brush, cell));
        self.show();
    }

    fn end_stroke(&mut self, keep: bool) {
        let Some((before, _)) = self.stroke.take() else { return };
        let after = std::mem::replace(&mut self.draft, before);
        if keep { self.change(after) } else { self.show() }
    }

    fn point(&mut self) {
        self.viewport.point_at(self.scene.layout, Some(self.cursor));
        let content = scene::describe(self.draft.square(self.cursor), self.draft.has_keeper(self.cursor));
        toast::announce(&self.scene.layout.located(content, self.cursor));
    }
}

impl Screen for Editor {
    fn fit(&mut self) {
        let (width, height) = self.viewport.room();
        self.draft.show_in(&mut self.scene);
        self.scene.fit(width, height);
        self.draft.paint(&mut self.scene);
        self.viewport.painted(self.scene.layout, true);
        for ((_, picture), (_, symbol, _)) in self.palette.iter_mut().zip(BRUSHES) {
            let sample = Draft::from_rows(symbol, 1);
            sample.show_in(picture);
            picture.fit(28.0, 28.0);
            sample.paint(picture);
        }
    }

    fn viewport(&mut self) -> Option<&mut Viewport> {
        Some(&mut self.viewport)
    }

    fn direction(&mut self, direction: Direction, _source: Source) -> Again {
        self.cursor = self.draft.grid().step(self.cursor, direction).unwrap_or(self.cursor);
        self.point();
        Again::WhileHeld
    }

    fn key(&mut self, key: &Key) -> bool {
        let numbered = key.name.parse::<usize>().ok().and_then(|number| BRUSHES.get(number.wrapping_sub(1)));
        match (key.name.as_str(), numbered) {
            (_, Some(&(brush, ..))) => {
                self.take_brush(brush);
                self.point();
            }
            (" " | "enter", _) => {
                let mut draft = self.draft.clone();
                draft.paint_with(self.brush, self.cursor);
                self.change(draft);
                self.point();
            }
            ("z" | "u" | "backspace", _) => self.undo(),
            ("y", _) => self.redo(),
            (name, _) => return self.viewport.key(name),
        }
        true
    }

    fn pointer(&mut self, pointer: &Pointer) -> bool {
        if self.viewport.pointer(pointer, false) {
            // The first finger of a pinch was not painting.
            self.end_stroke(false);
            return true;
        }
        let cell = self.viewport.cell_at(self.scene.layout, pointer.at).filter(|_| !pointer.on_button);
        match (pointer.phase, cell, self.stroke.as_mut()) {
            (Phase::Down, Some(cell), _) => {
                self.stroke = Some((self.draft.clone(), cell));
                self.paint_line(cell, cell);
            }
            (Phase::Move, Some(cell), Some((_, last))) if *last != cell => {
                let from = std::mem::replace(last, cell);
                self.paint_line(from, cell);
            }
            (Phase::Up | Phase::Cancel, ..) => self.end_stroke(true),
            _ => {}
        }
        true
    }

    fn is_between_games(&self) -> bool {
        false
    }
}
