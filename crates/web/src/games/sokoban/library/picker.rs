//! The dialog in which a player picks a level. Only the rows near the view exist, so ten thousand
//! levels scroll as smoothly as ten.

use super::super::catalogue::{self, CAMPAIGN, Position};
use super::super::text;
use super::collection::{Collection, Heading, field};
use super::progress::Progress;
use super::thumbnail::thumbnail;
use super::{import, manage};
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::count;
use crate::route;
use crate::ui::{dialog, form, icons, toast, widgets};
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

/// As in the style sheet.
const ROW_PX: usize = 124;
const CARD_PX: usize = 100;
const SPARE_ROWS: usize = 2;
/// A longer collection gets a field for jumping to a level.
const LONG: usize = 200;

struct Shelf {
    collection: Collection,
    progress: Progress,
    current: Option<usize>,
    list: El,
    scroller: El,
    shown: RefCell<Range<usize>>,
}

pub async fn open_at(position: Option<Position>) {
    open(
        position.as_ref().map_or(CAMPAIGN, |position| &position.collection),
        position.as_ref().map(|position| position.index),
    )
    .await;
}

pub async fn open(id: &str, mut current: Option<usize>) {
    let mut collection = Collection::load(id).await;
    if collection.is_none() {
        (collection, current) = (Collection::load(CAMPAIGN).await, None);
    }
    let Some(collection) = collection else { return };
    let (headings, gone) = (Heading::all().await, collection.heading.id != id);
    let list = el("div.levels");
    let scroller = el("div.shelf").child(&list);
    let shelf = Rc::new(Shelf {
        collection,
        progress: Progress::load().await,
        current,
        list,
        scroller,
        shown: RefCell::new(0..0),
    });
    let content = el("div.picker")
        .child(&top(&shelf, &headings))
        .child(&summary(&shelf))
        .child(&shelf.scroller)
        .child(&ways_in());
    dialog::open(text::levels(), &content);
    let (scrolled, clicked) = (shelf.clone(), shelf.clone());
    shelf.scroller.clone().on("scroll", move |_| scrolled.fill()).on("click", move |event| {
        let index =
            El::target_of(event).and_then(|target| target.within(".level")?.get_attribute("data-index")?.parse().ok());
        index.into_iter().for_each(|index| clicked.collection.play(index));
    });
    shelf.list.style("--columns", &shelf.columns().to_string());
    shelf.list.style_px("height", (shelf.rows() * ROW_PX) as f64);
    shelf.scroll_to(current.unwrap_or(0));
    shelf.list.find("[aria-current]").iter().for_each(El::take_focus);
    if gone {
        toast::warn(text::collection_gone());
    }
}

fn top(shelf: &Rc<Shelf>, headings: &[Heading]) -> El {
    let choice = el("select").attr("aria-label", text::collection());
    for heading in headings {
        let option = el("option").attr("value", &heading.id).text(&heading.title());
        option.flag("selected", heading.id == shelf.collection.heading.id);
        choice.add(&option);
    }
    let (chosen, managed) = (choice.clone(), shelf.clone());
    let choice = choice.on("change", move |_| {
        let id = chosen.value();
        spawn(async move { open(&id, None).await });
    });
    let about = widgets::icon_only("button", icons::MENU, text::about_collection())
        .on_click(move || manage::open(&managed.collection.heading));
    el("div.row").child(&choice).child(&about)
}

fn summary(shelf: &Rc<Shelf>) -> El {
    let levels = &shelf.collection.levels;
    let is_open = |&index: &usize| !shelf.progress.is_solved(&levels[index].content_key);
    let solved = levels.len() - (0..levels.len()).filter(is_open).count();
    let row =
        el("div.row").child(&el("p.note").text(&count(text::solved_count(), &[solved as u64, levels.len() as u64])));
    if levels.len() > LONG {
        let (number, shelf) =
            (form::number_input("level", text::go_to_level(), shelf.current.unwrap_or(0) as u64 + 1), shelf.clone());
        let typed = number.clone();
        row.add(&number.on("input", move |_| {
            shelf.scroll_to(form::number_json(&typed).parse::<usize>().unwrap_or(1).saturating_sub(1))
        }));
    }
    let after = shelf.current.map_or(0, |current| current + 1).min(levels.len());
    if let Some(next) = (after..levels.len()).chain(0..after).find(is_open) {
        let shelf = shelf.clone();
        row.add(&el("button.chip").text(text::next_unsolved()).on_click(move || shelf.collection.play(next)));
    }
    row
}

fn ways_in() -> El {
    el("div.chips.tabs")
        .child(&widgets::labelled("button.chip", icons::PLUS, text::add_levels()).on_click(import::open))
        .child(
            &widgets::labelled("a.chip", icons::PENCIL, text::editor())
                .attr("href", &route::to(&["sokoban", "editor"])),
        )
}

impl Shelf {
    fn columns(&self) -> usize {
        self.list.get_attribute("data-columns").and_then(|columns| columns.parse().ok()).unwrap_or_else(|| {
            let columns = (self.list.client_width() as usize / CARD_PX).max(3);
            self.list.set("data-columns", &columns.to_string());
            columns
        })
    }

    fn rows(&self) -> usize {
        self.collection.levels.len().div_ceil(self.columns())
    }

    fn scroll_to(&self, index: usize) {
        let row = (index / self.columns()).min(self.rows());
        self.scroller.set_scroll_top(((row * ROW_PX) as i32) - (self.scroller.client_height() - ROW_PX as i32) / 2);
        self.fill();
    }

    /// Adds and drops rows at the ends alone, so that the focus stays where it is.
    fn fill(&self) {
        let (top, height) = (self.scroller.scroll_top().max(0) as usize, self.scroller.client_height() as usize);
        let wanted =
            (top / ROW_PX).saturating_sub(SPARE_ROWS)..((top + height) / ROW_PX + 1 + SPARE_ROWS).min(self.rows());
        let mut shown = self.shown.borrow_mut();
        if wanted.start >= shown.end || wanted.end <= shown.start {
            self.list.clear();
            *shown = wanted.start..wanted.start;
        }
        (shown.start..wanted.start).filter_map(|_| self.list.find(":scope>:first-child")).for_each(|row| row.remove());
        (wanted.end..shown.end).filter_map(|_| self.list.find(":scope>:last-child")).for_each(|row| row.remove());
        (wanted.start..shown.start).rev().for_each(|row| drop(self.list.prepend_with_node_1(&self.row(row))));
        (shown.end..wanted.end).for_each(|row| self.list.add(&self.row(row)));
        *shown = wanted;
    }

    fn row(&self, row: usize) -> El {
        let (element, columns) = (el("div"), self.columns());
        element.style_px("top", (row * ROW_PX) as f64);
        for (index, level) in self.collection.levels.iter().enumerate().skip(row * columns).take(columns) {
            let name = el("span.name").text(&catalogue::numbered(index, &field(&level.json, "title")));
            let card = el("button.level")
                .attr("data-index", &index.to_string())
                .child(&thumbnail(&field(&level.json, "board")))
                .child(&name);
            if self.progress.is_solved(&level.content_key) {
                card.add(
                    &el("span.solved")
                        .attr("role", "img")
                        .attr("aria-label", text::solved_mark())
                        .child(&icons::icon(icons::CHECK)),
                );
            }
            if self.current == Some(index) {
                card.set_bool("aria-current", true);
            }
            element.add(&card);
        }
        element
    }
}
