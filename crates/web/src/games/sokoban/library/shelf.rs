//! A collection's levels as cards. Only those near the view exist, so ten thousand scroll as smoothly as ten.

use super::super::catalogue::{self, CAMPAIGN};
use super::super::text;
use super::rows::Rows;
use super::thumbnail::thumbnail;
use super::{collection, showpiece};
use crate::browser::element::{El, el};
use crate::browser::events::Listener;
use crate::browser::window;
use crate::language::count;
use crate::play::Context;
use crate::ui::{icons, widgets};
use gezi_client::levels::{Collection, Progress, content_key};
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
    /// The chapter whose showpiece is being played.
    current_showpiece: Option<usize>,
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
    pub fn new(
        cx: Context,
        collection: Rc<Collection>,
        progress: Progress,
        current: Option<usize>,
        current_showpiece: Option<usize>,
    ) -> Rc<Shelf> {
        let list = el("div.levels");
        let shelf = Rc::new_cyclic(|shelf: &Weak<Shelf>| {
            let shelf = shelf.clone();
            Shelf {
                element: el("div.shelf").child(&list),
                ours: gezi_levels::campaign().filter(|_| collection.heading.id == CAMPAIGN).collect(),
                collection,
                progress,
                current,
                current_showpiece,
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
            let Some(target) = El::target_of(event) else { return };
            number_of(&target, "data-showpiece").into_iter().for_each(|chapter| showpiece::play(cx, chapter));
            index_of(target).into_iter().for_each(|index| collection::play(cx, &clicked.collection, index));
        });
        shelf
    }

    pub fn reveal_current(&self) {
        self.lay_out();
        let showpiece = self.current_showpiece.and_then(|chapter| self.rows.borrow().middle_of_showpiece(chapter));
        match showpiece {
            Some(middle) => self.centre(middle),
            None => self.scroll_to(self.current.unwrap_or(0)),
        }
        self.list.find("[aria-current]").iter().for_each(El::take_focus);
    }

    /// Brings a level to the middle.
    pub fn scroll_to(&self, index: usize) {
        let middle = self.rows.borrow().middle_of(index);
        self.centre(middle);
    }

    fn centre(&self, middle: usize) {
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
        if let Some(chapter) = self.ours.get(row.levels.end - 1).map(|level| level.chapter) {
            element.set("data-chapter", &chapter.to_string());
            let showpiece = gezi_levels::showpieces().nth(chapter).filter(|_| row.levels.is_empty());
            showpiece.iter().for_each(|level| element.add(&self.showpiece(level)));
        }
        element
    }

    fn stars(&self, index: usize) -> Option<u8> {
        self.progress.stars(&self.collection.levels[index].content_key, self.ours.get(index)?.par.into())
    }

    fn chapter(&self, levels: Range<usize>) -> El {
        let title = catalogue::chapter_title(self.ours[levels.start].chapter);
        let (most, earned) =
            (3 * levels.len() as u64, levels.filter_map(|index| self.stars(index)).map(u64::from).sum());
        let tally = el("span.tally")
            .attr("role", "img")
            .attr("aria-label", &count(text::chapter_stars(), &[earned, most]))
            .child(&icons::icon(icons::STAR))
            .child(&el("span").text(&count("{0}/{1}", &[earned, most])));
        el("h3.chapter").child(&el("span").text(title)).child(&tally)
    }

    fn showpiece(&self, level: &gezi_levels::Level) -> El {
        let card = showpiece::card(level);
        let key = content_key(level.board);
        self.mark(&card, &key, self.progress.stars(&key, level.par.into()));
        if self.current_showpiece == Some(level.chapter) {
            card.set_bool("aria-current", true);
        }
        card
    }

    fn card(&self, index: usize) -> El {
        let level = &self.collection.levels[index];
        let card = el("button.level")
            .attr("data-index", &index.to_string())
            .child(&thumbnail(&level.text("board")))
            .child(&el("span.name").text(&catalogue::numbered(index, &level.text("title"))));
        self.mark(&card, &level.content_key, self.stars(index));
        if self.current == Some(index) {
            card.set_bool("aria-current", true);
        }
        card
    }

    fn mark(&self, card: &El, content_key: &str, stars: Option<u8>) {
        if let Some(stars) = stars {
            card.add(&earned(stars));
        } else if self.progress.is_solved(content_key) {
            let mark = el("span.solved").attr("role", "img").attr("aria-label", text::solved_mark());
            card.add(&mark.child(&icons::icon(icons::CHECK)));
        }
    }
}

fn earned(stars: u8) -> El {
    widgets::stars(stars).attr("aria-label", &[text::solved_mark(), &widgets::stars_in_words(stars)].join(" · "))
}

/// The level whose card holds an element.
fn index_of(element: El) -> Option<usize> {
    number_of(&element, "data-index")
}

fn number_of(element: &El, attribute: &str) -> Option<usize> {
    element.within(".level")?.get_attribute(attribute)?.parse().ok()
}
