//! Colours in place of the theme's: the player's own, else the host's.

use super::text;
use crate::browser::element::{El, el};
use crate::browser::window;
use crate::ui::{appearance, choices, dialog};
use crate::{host, settings};

pub const BACKGROUND: &str = "background";
pub const EMPTY_CELL: &str = "0";
const HIGHEST_OFFERED: u32 = 16;

/// `part` is a tile's value, [`EMPTY_CELL`] or [`BACKGROUND`].
fn chosen(part: &str) -> Option<u32> {
    let hosts =
        || if part == BACKGROUND { host::string(&["2048", part]) } else { host::string(&["2048", "colors", part]) };
    let read = |hex: String| u32::from_str_radix(hex.strip_prefix('#').filter(|digits| digits.len() == 6)?, 16).ok();
    settings::stored(&setting(part)).and_then(read).or_else(|| read(hosts()?))
}

fn setting(part: &str) -> String {
    ["2048.colour.", part].concat()
}

/// Sets a style variable to a part's colour, or back to the theme's.
pub fn paint(element: &El, variable: &str, part: &str) {
    element.style(variable, &chosen(part).map_or(String::new(), |colour| format!("#{colour:06x}")));
}

pub fn paint_tile(face: &El, value: &str) {
    paint(face, "--face", value);
    face.style("--number", chosen(value).map_or("", readable_on));
}

/// One of black and white has a contrast of at least 4.58 with any colour.
fn readable_on(colour: u32) -> &'static str {
    let linear = |shift: u32| match f64::from(colour >> shift & 255) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => js_sys::Math::pow((light + 0.055) / 1.055, 2.4),
    };
    if 0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0) > 0.179 { "#000" } else { "#fff" }
}

pub fn open_dialog() {
    let values = (1..=HIGHEST_OFFERED).map(|exponent| (1_u32 << exponent).to_string());
    let parts: Vec<String> = [BACKGROUND.into(), EMPTY_CELL.into()].into_iter().chain(values).collect();
    let (grid, mut swatches) = (el("div.swatches"), Vec::new());
    for part in &parts {
        let (swatch, input) = swatch(part);
        grid.add(&swatch);
        swatches.push((swatch, input));
    }
    let reset = el("button.chip").text(text::reset_colours()).on_click(move || {
        parts.iter().for_each(|part| choices::store(&setting(part), ""));
        appearance::apply();
        open_dialog();
    });
    dialog::open(text::colours(), &el("div").child(&grid).child(&reset));
    // Only the style sheet knows the theme's colours, and only for elements that are showing.
    swatches.iter().for_each(|(swatch, input)| input.input().set_value(&shown_colour(swatch).unwrap_or_default()));
}

fn swatch(part: &str) -> (El, El) {
    let name = match part {
        BACKGROUND => text::background(),
        EMPTY_CELL => text::empty_cell(),
        value => value,
    };
    let swatch = el("label.swatch").attr("data-part", part).attr("data-value", part).child(&el("span").text(name));
    if let Ok(value) = part.parse::<u32>() {
        super::board::give_hue(&swatch, value.trailing_zeros());
    }
    paint_tile(&swatch, part);
    let input = el("input").attr("type", "color");
    let (part, picked, painted) = (part.to_owned(), input.clone(), swatch.clone());
    let input = input.on("input", move |_| {
        choices::store(&setting(&part), &picked.input().value());
        paint_tile(&painted, &part);
        appearance::apply();
    });
    (swatch.child(&input), input)
}

fn shown_colour(element: &El) -> Option<String> {
    let rgb = window().get_computed_style(element).ok()??.get_property_value("background-color").ok()?;
    let channels = rgb.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u32>().ok());
    Some(format!("#{:06x}", channels.take(3).fold(0, |colour, channel| colour << 8 | channel)))
}
