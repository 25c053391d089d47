//! A board's frame in the room that the layout leaves for it: its cursor, its zoom and its panning.

use super::layout::Layout;
use super::{icons, screen, widgets};
use crate::browser::element::{El, decimal, el};
use crate::browser::embed;
use crate::input::{Phase, Pointer};
use crate::text;
use gezi_rules::Cell;
use wasm_bindgen::JsCast;
use web_sys::WheelEvent;

/// Smaller cells are hard to tap, so the zoom buttons show.
const SMALL_CELL_PX: f64 = 24.0;
const ZOOMED_CELL_PX: f64 = 64.0;
const ZOOM_STEP: f64 = 1.5;
/// The strip that is kept free for the zoom buttons.
const STRIP_PX: f64 = 50.0;
const NO_STRIP: Point = (0.0, 0.0);

type Point = (f64, f64);

pub struct Viewport {
    pub element: El,
    /// Holds the picture, and takes the focus.
    frame: El,
    picture: El,
    cursor: El,
    buttons: El,
    /// What the buttons take from the room, at its right and its bottom.
    strip: Point,
    /// The picture is being fitted to what the strip leaves.
    refitting: bool,
    zoom: f64,
    max_zoom: f64,
    /// The zoom that the picture was painted for. During a pinch it is only stretched.
    painted_zoom: f64,
    /// From the middle of the room to the middle of the picture.
    pan: Point,
    fingers: Vec<(i32, Point)>,
    panning: bool,
}

impl Viewport {
    pub fn new(picture: &El, label: &str) -> Self {
        let cursor = el("div.cursor").attr("hidden", "");
        let frame = el("div.board")
            .attr("data-testid", "board")
            .attr("data-autofocus", "")
            .attr("tabindex", "0")
            // So that a screen reader hands the arrow keys to the game.
            .attr("role", "application")
            .attr("aria-label", label)
            .attr("aria-describedby", "hint")
            .child(&picture.clone().attr("aria-hidden", "true"))
            .child(&cursor);
        let buttons = el("div.zoom")
            .attr("hidden", "")
            .child(
                &widgets::icon_only("button", icons::MINUS, text::zoom_out())
                    .on_click(|| _ = zoom(1.0 / ZOOM_STEP, None)),
            )
            .child(&widgets::icon_only("button", icons::PLUS, text::zoom_in()).on_click(|| _ = zoom(ZOOM_STEP, None)));
        let element = el("div.stage").child(&frame).child(&buttons).on("wheel", |event| {
            let wheel: &WheelEvent = event.unchecked_ref();
            let factor = 1.0 + (wheel.delta_y().abs() / 400.0).min(0.25);
            let at = Some((wheel.client_x().into(), wheel.client_y().into()));
            if !embed::is_at_rest() && zoom(if wheel.delta_y() < 0.0 { factor } else { 1.0 / factor }, at) {
                event.prevent_default();
            }
        });
        let (picture, pan, fingers) = (picture.clone(), (0.0, 0.0), Vec::new());
        Viewport {
            element,
            frame,
            picture,
            cursor,
            buttons,
            strip: NO_STRIP,
            refitting: false,
            zoom: 1.0,
            max_zoom: 1.0,
            painted_zoom: 1.0,
            pan,
            fingers,
            panning: false,
        }
    }

    /// The width and height to paint the picture for. Call [`painted`](Self::painted) after that.
    pub fn room(&self) -> Point {
        self.room_without(if self.is_strip_settled() { self.strip } else { NO_STRIP })
    }

    pub fn painted(&mut self, layout: Layout, can_zoom: bool) {
        let unzoomed_cell_px = f64::from(self.frame.offset_width()) / layout.size().0 as f64 / self.zoom;
        self.max_zoom = if can_zoom && unzoomed_cell_px < ZOOMED_CELL_PX / ZOOM_STEP {
            ZOOMED_CELL_PX / unzoomed_cell_px.max(1.0)
        } else {
            1.0
        };
        let places_buttons = can_zoom && !self.is_strip_settled();
        self.painted_zoom = self.zoom;
        self.refitting = places_buttons && self.place_buttons(layout, unzoomed_cell_px < SMALL_CELL_PX);
        if self.refitting {
            screen::fit();
        }
        self.buttons.flag("hidden", self.strip == NO_STRIP && self.zoom == 1.0);
        self.place();
    }

    /// A picture first takes the whole room, which decides whether it turns, and so where the buttons go.
    fn is_strip_settled(&self) -> bool {
        self.refitting || self.zoom != self.painted_zoom
    }

    /// Keeps a strip for the buttons on the side that costs least. Says whether the picture must shrink for it.
    fn place_buttons(&mut self, layout: Layout, needed: bool) -> bool {
        let cell_px = |strip| {
            let ((width, height), (across, down)) = (self.room_without(strip), layout.size());
            (width / across as f64).min(height / down as f64)
        };
        let (beside, below) = ((STRIP_PX, 0.0), (0.0, STRIP_PX));
        let strip = match needed {
            false => NO_STRIP,
            true if cell_px(beside) > cell_px(below) => beside,
            true => below,
        };
        let shrinks = cell_px(strip) < cell_px(NO_STRIP);
        self.strip = strip;
        self.frame.style_px("margin-right", strip.0);
        self.frame.style_px("margin-bottom", strip.1);
        self.buttons.flag("data-upright", strip == beside);
        shrinks
    }

    /// Whether the picture should be painted again, for another zoom.
    pub fn is_blurred(&self) -> bool {
        self.zoom != self.painted_zoom && self.fingers.len() < 2
    }

    /// Two fingers pinch and pan. One pans a zoomed picture, if it may. Says whether the pointer was used.
    pub fn pointer(&mut self, pointer: &Pointer, one_finger_pans: bool) -> bool {
        let finger = self.fingers.iter().position(|&(id, _)| id == pointer.id);
        match (pointer.phase, finger) {
            (Phase::Down, _) if self.max_zoom > 1.0 && self.holds(pointer.at) => {
                self.fingers.retain(|&(id, _)| id != pointer.id);
                self.fingers.push((pointer.id, pointer.at));
                self.panning = self.fingers.len() > 1;
                self.panning
            }
            (Phase::Move, Some(finger)) if self.fingers.len() > 1 || (one_finger_pans && self.zoom > 1.0) => {
                self.panning |= pointer.has_left_tap;
                if self.panning {
                    self.drag(finger, pointer.at);
                }
                self.panning
            }
            (Phase::Move, Some(finger)) => {
                self.fingers[finger].1 = pointer.at;
                self.panning
            }
            (Phase::Up | Phase::Cancel, Some(finger)) => {
                self.fingers.remove(finger);
                self.panning
            }
            _ => false,
        }
    }

    /// Says whether the key zooms.
    pub fn key(&mut self, name: &str) -> bool {
        match name {
            "+" | "=" => self.zoom_by(ZOOM_STEP, None),
            "-" => self.zoom_by(1.0 / ZOOM_STEP, None),
            _ => false,
        }
    }

    /// The cell at a point of the window.
    pub fn cell_at(&self, layout: Layout, at: Point) -> Option<Cell> {
        let (area, (across, down)) = (self.picture.get_bounding_client_rect(), layout.size());
        let (x, y) = ((at.0 - area.left()) / area.width(), (at.1 - area.top()) / area.height());
        (x >= 0.0 && y >= 0.0 && self.holds(at))
            .then(|| layout.cell((x * across as f64) as usize, (y * down as f64) as usize))?
    }

    /// Rings a cell.
    pub fn point_at(&mut self, layout: Layout, cell: Option<Cell>) {
        self.cursor.flag("hidden", cell.is_none());
        let Some(cell) = cell else { return };
        let ((x, y), (across, down)) = (layout.place(cell), layout.size());
        for (name, value) in [("--x", x), ("--y", y), ("--cols", across), ("--rows", down)] {
            self.cursor.style_number(name, value as f64);
        }
        self.reveal(layout, cell);
        self.frame.take_focus();
    }

    /// Pans as little as keeps a cell well within view.
    pub fn reveal(&mut self, layout: Layout, cell: Cell) {
        if self.zoom == 1.0 {
            return;
        }
        let ((x, y), (across, down), room, size) =
            (layout.place(cell), layout.size(), self.room_without(self.strip), self.size());
        let keep = |pan: f64, place: usize, cells: usize, size: f64, room: f64| {
            let (offset, margin) = (((place as f64 + 0.5) / cells as f64 - 0.5) * size, room / self.zoom * 0.3);
            pan.max(-margin - offset).min(margin - offset)
        };
        self.pan = (keep(self.pan.0, x, across, size.0, room.0), keep(self.pan.1, y, down, size.1, room.1));
        self.place();
    }

    /// Zooms about a point of the window, or the middle. Says whether this picture zooms at all.
    fn zoom_by(&mut self, factor: f64, at: Option<Point>) -> bool {
        let (stage, room) = (self.element.get_bounding_client_rect(), self.room_without(self.strip));
        let middle = (stage.left() + room.0 / self.zoom / 2.0, stage.top() + room.1 / self.zoom / 2.0);
        let (x, y) = at.map_or((0.0, 0.0), |(x, y)| (x - middle.0, y - middle.1));
        let zoom = Some((self.zoom * factor).min(self.max_zoom)).filter(|&zoom| zoom > 1.001).unwrap_or(1.0);
        let factor = zoom / std::mem::replace(&mut self.zoom, zoom);
        self.pan = (x + (self.pan.0 - x) * factor, y + (self.pan.1 - y) * factor);
        self.place();
        self.max_zoom > 1.0
    }

    fn drag(&mut self, finger: usize, to: Point) {
        let from = std::mem::replace(&mut self.fingers[finger].1, to);
        let share = self.fingers.len() as f64;
        self.pan = (self.pan.0 + (to.0 - from.0) / share, self.pan.1 + (to.1 - from.1) / share);
        match self.fingers.get(finger ^ 1) {
            Some(&(_, other)) => {
                let middle = ((to.0 + other.0) / 2.0, (to.1 + other.1) / 2.0);
                self.zoom_by(distance(to, other).max(1.0) / distance(from, other).max(1.0), Some(middle));
            }
            None => self.place(),
        }
    }

    fn holds(&self, (x, y): Point) -> bool {
        let room = self.element.get_bounding_client_rect();
        (0.0..room.width()).contains(&(x - room.left())) && (0.0..room.height()).contains(&(y - room.top()))
    }

    /// Enlarged by the zoom.
    fn room_without(&self, strip: Point) -> Point {
        let stage = self.element.get_bounding_client_rect();
        ((stage.width() - strip.0) * self.zoom, (stage.height() - strip.1) * self.zoom)
    }

    fn size(&self) -> Point {
        let stretch = self.zoom / self.painted_zoom;
        (f64::from(self.frame.offset_width()) * stretch, f64::from(self.frame.offset_height()) * stretch)
    }

    fn place(&mut self) {
        let (room, size) = (self.room_without(self.strip), self.size());
        let limit = |pan: f64, size: f64, room: f64| {
            let slack = ((size - room / self.zoom) / 2.0).max(0.0);
            pan.max(-slack).min(slack)
        };
        self.pan = (limit(self.pan.0, size.0, room.0), limit(self.pan.1, size.1, room.1));
        let moved = [
            "translate(",
            &decimal(self.pan.0),
            "px,",
            &decimal(self.pan.1),
            "px) scale(",
            &decimal(self.zoom / self.painted_zoom),
            ")",
        ];
        self.frame.style(
            "transform",
            &if self.zoom == 1.0 && self.painted_zoom == 1.0 { String::new() } else { moved.concat() },
        );
        self.element.flag("data-zoomed", self.zoom > 1.0);
    }
}

fn zoom(factor: f64, at: Option<Point>) -> bool {
    screen::request_frame();
    screen::with_any(move |screen| screen.viewport().is_some_and(|viewport| viewport.zoom_by(factor, at))) == Some(true)
}

fn distance(a: Point, b: Point) -> f64 {
    ((a.0 - b.0) * (a.0 - b.0) + (a.1 - b.1) * (a.1 - b.1)).sqrt()
}
