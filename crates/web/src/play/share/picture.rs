//! Draws a result as a card, in the colours of the player's theme.

use super::snapshot::{self, Frame};
use crate::browser::canvas::{Canvas, theme_colour};
use crate::play::BoardView;
use crate::ui::icons;
use gezi_rules::Session;
use web_sys::Path2d;

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 1200.0;
/// From the picture's sides to its words.
const MARGIN: f64 = 90.0;
const INNER: f64 = WIDTH - 2.0 * MARGIN;
const BOARD: Frame = Frame { x: MARGIN, y: 228.0, width: INNER, height: 660.0 };
const STAR_PX: f64 = 72.0;
const RULING_PX: usize = 50;
const GOLD: &str = "#f2b544";

/// All that the card says.
pub struct Caption {
    pub site: String,
    pub title: &'static str,
    pub subtitle: String,
    pub stars: Option<u8>,
    /// Names and values.
    pub figures: Vec<(&'static str, String)>,
    pub address: String,
}

impl Caption {
    /// For a chat, and for whoever cannot see the picture.
    pub fn in_words(&self) -> String {
        let stars = self.stars.map(|earned| (0..3).map(|star| if star < earned { '★' } else { '☆' }).collect());
        let figures = self.figures.iter().map(|(name, value)| [name, " ", value].concat());
        let result = stars.into_iter().chain(figures).collect::<Vec<String>>().join(" · ");
        [&self.site, " ", self.title, " · ", &self.subtitle, "\n", &result].concat().trim_end().into()
    }
}

pub fn draw(caption: &Caption, board: Box<dyn BoardView>, position: &Session) -> Canvas {
    let canvas = Canvas::new();
    canvas.element.set("width", &(WIDTH as u32).to_string());
    canvas.element.set("height", &(HEIGHT as u32).to_string());
    draw_paper(&canvas);
    write(&canvas, caption.title, "800 68px", "--ink", (MARGIN, 118.0), INNER - 3.0 * STAR_PX);
    write(&canvas, &caption.subtitle, "500 34px", "--muted", (MARGIN, 182.0), INNER);
    caption.stars.into_iter().for_each(|earned| draw_stars(&canvas, earned));
    // Without figures, the board has their room too.
    let room = if caption.figures.is_empty() { Frame { height: BOARD.height + 160.0, ..BOARD } } else { BOARD };
    snapshot::draw(&canvas, board, position, room);

    canvas.set_text_align("center");
    let column = INNER / caption.figures.len() as f64;
    for (index, (name, value)) in caption.figures.iter().enumerate() {
        let x = MARGIN + column * (index as f64 + 0.5);
        write(&canvas, value, "800 68px", if index == 0 { "--accent" } else { "--ink" }, (x, 970.0), column - 12.0);
        write(&canvas, name, "500 30px", "--muted", (x, 1028.0), column - 12.0);
    }
    draw_logo(&canvas, MARGIN - 30.0, 1118.0);
    canvas.set_text_align("left");
    write(&canvas, &caption.site, "800 36px", "--ink", (MARGIN + 30.0, 1142.0), 270.0);
    canvas.set_text_align("right");
    write(&canvas, &caption.address, "500 30px", "--muted", (WIDTH - MARGIN + 30.0, 1142.0), 440.0);
    canvas
}

fn draw_paper(canvas: &Canvas) {
    canvas.rectangle(&theme_colour("--paper"), 0.0, 0.0, WIDTH, HEIGHT);
    let ruling = theme_colour("--ruling");
    for at in (RULING_PX / 2..HEIGHT as usize).step_by(RULING_PX) {
        canvas.rectangle(&ruling, at as f64, 0.0, 2.0, HEIGHT);
        canvas.rectangle(&ruling, 0.0, at as f64, WIDTH, 2.0);
    }
    let card = Frame { x: 40.0, y: 40.0, width: WIDTH - 80.0, height: 1040.0 };
    Frame { y: card.y + 8.0, ..card }.fill(canvas, &theme_colour("--line"), 48.0);
    card.fill(canvas, &theme_colour("--card"), 48.0);
    canvas.outline(&theme_colour("--line"), 2.0);
}

fn draw_stars(canvas: &Canvas, earned: u8) {
    let Ok(shape) = Path2d::new_with_path_string(icons::STAR) else { return };
    for star in 0..3 {
        canvas.save();
        let (scale, x) = (STAR_PX / 24.0, WIDTH - MARGIN - STAR_PX * f64::from(3 - star));
        let _ = canvas.transform(scale, 0.0, 0.0, scale, x, 80.0);
        canvas.set_fill_style_str(&if star < earned { GOLD.into() } else { theme_colour("--line") });
        canvas.fill_with_path_2d(&shape);
        canvas.restore();
    }
}

fn draw_logo(canvas: &Canvas, x: f64, y: f64) {
    let squares = [(GOLD, 6.0), (&theme_colour("--ink"), 6.0), ("#3fae8a", 6.0), ("#e2553d", 10.5)];
    for (index, (colour, radius)) in squares.into_iter().enumerate() {
        let (x, y) = (x + (index % 2) as f64 * 25.0, y + (index / 2) as f64 * 25.0);
        Frame { x, y, width: 21.0, height: 21.0 }.fill(canvas, colour, radius);
    }
}

fn write(canvas: &Canvas, words: &str, font: &str, colour: &str, at: (f64, f64), max_width: f64) {
    snapshot::write(canvas, words, font, &theme_colour(colour), at, max_width);
}
