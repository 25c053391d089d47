//! The dialog in which a player picks a level. Only the rows near the view exist, so ten thousand
//! levels scroll as smoothly as ten.

use super::super::catalogue::{self, CAMPAIGN, Position};
use super::super::{solver, text};
use super::collection::{Collection, Heading, field};
use super::progress::Progress;
use super::thumbnail::thumbnail;
use super::{import, manage};
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::{self, count};
use crate::route;
use crate::ui::{dialog, form, icons, toast, widgets};
use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

/// As in the style sheet.
const ROW_PX: usize = 124;
const CHAPTER_PX: usize = 36;
const CARD_PX: usize = 100;
const SPARE_ROWS: usize = 2;
/// A longer collection gets a field for jumping to a level.
const LONG: usize = 200;

struct Shelf {
    collection: Collection,
    progress: Progress,
    current: Option<usize>,
    /// For the campaign, which alone has pars and chapters.
    ours: Vec<gezi_levels::Level>,
    /// Known once the list has a width.
    rows: OnceCell<Vec<Row>>,
    list: El,
    scroller: El,
    shown: RefCell<Range<usize>>,
}

struct Row {
    top: usize,
    levels: Range<usize>,
    /// The levels of the chapter that starts here. Its heading is above the row.
    chapter: Option<Range<usize>>,
}

impl Row {
    fn bottom(&self) -> usize {
        self.top + ROW_PX + if self.chapter.is_some() { CHAPTER_PX } else { 0 }
    }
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
        ours: gezi_levels::campaign().filter(|_| collection.heading.id == CAMPAIGN).collect(),
        rows: OnceCell::new(),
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
    shelf.list.style_px("height", shelf.rows().last().map_or(0, Row::bottom) as f64);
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
        .child(
            &widgets::labelled("button.chip", icons::DICE, solver::text::new_level())
                .on_click(|| solver::open_new_level(None)),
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

    fn rows(&self) -> &[Row] {
        self.rows.get_or_init(|| {
            let mut lengths: Vec<_> = self.ours.chunk_by(|a, b| a.chapter == b.chapter).map(<[_]>::len).collect();
            lengths.extend(self.ours.is_empty().then_some(self.collection.levels.len()));
            let (mut rows, mut start, columns) = (Vec::new(), 0, self.columns());
            for length in lengths {
                let end = start + length;
                for first in (start..end).step_by(columns) {
                    rows.push(Row {
                        top: rows.last().map_or(0, Row::bottom),
                        levels: first..end.min(first + columns),
                        chapter: (first == start && !self.ours.is_empty()).then_some(start..end),
                    });
                }
                start = end;
            }
            rows
        })
    }

    fn scroll_to(&self, index: usize) {
        let row = self.rows().iter().find(|row| index < row.levels.end).or(self.rows().last());
        let middle = row.map_or(0, |row| (row.top + row.bottom()) / 2);
        self.scroller.set_scroll_top(middle as i32 - self.scroller.client_height() / 2);
        self.fill();
    }

    /// Adds and drops rows at the ends alone, so that the focus stays where it is.
    fn fill(&self) {
        let (top, height) = (self.scroller.scroll_top().max(0) as usize, self.scroller.client_height() as usize);
        let row_at = |y| self.rows().partition_point(|row| row.bottom() <= y);
        let wanted =
            row_at(top).saturating_sub(SPARE_ROWS)..(row_at(top + height) + 1 + SPARE_ROWS).min(self.rows().len());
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

    fn stars(&self, index: usize) -> Option<u8> {
        self.progress.stars(&self.collection.levels[index].content_key, self.ours.get(index)?.par.into())
    }

    fn chapter(&self, levels: Range<usize>) -> El {
        let chapter = gezi_levels::chapters().nth(self.ours[levels.start].chapter);
        let title =
            chapter.map_or("", |chapter| if language::is_chinese() { chapter.title_zh } else { chapter.title_en });
        let (most, earned) =
            (3 * levels.len() as u64, levels.filter_map(|index| self.stars(index)).map(u64::from).sum());
        let tally = el("span.tally")
            .attr("role", "img")
            .attr("aria-label", &count(text::chapter_stars(), &[earned, most]))
            .child(&icons::icon(icons::STAR))
            .child(&el("span").text(&count("{0}/{1}", &[earned, most])));
        el("h3.chapter").child(&el("span").text(title)).child(&tally)
    }

    fn row(&self, row: usize) -> El {
        let (element, row) = (el("div"), &self.rows()[row]);
        element.style_px("top", (row.bottom() - ROW_PX) as f64);
        row.chapter.iter().for_each(|levels| element.add(&self.chapter(levels.clone())));
        for index in row.levels.clone() {
            let level = &self.collection.levels[index];
            let name = el("span.name").text(&catalogue::numbered(index, &field(&level.json, "title")));
            let card = el("button.level")
                .attr("data-index", &index.to_string())
                .child(&thumbnail(&field(&level.json, "board")))
                .child(&name);
            if let Some(stars) = self.stars(index) {
                let words = [text::solved_mark(), &widgets::stars_in_words(stars)].join(" · ");
                card.add(&widgets::stars(stars).attr("aria-label", &words));
            } else if self.progress.is_solved(&level.content_key) {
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
