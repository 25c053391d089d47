//! The buttons under the analysis board, which depend on what the player is doing.

use super::position::Position;
use super::screen::{Analysis, Mode, control};
use super::{dialogs, text};
use crate::browser::element::{El, el};
use crate::text as shell;
use crate::ui::{icons, widgets};

/// The palette has two pages of so many tiles. Larger ones can be typed.
const PAGE: usize = 10;

/// The numbers that can be placed now, with 0 for an empty cell.
pub fn numbers(analysis: &Analysis) -> Vec<u64> {
    match analysis.mode() {
        Mode::Placing => analysis.position().deal.spawn.iter().map(|&(value, _)| value).collect(),
        _ => [0].into_iter().chain((1..=2 * PAGE).map(|exponent| 1 << exponent)).collect(),
    }
}

/// A row of choices, and one for going back and forth.
pub fn of(analysis: &Analysis) -> [El; 2] {
    let steps = el("div.transport");
    for (icon, label, by) in [(icons::BACK, shell::step_back(), -1), (icons::FORWARD, shell::step_forward(), 1)] {
        let button = widgets::icon_only("button", icon, label);
        button.set_bool("aria-disabled", !analysis.line.can_step(by));
        steps.add(&acting(button, label, move |analysis| analysis.step(by)));
    }
    if analysis.mode() == Mode::SettingUp {
        let size = el("button.chip").text(text::size()).attr("aria-haspopup", "dialog");
        steps.add(&acting(size, "size", |analysis| dialogs::ask_for_size(analysis.position())));
        steps.add(&acting(el("button.chip").text(text::clear()), "clear", |analysis| {
            analysis.go_on(Position::empty(analysis.position().grid, analysis.position().deal.clone()));
        }));
        steps.add(&acting(el("button.primary").text(text::done()), "set up", |analysis| analysis.set_up(false)));
    } else {
        let set_up = widgets::labelled("button.chip", icons::PENCIL, text::set_up());
        steps.add(&acting(set_up, "set up", |analysis| analysis.set_up(true)));
    }
    let choices = match analysis.mode() {
        Mode::Moving => how_tiles_come(analysis),
        Mode::Placing => new_tiles(analysis),
        Mode::SettingUp => palette(analysis),
    };
    [choices, steps]
}

/// The name lets the focus find the button again among the next ones.
fn acting(button: El, name: &str, work: impl Fn(&mut Analysis) + Copy + 'static) -> El {
    button.attr("data-name", name).on_click(move || control(work))
}

fn group(selector: &str, name: &str) -> El {
    el(selector).attr("role", "group").attr("aria-label", name)
}

fn how_tiles_come(analysis: &Analysis) -> El {
    let row = group("div.analysis-choices", text::new_tiles());
    for (label, fall) in [(text::i_choose(), false), (text::they_fall(), true)] {
        row.add(&acting(widgets::chip(label, analysis.tiles_fall == fall), label, move |analysis| {
            analysis.tiles_fall = fall;
            analysis.show_around();
        }));
    }
    row
}

fn number(analysis: &Analysis, value: u64) -> El {
    let digits = value.to_string();
    let chip = widgets::chip(if value == 0 { "" } else { &digits }, analysis.held() == value).attr("data-number", "");
    chip.style_number("--digits", digits.len() as f64);
    if value == 0 {
        chip.set("aria-label", shell::empty());
        chip.add(&icons::icon(icons::CLOSE));
    }
    acting(chip, &digits, move |analysis| analysis.hold(value))
}

fn new_tiles(analysis: &Analysis) -> El {
    let row = group("div.analysis-choices", text::new_tiles());
    numbers(analysis).into_iter().for_each(|value| row.add(&number(analysis, value)));
    row.child(&acting(
        widgets::labelled("button.primary", icons::DICE, text::let_it_fall()),
        "fall",
        Analysis::let_fall,
    ))
}

fn palette(analysis: &Analysis) -> El {
    let numbers = numbers(analysis);
    let (small, large) = numbers[1..].split_at(PAGE);
    let (shown, other, icon, label) = if large.contains(&analysis.held()) {
        (large, small[0], icons::MINUS, text::smaller())
    } else {
        (small, large[0], icons::PLUS, text::larger())
    };
    let palette = group("div.analysis-numbers", text::numbers());
    [0].iter().chain(shown).for_each(|&value| palette.add(&number(analysis, value)));
    let turn = el("button.chip").attr("aria-label", label).attr("title", label).child(&icons::icon(icon));
    palette.child(&acting(turn, "turn", move |analysis| analysis.hold(other)))
}
