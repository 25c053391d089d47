//! Painting with a pointer or the keyboard.

use super::super::scene;
use super::{Editor, Palette};
use crate::games::sokoban::commands::SokobanCommand;
use crate::input::{Again, Key, Phase, Pointer, Source};
use crate::play::Command;
use crate::ui::screen::{self, Screen};
use crate::ui::viewport::Viewport;
use crate::ui::{dialog, toast};
use gezi_rules::{Cell, Direction};
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent};

/// Ctrl or Cmd with Y, as in any drawing program. With Z it reaches every screen as a key.
pub fn take_combination(event: &Event) {
    let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
    let is_combination = (key.ctrl_key() || key.meta_key()) && !key.alt_key() && !key.shift_key();
    if is_combination && key.key().eq_ignore_ascii_case("y") && !dialog::is_open() {
        event.prevent_default();
        screen::with(Editor::redo);
    }
}

impl Editor {
    fn paint_line(&mut self, from: Cell, to: Cell) {
        self.draft.paint_line(self.palette.brush, from, to);
        self.show();
    }

    pub(super) fn end_stroke(&mut self, keep: bool) {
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
        self.draft.fit_in(&mut self.scene, width, height);
        self.viewport.painted(self.scene.layout, true);
        self.palette.paint();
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
        match (key.name.as_str(), Palette::brush_for(&key.name)) {
            (_, Some(brush)) => {
                self.palette.take(brush);
                self.point();
            }
            (" " | "enter", _) => {
                let mut draft = self.draft.clone();
                draft.paint_with(self.palette.brush, self.cursor);
                self.change(draft);
                self.point();
            }
            (name, _) if Command::from(SokobanCommand::Undo).keys().contains(&name) => self.undo(),
            (name, _) if Command::from(SokobanCommand::Redo).keys().contains(&name) => self.redo(),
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
