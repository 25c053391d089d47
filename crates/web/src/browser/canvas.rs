//! A canvas that is measured in cells, each a whole number of device pixels, so edges stay sharp.

use super::element::{El, el};
use super::{root, window};
use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, Path2d};

/// Phones refuse canvases with a longer side.
const MAX_PIXELS: f64 = 4096.0;

/// One layer of a picture, 100 units square: its colour, the width of its outline and its SVG path.
/// A path that ends in `z` is filled too. Outlines are round, so a very short one is a dot.
pub struct Layer(pub &'static str, pub u8, pub &'static str);

pub struct Canvas {
    pub element: El,
    context: CanvasRenderingContext2d,
    /// Device pixels a cell.
    pub scale: f64,
    /// Parsing a path costs more than drawing it, so each is parsed once.
    shapes: RefCell<Vec<(&'static str, Rc<Path2d>)>>,
}

impl Canvas {
    pub fn new() -> Self {
        let element = el("canvas");
        let context = element.unchecked_ref::<HtmlCanvasElement>().get_context("2d").ok().flatten().unwrap_throw();
        Canvas { element, context: context.unchecked_into(), scale: 0.0, shapes: RefCell::default() }
    }

    /// Clears the canvas and sizes it for cells of about `cell_px`. Gives their exact size.
    pub fn resize(&mut self, cols: usize, rows: usize, cell_px: f64) -> f64 {
        let (cols, rows, density) = (cols as f64, rows as f64, window().device_pixel_ratio());
        let wanted = (cell_px * density).floor().max(1.0);
        self.scale = wanted.min((MAX_PIXELS / cols.max(rows)).floor());
        let canvas: &HtmlCanvasElement = self.element.unchecked_ref();
        canvas.set_width((cols * self.scale) as u32);
        canvas.set_height((rows * self.scale) as u32);
        // Where whole pixels would waste much of the room, stretching is the lesser evil.
        let cell_px = if wanted / density < cell_px * 0.96 { cell_px } else { wanted / density };
        self.element.style_px("width", cols * cell_px);
        self.element.style_px("height", rows * cell_px);
        let _ = self.scale(self.scale, self.scale);
        self.set_line_cap("round");
        self.set_line_join("round");
        cell_px
    }

    pub fn rectangle(&self, colour: &str, x: f64, y: f64, width: f64, height: f64) {
        self.set_fill_style_str(colour);
        self.fill_rect(x, y, width, height);
    }

    /// Strokes the current path.
    pub fn outline(&self, colour: &str, width: f64) {
        self.set_stroke_style_str(colour);
        self.set_line_width(width);
        self.stroke();
    }

    /// Draws a picture in the cell whose top left corner is given.
    pub fn draw(&self, picture: &[Layer], x: f64, y: f64) {
        self.draw_along(picture, x, y, (1.0, 0.0), false);
    }

    /// Draws a picture so that its x axis points along a unit vector, mirrored top to bottom if asked.
    pub fn draw_along(&self, picture: &[Layer], x: f64, y: f64, (dx, dy): (f64, f64), mirrored: bool) {
        let flip = if mirrored { -0.01 } else { 0.01 };
        self.save();
        let _ = self.transform(dx * 0.01, dy * 0.01, -dy * flip, dx * flip, x + 0.5, y + 0.5);
        let _ = self.translate(-50.0, -50.0);
        for &Layer(colour, outline, path) in picture {
            let Some(shape) = self.shape_of(path) else { continue };
            if path.ends_with('z') {
                self.set_fill_style_str(colour);
                self.fill_with_path_2d(&shape);
            }
            if outline > 0 {
                self.set_stroke_style_str(colour);
                self.set_line_width(outline.into());
                self.stroke_with_path(&shape);
            }
        }
        self.restore();
    }

    fn shape_of(&self, path: &'static str) -> Option<Rc<Path2d>> {
        let mut shapes = self.shapes.borrow_mut();
        if let Some((_, shape)) = shapes.iter().find(|(known, _)| std::ptr::eq(*known, path)) {
            return Some(shape.clone());
        }
        let shape = Rc::new(Path2d::new_with_path_string(path).ok()?);
        shapes.push((path, shape.clone()));
        Some(shape)
    }
}

impl Deref for Canvas {
    type Target = CanvasRenderingContext2d;

    fn deref(&self) -> &CanvasRenderingContext2d {
        &self.context
    }
}

/// A colour of the theme, by the name of its style variable.
pub fn theme_colour(variable: &str) -> String {
    colour_at(&root(), variable)
}

/// The same where an element stands, which may have colours of its own.
pub fn colour_at(element: &El, variable: &str) -> String {
    let style = window().get_computed_style(element).ok().flatten();
    style.and_then(|style| style.get_property_value(variable).ok()).unwrap_or_default()
}
