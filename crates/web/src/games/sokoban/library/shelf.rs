//! A collection's levels as cards. Only those near the view exist, so ten thousand scroll as smoothly as ten.

use super::super::catalogue::{self, CAMPAIGN};
use super::super::text;
use super::collection;
use super::rows::Rows;
use super::thumbnail::thumbnail;
use crate::browser::element::{El, el};
use crate::browser::events::Listener;
use crate::browser::window;
use crate::language::{self, count};
use crate::play::Context;
use crate::ui::{icons, widgets};
use gezi_client::levels::{Collection, Progress};
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::{Rc, Weak};

const CARD_PX: usize = 104;
const MIN_COLUMNS: usize = 3;

pub struct Shelf {
    /// It scrolls.
    pub element: El,
    pub collection: Rc<Collection>,
    pub progress: Progress,
    pub current: Option<usize>,
    /// For the campaign, which alone has pars and chapters.
    ours: Vec<gezi_levels::Level>,
    list: El,
    rows: RefCell<Rows>,
    /// The rows that are in the list.
    shown: Cell<Range<usize>>,
    /// The row that scrolling will need next.
    prepared: Cell<Option<(usize, El)>>,
    last_top: Cell<usize>,
    _resizes: Listener,
}

impl Shelf {
    /// Call [`reveal_current`](Self::reveal_current) once it is in the document.
    pub fn new(cx: Context, collection: Rc<Collection>, progress: Progress, current: Option<usize>) -> Rc<Shelf> {
        let list = el("div.levels");
        let shelf = Rc::new_cyclic(|shelf: &Weak<Shelf>| {
            let shelf = shelf.clone();
            Shelf {
                element: el("div.shelf").child(&list),
                ours: gezi_levels::campaign().filter(|_| collection.heading.id == CAMPAIGN).collect(),
                collection,
                progress,
                current,
                list,
                rows: RefCell::default(),
                shown: Cell::default(),
                prepared: Cell::default(),
                last_top: Cell::default(),
                _resizes: Listener::new(&window(), "resize", move |_| {
                    shelf.upgrade().iter().for_each(|shelf| shelf.follow_window())
                }),
            }
        });
        let (scrolled, clicked) = (shelf.clone(), shelf.clone());
        shelf.element.clone().on("scroll", move |_| scrolled.fill()).on("click", move |event| {
            El::target_of(event)
                .and_then(index_of)
                .into_iter()
                .for_each(|index| collection::play(cx, &clicked.collection, index));
        });
        shelf
    }

    pub fn reveal_current(&self) {
        self.lay_out();
        self.scroll_to(self.current.unwrap_or(0));
        self.list.find("[aria-current]").iter().for_each(El::take_focus);
    }

    /// Brings a level to the middle.
    pub fn scroll_to(&self, index: usize) {
        let middle = self.rows.borrow().middle_of(index);
        self.element.set_scroll_top(middle as i32 - self.element.client_height() / 2);
        self.fill();
    }

    /// Keeps the levels in view, and the focus, when the phone is turned.
    fn follow_window(&self) {
        let focused = self.list.find(":focus").and_then(index_of);
        let kept = focused.unwrap_or_else(|| self.rows.borrow().level_at(self.last_top.get()));
        if !self.lay_out() {
            return self.fill();
        }
        self.scroll_to(kept);
        if let Some(card) = focused.and_then(|index| self.list.find(&format!("[data-index='{index}']"))) {
            card.take_focus();
        }
    }

    /// Says whether the number of columns has changed, and so the cards are gone.
    fn lay_out(&self) -> bool {
        let columns = (self.list.client_width() as usize / CARD_PX).max(MIN_COLUMNS);
        if columns == self.rows.borrow().columns {
            return false;
        }
        let chapters: Vec<_> = self.ours.chunk_by(|a, b| a.chapter == b.chapter).map(<[_]>::len).collect();
        let rows = Rows::new(self.collection.levels.len(), &chapters, columns);
        self.list.clear();
        self.list.style("--columns", &columns.to_string());
        self.list.style_px("height", rows.height() as f64);
        self.rows.replace(rows);
        self.shown.take();
        self.prepared.take();
        true
    }

    /// Adds and drops rows at the ends alone, so that the focus stays where it is.
    fn fill(&self) {
        let (top, height) = (self.element.scroll_top().max(0) as usize, self.element.client_height() as usize);
        let (wanted, rising) = (self.rows.borrow().near(top, height), top < self.last_top.replace(top));
        let mut shown = self.shown.replace(wanted.clone());
        if wanted == shown {
            return self.prepare(if rising { shown.start.wrapping_sub(1) } else { shown.end });
        }
        if wanted.start >= shown.end || wanted.end <= shown.start {
            self.list.clear();
            shown = wanted.start..wanted.start;
        }
        (shown.start..wanted.start).filter_map(|_| self.list.first_element_child()).for_each(|row| row.remove());
        (wanted.end..shown.end).filter_map(|_| self.list.last_element_child()).for_each(|row| row.remove());
        (wanted.start..shown.start).rev().for_each(|row| drop(self.list.prepend_with_node_1(&self.row(row))));
        (shown.end..wanted.end).for_each(|row| self.list.add(&self.row(row)));
    }

    /// Makes a row in a frame that has nothing to lay out, so that the frame that adds it need not.
    fn prepare(&self, row: usize) {
        if row < self.rows.borrow().all.len() {
            self.prepared.set(Some((row, self.row(row))));
        }
    }

    fn row(&self, index: usize) -> El {
        if let Some((_, element)) = self.prepared.take().filter(|(prepared, _)| *prepared == index) {
            return element;
        }
        let (element, row) = (el("div"), &self.rows.borrow().all[index]);
        element.style_px("top", row.top as f64);
        row.chapter.iter().for_each(|levels| element.add(&self.chapter(levels.clone())));
        row.levels.clone().for_each(|level| element.add(&self.card(level)));
        element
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

    fn card(&self, index: usize) -> El {
        let level = &self.collection.levels[index];
        let card = el("button.level")
            .attr("data-index", &index.to_string())
            .child(&thumbnail(&level.text("board")))
            .child(&el("span.name").text(&catalogue::numbered(index, &level.text("title"))));
        if let Some(stars) = self.stars(index) {
            let words = [text::solved_mark(), &widgets::stars_in_words(stars)].join(" · ");
            card.add(&widgets::stars(stars).attr("aria-label", &words));
        } else if self.progress.is_solved(&level.content_key) {
            let mark = el("span.solved").attr("role", "img").attr("aria-label", text::solved_mark());
            card.add(&mark.child(&icons::icon(icons::CHECK)));
        }
        if self.current == Some(index) {
            card.set_bool("aria-current", true);
        }
        card
    }
}

/// The level whose card holds an element.
fn index_of(element: El) -> Option<usize> {
    element.within(".level")?.get_attribute("data-index")?.parse().ok()
}
