//! The level editor. Its draft is saved with every stroke.

mod check;
mod draft;
mod drafts;
mod history;
mod input;
mod menu;
mod palette;

pub use draft::Draft;
pub use drafts::edit_copy;

use super::scene::Scene;
use super::{explain, text};
use crate::browser::element::{El, el};
use crate::browser::events::Listener;
use crate::browser::window;
use crate::play::{Context, failure, header};
use crate::ui::icons::{self, Icon};
use crate::ui::layout::Layout;
use crate::ui::screen::{self, Opened, Screen};
use crate::ui::viewport::Viewport;
use crate::ui::widgets;
use crate::{route, text as shared};
use check::Check;
use gezi_client::levels::StoredDraft;
use gezi_rules::Cell;
use gezi_rules::sokoban::Deadlocks;
use history::History;
use palette::Palette;

const ROTATE: Icon = "M4 11h10v10H4zM10 5h4a6 6 0 0 1 6 6v3M17 12l3 3 3-3";

struct Editor {
    cx: Context,
    draft: Draft,
    /// The same as storage has it, with its title.
    stored: StoredDraft,
    history: History,
    palette: Palette,
    cursor: Cell,
    /// While a pointer paints: the draft before, and the cell that it was last in.
    stroke: Option<(Draft, Cell)>,
    scene: Scene,
    viewport: Viewport,
    verdict: El,
    check: Check,
    /// Undo, redo and try.
    buttons: [El; 3],
    _combinations: Listener,
}

pub fn address() -> String {
    route::to(&["sokoban", "editor"])
}

fn empty_room() -> StoredDraft {
    StoredDraft::new(&Draft::room().to_rows(), "")
}

pub async fn open(cx: Context) -> Opened {
    let Ok(drafts) = StoredDraft::all(&cx.client).await else { return failure::not_read(cx, None) };
    let stored = drafts.into_iter().next().unwrap_or_else(empty_room);
    let draft = Draft::from_rows(&stored.rows, 0);
    let history = History::new(stored.before.as_deref().map(|rows| Draft::from_rows(rows, 0)));
    let (scene, verdict) = (Scene::new(), el("span").attr("id", "hint").attr("role", "status"));
    let (palette, check) = (Palette::new(), Check::new());
    let button = |symbol, label, work: fn(&mut Editor)| {
        widgets::icon_only("button", symbol, label).on_click(move || _ = screen::with(work))
    };
    let buttons = [
        button(icons::UNDO, shared::undo(), Editor::undo),
        button(icons::REDO, shared::redo(), Editor::redo),
        widgets::labelled("button.primary", icons::PLAY, text::try_level()).on_click(|| menu::try_level(cx)),
    ];
    let viewport = Viewport::new(&scene.canvas.element, text::editor_board());
    let more = widgets::icon_only("button", icons::MENU, shared::menu()).on_click(|| menu::show(cx));
    let header = header::below(&route::to(&["sokoban"]), text::name(), &widgets::heading(text::editor())).child(&more);
    let transport = el("div.transport")
        .child(&buttons[0])
        .child(&buttons[1])
        .child(&button(ROTATE, text::rotate(), |editor| editor.change(editor.draft.rotated())))
        .child(&button(icons::MIRROR, text::mirror(), |editor| editor.change(editor.draft.mirrored())));
    let element = el("main.play.editor.swipes")
        .attr("data-game", "sokoban")
        .child(&header)
        .child(&palette.element)
        .child(&viewport.element)
        .child(&el("div.hint").child(&el("p").child(&verdict).child(&check.progress)).child(&check.button))
        .child(&el("div.controls").child(&transport).child(&buttons[2]));
    let mut editor = Editor {
        cx,
        draft,
        stored,
        history,
        cursor: Cell(0),
        stroke: None,
        scene,
        viewport,
        verdict,
        check,
        palette,
        buttons,
        _combinations: Listener::new(&window(), "keydown", input::take_combination),
    };
    editor.judge();
    Opened { element, title: text::editor().into(), screen: Box::new(editor) }
}

impl Editor {
    /// Makes a change that undo takes back.
    fn change(&mut self, draft: Draft) {
        if draft != self.draft {
            self.history.push(std::mem::replace(&mut self.draft, draft));
            self.settle();
        }
    }

    fn undo(&mut self) {
        self.end_stroke(true);
        if self.history.undo(&mut self.draft) {
            self.settle();
        }
    }

    fn redo(&mut self) {
        self.end_stroke(true);
        if self.history.redo(&mut self.draft) {
            self.settle();
        }
    }

    fn settle(&mut self) {
        (self.stored.rows, self.stored.before) = (self.draft.to_rows(), self.history.before().map(Draft::to_rows));
        self.stored.is_unsaved = true;
        self.stored.store(&self.cx.client);
        self.judge();
        self.show();
    }

    fn show(&mut self) {
        if self.scene.layout.grid == self.draft.grid() {
            self.draft.show_in(&mut self.scene);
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
                Some(cell) => {
                    [text::unsolvable(), " ", &Layout::upright(board.grid()).located(text::stuck_crate(), cell)]
                        .concat()
                }
                None => text::valid_level().into(),
            },
        });
        let enabled = [self.history.before().is_some(), self.history.can_redo(), checked.is_ok()];
        self.buttons.iter().zip(enabled).for_each(|(button, enabled)| button.set_bool("aria-disabled", !enabled));
    }
}
