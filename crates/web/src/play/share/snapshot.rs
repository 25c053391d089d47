//! Copies a board onto a canvas as its own view draws it, whether that uses a canvas or elements.

use crate::browser::canvas::Canvas;
use crate::browser::element::{El, decimal, el};
use crate::browser::{root, time, window};
use crate::play::BoardView;
use gezi_rules::Session;
use js_sys::parse_float;
use wasm_bindgen::JsCast;

#[derive(Clone, Copy)]
pub struct Frame {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Frame {
    fn of(element: &El) -> Frame {
        let area = element.get_bounding_client_rect();
        Frame { x: area.left(), y: area.top(), width: area.width(), height: area.height() }
    }

    /// Fills it with round corners, and leaves its outline as the current path.
    pub fn fill(self, canvas: &Canvas, colour: &str, radius: f64) {
        let (right, bottom) = (self.x + self.width, self.y + self.height);
        let corners = [(right, self.y), (right, bottom), (self.x, bottom), (self.x, self.y), (right, self.y)];
        canvas.begin_path();
        canvas.move_to(self.x + self.width / 2.0, self.y);
        for (corner, next) in corners.iter().zip(&corners[1..]) {
            let _ = canvas.arc_to(corner.0, corner.1, next.0, next.1, radius.min(self.width.min(self.height) / 2.0));
        }
        canvas.line_to(self.x + self.width / 2.0, self.y);
        canvas.set_fill_style_str(colour);
        canvas.fill();
    }
}

/// Draws the board as large as fits the room, in its middle.
pub fn draw(canvas: &Canvas, mut board: Box<dyn BoardView>, position: &Session, room: Frame) {
    // Only an element in the page has a style and a size.
    let studio = el("div.studio").attr("data-still", "").child(board.element());
    root().find("body").iter().for_each(|body| body.add(&studio));
    let density = window().device_pixel_ratio();
    board.show(position, 0);
    board.fit(position, room.width / density, room.height / density);
    board.frame(position, time::now());

    let whole = Frame::of(board.element());
    let scale = (room.width / whole.width).min(room.height / whole.height);
    let x = room.x + (room.width - whole.width * scale) / 2.0 - whole.x * scale;
    let y = room.y + (room.height - whole.height * scale) / 2.0 - whole.y * scale;
    canvas.save();
    let _ = canvas.transform(scale, 0.0, 0.0, scale, x, y);
    canvas.set_text_align("center");
    copy(canvas, board.element());
    canvas.restore();
    studio.remove();
}

/// Knows what boards are made of: rounded backgrounds, canvases and centred numbers.
fn copy(canvas: &Canvas, element: &El) {
    let (frame, Ok(Some(style))) = (Frame::of(element), window().get_computed_style(element)) else { return };
    let property = |name| style.get_property_value(name).unwrap_or_default();
    if property("opacity") == "0" {
        return;
    }
    let corner = property("border-top-left-radius");
    let radius = parse_float(&corner) * if corner.ends_with('%') { frame.width / 100.0 } else { 1.0 };
    frame.fill(canvas, &property("background-color"), radius);
    if element.matches("canvas") == Ok(true) {
        let Frame { x, y, width, height } = frame;
        canvas.save();
        canvas.clip();
        let _ = canvas.draw_image_with_html_canvas_element_and_dw_and_dh(element.unchecked_ref(), x, y, width, height);
        canvas.restore();
    } else if let Some(first) = element.first_element_child() {
        std::iter::successors(Some(first), |child| child.next_element_sibling())
            .for_each(|child| copy(canvas, &child.into()));
    } else {
        let font = [&property("font-weight"), " ", &decimal(parse_float(&property("font-size"))), "px"].concat();
        let middle = (frame.x + frame.width / 2.0, frame.y + frame.height / 2.0);
        let words = element.text_content().unwrap_or_default();
        write(canvas, &words, &font, &property("color"), middle, frame.width * 0.9);
    }
}

/// Writes a line in the page's typeface, narrower if need be. `font` is a weight and a size, and `y` the line's middle.
pub fn write(canvas: &Canvas, words: &str, font: &str, colour: &str, (x, y): (f64, f64), max_width: f64) {
    let style = root().find("body").and_then(|body| window().get_computed_style(&body).ok()?);
    let family = style.and_then(|style| style.get_property_value("font-family").ok()).unwrap_or_default();
    canvas.set_font(&[font, " ", &family].concat());
    canvas.set_text_baseline("middle");
    canvas.set_fill_style_str(colour);
    let _ = canvas.fill_text_with_max_width(words, x, y, max_width);
}
