//! The dialog in which a player picks a level.

use super::super::catalogue::{CAMPAIGN, Position};
use super::super::{solver, text};
use super::collection::{Collection, Heading};
use super::progress::Progress;
use super::shelf::Shelf;
use super::{import, manage};
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::count;
use crate::play::Context;
use crate::route;
use crate::ui::{dialog, form, icons, toast, widgets};
use std::rc::Rc;

/// A longer collection gets a field for jumping to a level.
const LONG: usize = 200;

/// Opens the picker at the start of a collection.
pub fn show(cx: Context, id: &str) {
    let id = id.to_owned();
    spawn(async move { open(cx, &id, None).await });
}

pub async fn open_at(cx: Context, position: Option<Position>) {
    open(
        cx,
        position.as_ref().map_or(CAMPAIGN, |position| &position.collection),
        position.as_ref().map(|position| position.index),
    )
    .await;
}

pub async fn open(cx: Context, id: &str, mut current: Option<usize>) {
    let mut collection = Collection::load(id).await;
    if collection.is_none() {
        (collection, current) = (Collection::load(CAMPAIGN).await, None);
    }
    let Some(collection) = collection else { return };
    let (headings, gone) = (Heading::all().await, collection.heading.id != id);
    let shelf = Shelf::new(cx, collection, Progress::load().await, current);
    let content = el("div.picker")
        .child(&top(cx, &shelf, &headings))
        .child(&summary(cx, &shelf))
        .child(&shelf.element)
        .child(&ways_in(cx));
    dialog::open(text::levels(), &content);
    dialog::current().iter().for_each(|dialog| dialog.flag("data-roomy", true));
    shelf.reveal_current();
    if gone {
        toast::warn(text::collection_gone());
    }
}

fn top(cx: Context, shelf: &Rc<Shelf>, headings: &[Heading]) -> El {
    let choice = el("select").attr("aria-label", text::collection());
    for heading in headings {
        let option = el("option").attr("value", &heading.id).text(&heading.title());
        option.flag("selected", heading.id == shelf.collection.heading.id);
        choice.add(&option);
    }
    let (chosen, managed) = (choice.clone(), shelf.clone());
    let choice = choice.on("change", move |_| show(cx, &chosen.value()));
    let about = widgets::icon_only("button", icons::MENU, text::about_collection())
        .on_click(move || manage::open(cx, &managed.collection.heading));
    el("div.row").child(&choice).child(&about)
}

fn summary(cx: Context, shelf: &Rc<Shelf>) -> El {
    let levels = &shelf.collection.levels;
    let is_open = |&index: &usize| !shelf.progress.is_solved(&levels[index].content_key);
    let solved = levels.len() - (0..levels.len()).filter(is_open).count();
    let row =
        el("div.row").child(&el("p.note").text(&count(text::solved_count(), &[solved as u64, levels.len() as u64])));
    if levels.len() > LONG {
        let number =
            form::number_input("level", text::go_to_level(), 0).attr("value", "").attr("placeholder", text::go_to());
        let (typed, shelf) = (number.clone(), shelf.clone());
        row.add(&number.on("input", move |_| {
            if let Ok(number) = form::number_json(&typed).parse::<usize>() {
                shelf.scroll_to(number.saturating_sub(1));
            }
        }));
    }
    let after = shelf.current.map_or(0, |current| current + 1).min(levels.len());
    if let Some(next) = (after..levels.len()).chain(0..after).find(is_open) {
        let shelf = shelf.clone();
        row.add(&el("button.chip").text(text::next_unsolved()).on_click(move || shelf.collection.play(cx, next)));
    }
    row
}

fn ways_in(cx: Context) -> El {
    el("div.chips.tabs")
        .child(&widgets::labelled("button.chip", icons::PLUS, text::add_levels()).on_click(move || import::open(cx)))
        .child(
            &widgets::labelled("a.chip", icons::PENCIL, text::editor())
                .attr("href", &route::to(&["sokoban", "editor"])),
        )
        .child(
            &widgets::labelled("button.chip", icons::DICE, solver::text::new_level())
                .on_click(move || solver::open_new_level(cx, None)),
        )
}
