//! Sokoban's own entries in the menu of the play screen.

use super::super::commands::SokobanCommand;
use super::super::solver::{self, Question};
use super::super::study::{self, Wish};
use super::super::{editor, library, text};
use crate::browser::element::El;
use crate::parts;
use crate::play::{self, AddEntries, PlayArea};
use crate::ui::{dialog, icons, widgets};

pub fn menu_entries() -> AddEntries {
    |menu, area, _| add_to(menu, area)
}

fn add_to(menu: &El, area: &PlayArea) {
    for (icon, label, wish) in
        [(icons::SLIDER, text::slider(), Wish::Slider), (icons::REWIND, text::reverse(), Wish::Reverse)]
    {
        menu.add(&widgets::labelled("button", icon, label).on_click(move || study::ask(wish)));
    }
    if !area.has_ended() {
        menu.add(&widgets::labelled("button", icons::QUESTION, text::can_be_solved()).on_click(|| {
            dialog::close();
            solver::ask(Question::Solvable);
        }));
    }
    play::add_command(menu, SokobanCommand::Solution, text::show_solution());
    let (cx, start, copied) = (area.cx, area.opening().clone(), area.opening().clone());
    let solutions =
        move || play::session().into_iter().for_each(|current| library::open_solutions(cx, start.clone(), current));
    menu.add(&widgets::labelled("button", icons::CHECK, text::solutions()).on_click(solutions));
    let edit = move || parts::start(lazy!(levels, async editor::edit_copy, cx, copied.clone()));
    menu.add(&widgets::labelled("button", icons::PENCIL, text::edit_copy()).on_click(edit));
}
