//! The dialog that has the worker make a level.

use super::super::catalogue;
use super::text;
use crate::browser::element::{El, el};
use crate::browser::{random, spawn};
use crate::play::{self, Context};
use crate::ui::dialog;
use crate::worker::{self, Job};
use gezi_json::Object;
use gezi_protocol::worker::{Failure, Generate, NewLevel};
use gezi_rules::sokoban::{KIND, setup};
use gezi_rules::{Direction, Record};
use std::cell::Cell;
use std::rc::Rc;

/// Only the dialog's listeners hold it, so closing the dialog cancels the job.
struct Maker {
    cx: Context,
    job: Cell<Option<Job<Generate>>>,
    status: El,
    working: El,
    buttons: Vec<El>,
}

pub fn open(cx: Context, difficulty: Option<u8>) {
    let button = |difficulty| {
        let meter = el("span.meter").attr("aria-hidden", "true");
        (1..=5).for_each(|bar| meter.add(&el(if bar <= difficulty { "i.on" } else { "i" })));
        el("button").child(&meter).child(&el("span.label").text(catalogue::difficulty_name(difficulty)))
    };
    let maker = Rc::new(Maker {
        cx,
        job: Cell::new(None),
        status: el("p.note").attr("role", "status"),
        working: el("div.working"),
        buttons: (1..=5).map(button).collect(),
    });
    let list = el("div.menu");
    for (difficulty, button) in (1..).zip(&maker.buttons) {
        let maker = maker.clone();
        list.add(&button.clone().on_click(move || maker.make(difficulty)));
    }
    let cancelled = maker.clone();
    maker.working.add(&el("div").child(&maker.status).child(&el("progress").attr("aria-label", text::making())));
    maker.working.add(&el("button.chip").text(crate::text::cancel()).on_click(move || {
        cancelled.buttons[0].take_focus();
        cancelled.rest(text::about_new_level());
    }));
    maker.rest(text::about_new_level());
    dialog::open(text::new_level(), &el("div.new-level").child(&maker.working).child(&list));
    difficulty.into_iter().for_each(|difficulty| maker.make(difficulty));
}

impl Maker {
    fn show(&self, words: &str, difficulty: Option<u8>) {
        self.status.set_text(words);
        self.working.flag("data-idle", difficulty.is_none());
        (1..).zip(&self.buttons).for_each(|(own, button)| button.set_bool("aria-current", difficulty == Some(own)));
    }

    fn rest(&self, words: &str) {
        self.job.take();
        self.show(words, None);
    }

    fn make(self: &Rc<Self>, difficulty: u8) {
        let request = Generate { difficulty, seed: random() >> 32 };
        let job = Job::start(&request, |()| {});
        let (answer, maker) = (job.answer(), Rc::downgrade(self));
        self.job.set(Some(job));
        self.show(text::making(), Some(difficulty));
        spawn(async move {
            let answer = answer.await;
            let Some(maker) = maker.upgrade().filter(|maker| maker.status.is_connected()) else { return };
            match answer.map(|answer| record(request, &answer)) {
                Ok(Some(record)) => play::choose(maker.cx, &record),
                Err(Failure::Cancelled) => {}
                Err(failure) => maker.rest(worker::explain(&failure, text::not_made())),
                Ok(None) => maker.rest(text::not_made()),
            }
        });
    }
}

/// The record's `meta` keeps the par and the solution, so that they outlast a reload.
fn record(request: Generate, level: &NewLevel) -> Option<Record> {
    let meta = Object::new()
        .number("difficulty", request.difficulty.into())
        .number("seed", request.seed)
        .number("par", level.pushes)
        .string("solution", &Direction::letters(&level.steps));
    Record::new(&KIND, &setup(&level.board), 0).ok()?.with_meta(&meta.finish()).ok()
}
