//! The dialog in which a player picks a level.

use super::super::catalogue::{CAMPAIGN, Position, SHOWPIECES};
use super::super::{editor, solver, text};
use super::collection::{self, if_read, library};
use super::shelf::Shelf;
use super::{import, manage, under_way};
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::count;
use crate::play::Context;
use crate::play::ranked::ARRIVED;
use crate::ui::{dialog, form, icons, toast, widgets};
use gezi_client::NotRead;
use gezi_client::levels::{Heading, Progress};
use std::rc::Rc;

/// A longer collection gets a field for jumping to a level.
const LONG: usize = 200;
/// It is chosen like a collection. No collection's id has a space.
const UNDER_WAY: &str = "under way";

/// Opens the picker at the start of a collection.
pub fn show(cx: Context, id: &str) {
    let id = id.to_owned();
    spawn(async move { _ = if_read(open(cx, &id, None).await) });
}

pub async fn open_at(cx: Context, position: Option<Position>) {
    if_read(open(cx, position.as_ref().map_or(CAMPAIGN, |position| &position.collection), position.as_ref()).await);
}

/// Goes by what the collection holds now, since it may have changed while the level was played.
pub async fn play_next(cx: Context, position: Position) {
    if position.collection == SHOWPIECES {
        let next = gezi_levels::campaign().position(|level| level.chapter > position.index);
        return collection::play(cx, &collection::campaign(), next.unwrap_or(0));
    }
    let Some(found) = if_read(collection::load(cx, &position.collection).await) else { return };
    let Some(found) = found else { return toast::warn(text::collection_gone()) };
    match found.next(&position.content_key, position.index) {
        Some(next) => collection::play(cx, &found, next),
        None => {
            if if_read(open(cx, &position.collection, Some(&position)).await).is_some() {
                toast::tell(text::last_solved());
            }
        }
    }
}

async fn open(cx: Context, id: &str, position: Option<&Position>) -> Result<(), NotRead> {
    open_in_place_of(None, cx, id, position).await
}

/// Shows the picker afresh, where it was scrolled to, when games or levels arrive from another device.
fn follow_arrivals(cx: Context, id: &str, position: Option<&Position>) {
    let (id, position) = (id.to_owned(), position.cloned());
    dialog::on(ARRIVED, move || {
        let (id, position) = (id.clone(), position.clone());
        let shelf = dialog::current().and_then(|dialog| dialog.find(".shelf"));
        spawn(async move { _ = open_in_place_of(shelf, cx, &id, position.as_ref()).await });
    });
}

/// Without storage it stays shut, since it would show no stars and none of the player's collections.
async fn open_in_place_of(old: Option<El>, cx: Context, id: &str, position: Option<&Position>) -> Result<(), NotRead> {
    let is_wanted = || old.as_ref().is_none_or(|shelf| shelf.is_connected());
    let mut headings = collection::offered_headings();
    headings.append(&mut library(cx).headings().await?);
    headings.push(Heading::titled(UNDER_WAY, text::under_way()));
    if id == UNDER_WAY {
        let list = under_way::list(cx).await?;
        if !is_wanted() {
            list.remove();
            return Ok(());
        }
        present(cx, &[el("div.row").child(&choice(cx, id, &headings)), list]);
        follow_arrivals(cx, id, position);
        return Ok(());
    }
    let found = collection::load(cx, if id == SHOWPIECES { CAMPAIGN } else { id }).await?;
    let showpiece = position.filter(|_| id == SHOWPIECES).map(|at| at.index);
    let current = found.as_ref().zip(position).and_then(|(found, at)| found.find(&at.content_key, at.index));
    let (is_gone, shown) = (found.is_none(), Rc::new(found.unwrap_or_else(collection::campaign)));
    let progress = Progress::load(&cx.client).await?;
    if !is_wanted() {
        return Ok(());
    }
    let scrolled = old.as_ref().map(|shelf| shelf.scroll_top());
    let shelf = Shelf::new(cx, shown.clone(), progress, current, showpiece);
    let top = el("div.row").child(&choice(cx, &shown.heading.id, &headings));
    let about = widgets::icon_only("button", icons::MENU, text::about_collection());
    top.add(&about.on_click(move || manage::open(cx, &shown)));
    present(cx, &[top, summary(cx, &shelf), shelf.element.clone()]);
    shelf.reveal_current();
    scrolled.inspect(|&top| shelf.element.set_scroll_top(top));
    follow_arrivals(cx, id, position);
    if is_gone {
        toast::warn(text::collection_gone());
    }
    Ok(())
}

fn present(cx: Context, parts: &[El]) {
    let content = parts.iter().fold(el("div.picker"), |content, part| content.child(part));
    dialog::open(text::levels(), &content.child(&ways_in(cx)));
    dialog::current().iter().for_each(|dialog| dialog.flag("data-roomy", true));
}

fn choice(cx: Context, id: &str, headings: &[Heading]) -> El {
    let choice = el("select").attr("aria-label", text::collection());
    for heading in headings {
        let option = el("option").attr("value", &heading.id).text(&collection::title(heading));
        option.flag("selected", heading.id == id);
        choice.add(&option);
    }
    let chosen = choice.clone();
    choice.on("change", move |_| show(cx, &chosen.value()))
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
        row.add(
            &el("button.chip")
                .text(text::next_unsolved())
                .on_click(move || collection::play(cx, &shelf.collection, next)),
        );
    }
    row
}

fn ways_in(cx: Context) -> El {
    el("div.chips.tabs")
        .child(&widgets::labelled("button.chip", icons::PLUS, text::add_levels()).on_click(move || import::open(cx)))
        .child(&widgets::labelled("a.chip", icons::PENCIL, text::editor()).attr("href", &editor::address()))
        .child(
            &widgets::labelled("button.chip", icons::DICE, solver::text::new_level())
                .on_click(move || solver::open_new_level(cx, None)),
        )
}
