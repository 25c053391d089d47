//! Keys, swipes and taps on the analysis board.

use super::screen::{Analysis, Mode};
use super::tools;
use crate::input::{Again, Key, Phase, Pointer, Source};
use crate::text as shell;
use crate::ui::screen::{self, Screen};
use crate::ui::toast;
use gezi_rules::{Cell, Direction};

impl Analysis {
    /// The first move only brings the cursor up.
    fn move_cursor(&mut self, direction: Direction) {
        let grid = self.position().grid;
        let cell = self.cursor.map_or(Cell(0), |cell| grid.step(cell, direction).unwrap_or(cell));
        self.cursor = Some(cell);
        self.view.point_at(self.cursor);
        toast::announce(&self.describe(cell));
    }

    fn hold_next(&mut self, by: isize) {
        let numbers = tools::numbers(self);
        let at = numbers.iter().position(|&value| value == self.held()).unwrap_or(0);
        let value = numbers[at.saturating_add_signed(by).min(numbers.len() - 1)];
        self.hold(value);
        toast::announce(&if value == 0 { shell::empty().into() } else { value.to_string() });
    }
}

impl Screen for Analysis {
    fn fit(&mut self) {
        self.view.fit();
        // The answer may have come before the screen showed.
        screen::request_frame();
    }

    fn frame(&mut self, _now: f64) -> bool {
        self.take_advice();
        false
    }

    fn direction(&mut self, direction: Direction, source: Source) -> Again {
        match (self.mode(), source) {
            // The key that made the move is still down.
            (Mode::Placing, Source::Held) => {}
            (Mode::Moving, Source::Player | Source::Held) => self.slide(direction),
            _ => self.move_cursor(direction),
        }
        Again::Once
    }

    fn key(&mut self, key: &Key) -> bool {
        match (key.name.as_str(), self.mode(), self.cursor) {
            ("z" | "u" | "backspace", ..) => self.step(-1),
            ("y", ..) => self.step(1),
            ("home", ..) => self.step(isize::MIN),
            ("end", ..) => self.step(isize::MAX),
            ("e", mode, _) if !key.repeated => self.set_up(mode != Mode::SettingUp),
            ("escape", Mode::SettingUp, _) => self.set_up(false),
            ("f", Mode::Placing, _) => self.let_fall(),
            (_, Mode::Moving, _) => return false,
            ("+" | "=", ..) => self.hold_next(1),
            ("-", ..) => self.hold_next(-1),
            ("enter" | " ", _, Some(cell)) if !key.repeated => self.select(cell),
            ("delete" | "0", Mode::SettingUp, Some(cell)) => {
                self.go_on(self.position().with(cell, 0));
                toast::announce(&self.describe(cell));
            }
            _ => return false,
        }
        true
    }

    /// Where cells are tapped, nothing is a swipe, and a finger that leaves its cell does nothing.
    fn pointer(&mut self, pointer: &Pointer) -> bool {
        let cell = self.view.cell_at(pointer.at).filter(|_| !pointer.on_button);
        match pointer.phase {
            Phase::Down => {
                let taps = self.mode() != Mode::Moving;
                self.pressed = cell.filter(|_| taps);
                return taps;
            }
            Phase::Up => self.pressed.take().filter(|&it| Some(it) == cell).into_iter().for_each(|it| self.select(it)),
            Phase::Cancel => self.pressed = None,
            Phase::Move | Phase::Tap => {}
        }
        false
    }

    fn is_between_games(&self) -> bool {
        false
    }
}
