//! The form for a game of Snake with rules of one's own.

use super::text;
use crate::browser::root;
use crate::parts;
use crate::play::{Context, choose};
use crate::ui::form::{disable_while, number_json};
use crate::ui::setup_form::Form;
use gezi_json::Object;
use gezi_rules::snake::{KIND, Setup};

pub fn open(cx: Context, setup: &Setup) {
    let setup = setup.clone();
    parts::start(async move { lazy!(custom, show, cx, &setup).await });
}

fn show(cx: Context, setup: &Setup) {
    let form = Form::new();
    let rows = form.number("rows", crate::text::rows(), setup.grid.rows() as u64);
    let cols = form.number("cols", crate::text::columns(), setup.grid.cols() as u64);
    let fit = form.switch("fit", text::fit_screen(), false);
    disable_while(&fit, vec![cols.clone(), rows.clone()]);
    let numbers = [("fruits", text::fruits(), setup.fruits), ("start_ms", text::speed(), setup.start_ms)]
        .map(|(name, label, value)| (name, form.number(name, label, value.into())));
    // The rules count what is left of a step's time; a player counts what is taken off.
    let speedup = form.number("speedup", text::speedup(), (100 - setup.speedup).into()).attr("data-out-of", "100");
    let switches = [
        ("wrap", text::wrap_edges(), setup.wrap),
        ("stones", text::stones(), setup.stones),
        ("portals", text::portals(), setup.portals),
        ("flip", text::flip(), setup.flip),
    ]
    .map(|(name, label, on)| (name, form.switch(name, label, on)));
    let read = move || {
        let typed = || [number_json(&cols), number_json(&rows)];
        let [cols, rows] = fit.input().checked().then(fitting_size).flatten().unwrap_or_else(typed);
        let json = Object::new().raw("cols", &cols).raw("rows", &rows);
        let json = switches.iter().fold(json, |json, (name, switch)| json.bool(name, switch.input().checked()));
        let left = number_json(&speedup).parse().ok().and_then(|percent| 100_u64.checked_sub(percent));
        let json = json.number("speedup", left.unwrap_or(0));
        numbers.iter().fold(json, |json, (name, input)| json.raw(name, &number_json(input))).finish()
    };
    form.open(&KIND, read, move |record| choose(cx, record));
}

/// The columns and rows that fill the stage as it is now. They go into the setup, so turning the
/// phone later changes nothing.
fn fitting_size() -> Option<[String; 2]> {
    let room = root().find(".stage")?.get_bounding_client_rect();
    let cell_px = (room.width().min(room.height()) / 15.0).clamp(20.0, 32.0);
    Some(
        [room.width(), room.height()]
            .map(|pixels| ((pixels / cell_px) as u32).clamp(Setup::MIN_SIDE, Setup::MAX_SIDE).to_string()),
    )
}
