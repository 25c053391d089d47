//! The brushes, each with a picture of what it paints.

use super::super::scene::Scene;
use super::super::text;
use super::Editor;
use super::draft::{Brush, Draft};
use crate::browser::element::{El, el};
use crate::language::Text;
use crate::ui::screen;

const PICTURE_PX: f64 = 28.0;
const BRUSHES: [(Brush, &str, Text); 5] = [
    (Brush::Wall, "#", crate::text::wall),
    (Brush::Floor, " ", text::floor),
    (Brush::Crate, "$", text::a_crate),
    (Brush::Goal, ".", text::goal),
    (Brush::Keeper, "@", text::keeper),
];

pub struct Palette {
    pub element: El,
    pub brush: Brush,
    buttons: Vec<(El, Scene)>,
}

impl Palette {
    pub fn new() -> Palette {
        let element = el("div.palette").attr("role", "group").attr("aria-label", text::brushes());
        let button = |(brush, _, name): (Brush, &str, Text)| {
            let picture = Scene::new();
            let button = el("button.chip").child(&picture.canvas.element).child(&el("span").text(name()));
            let take = move || _ = screen::with(move |editor: &mut Editor| editor.palette.take(brush));
            element.add(&button.clone().on_click(take));
            (button, picture)
        };
        let buttons = BRUSHES.into_iter().map(button).collect();
        let mut palette = Palette { element, brush: Brush::Wall, buttons };
        palette.take(Brush::Wall);
        palette
    }

    /// The brush of a key from 1 to 5.
    pub fn brush_for(key: &str) -> Option<Brush> {
        Some(BRUSHES.get(key.parse::<usize>().ok()?.checked_sub(1)?)?.0)
    }

    pub fn take(&mut self, brush: Brush) {
        self.brush = brush;
        for ((button, _), (own, ..)) in self.buttons.iter().zip(BRUSHES) {
            button.set_bool("aria-pressed", own == brush);
        }
    }

    pub fn paint(&mut self) {
        for ((_, picture), (_, symbol, _)) in self.buttons.iter_mut().zip(BRUSHES) {
            Draft::from_rows(symbol, 1).fit_in(picture, PICTURE_PX, PICTURE_PX);
        }
    }
}
