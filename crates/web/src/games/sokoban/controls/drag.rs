//! Dragging a crate to where it should go.

use super::SokobanControls;
use crate::input::{Phase, Pointer};
use crate::play::PlayArea;
use gezi_rules::Cell;
use gezi_rules::sokoban::{Reach, Sokoban};

/// A finger that rests this long on a crate drags it. One that moves sooner is swiping.
const HOLD_MS: f64 = 350.0;

/// A pointer that went down on a crate.
#[derive(Clone, Copy)]
pub struct Grip {
    cell: Cell,
    /// From when moving it is a drag.
    drags_from: f64,
    dragging: bool,
}

impl SokobanControls {
    /// Says whether the pointer was used.
    pub(super) fn drag_crate(&mut self, area: &mut PlayArea, pointer: &Pointer, cell: Option<Cell>) -> bool {
        match (pointer.phase, self.grip) {
            (Phase::Down, _) => {
                let on_crate =
                    cell.filter(|&cell| area.game::<Sokoban>().board().square(cell).has_box && !area.has_ended());
                let at_once = pointer.is_mouse || self.chosen.as_ref().map(Reach::start) == cell;
                self.grip = on_crate.map(|cell| Grip {
                    cell,
                    drags_from: pointer.time + if at_once { 0.0 } else { HOLD_MS },
                    dragging: false,
                });
                false
            }
            (Phase::Move, Some(grip)) if grip.dragging || (pointer.time >= grip.drags_from && pointer.has_left_tap) => {
                if !grip.dragging {
                    self.by_tap = true;
                    self.choose(area, Some(grip.cell));
                    self.grip = Some(Grip { dragging: true, ..grip });
                }
                area.set_cursor(cell);
                true
            }
            (Phase::Move, Some(_)) if pointer.has_left_tap => {
                self.grip = None;
                false
            }
            (Phase::Up | Phase::Cancel, Some(grip)) => {
                self.grip = None;
                let steps = cell
                    .filter(|_| grip.dragging && pointer.phase == Phase::Up)
                    .and_then(|cell| self.chosen.as_ref()?.steps_to(cell));
                area.set_cursor(None);
                steps.iter().for_each(|steps| self.go(area, steps));
                grip.dragging
            }
            _ => false,
        }
    }
}
