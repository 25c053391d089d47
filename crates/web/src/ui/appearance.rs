//! Turns the settings and the system's preferences into a theme and a speed of animation.

use super::screen;
use crate::browser::canvas::theme_colour;
use crate::browser::{events, media_matches, root, window};
use crate::settings::{MOTION, THEME};

const DARK: &str = "(prefers-color-scheme:dark)";
const CONTRAST: &str = "(prefers-contrast:more),(forced-colors:active)";
const STILL: &str = "(prefers-reduced-motion:reduce)";

/// What an animation's usual length is multiplied by. At 0 there is none.
pub fn motion() -> f64 {
    match MOTION.get() {
        "auto" if root().has_attribute("data-still") => 0.0,
        "off" => 0.0,
        "slow" => 1.8,
        "fast" => 0.5,
        _ => 1.0,
    }
}

pub fn follow_system() {
    for query in [DARK, CONTRAST, STILL] {
        if let Ok(Some(list)) = window().match_media(query) {
            events::listen(&list, "change", |_| apply());
            // Older browsers collect a list that only its listener refers to.
            std::mem::forget(list);
        }
    }
    apply();
}

pub fn apply() {
    let (root, theme) = (root(), THEME.get());
    let dark = theme == "dark" || (theme != "light" && media_matches(DARK));
    root.set("data-theme", if dark { "dark" } else { "light" });
    root.flag("data-contrast", theme == "contrast" || (theme == "auto" && media_matches(CONTRAST)));
    root.flag("data-still", MOTION.get() == "off" || (MOTION.get() == "auto" && media_matches(STILL)));
    root.style_number("--motion", motion());
    if let Some(bar_colour) = root.find("meta[name=theme-color]") {
        bar_colour.set("content", &theme_colour("--paper"));
    }
    screen::fit();
}
