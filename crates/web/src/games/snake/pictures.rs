//! The pictures of the modes in the chooser. Each is a real position, painted as in play.

use super::game;
use super::painter::Painter;
use crate::browser::element::El;
use gezi_rules::snake::KIND;
use gezi_rules::{Preset, Record, Session};

const WIDTH_PX: f64 = 77.0;
const HEIGHT_PX: f64 = 55.0;

pub fn of(preset: &Preset) -> Option<El> {
    let (session, mut painter) = (position(preset)?, Painter::new());
    painter.fit(game(&session), WIDTH_PX, HEIGHT_PX);
    painter.still_picture(game(&session));
    Some(painter.canvas.element.attr("aria-hidden", "true"))
}

fn position(preset: &Preset) -> Option<Session> {
    let (setup, seed, actions) = match preset.family {
        "rush" => (r#"{"cols":7,"rows":5,"fruits":2,"body":[17,16,15,14]}"#, 720, ""),
        "wrap" => (r#"{"cols":7,"rows":5,"wrap":true,"body":[8,7,13,12,19,26]}"#, 0, ""),
        "stones" => (r#"{"cols":7,"rows":5,"stones":true,"body":[29,28]}"#, 20, "3U2RU2RDL"),
        "portals" => (r#"{"cols":7,"rows":5,"portals":true,"body":[9,8,7]}"#, 54602, "2R"),
        "flip" => (r#"{"cols":7,"rows":5,"flip":true,"body":[10,9,16,23,24,25]}"#, 2, ""),
        "maze" => (preset.setup.as_str(), 0, ""),
        _ => return None,
    };
    Session::replay(&Record::new(&KIND, setup, seed).ok()?.with_actions(actions)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_has_a_picture_that_shows_its_rule() {
        for preset in KIND.presets().into_iter().filter(|preset| !["classic", "tall"].contains(&preset.family)) {
            let session = position(&preset).unwrap();
            let snake = game(&session);
            assert_eq!(!snake.stones().is_empty(), preset.family == "stones");
            assert_eq!(!snake.pairs().is_empty(), preset.family == "portals");
            assert_eq!(snake.setup().flip, preset.family == "flip");
        }
    }
}
