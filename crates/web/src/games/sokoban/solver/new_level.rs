//! The dialog that has the worker make a level.

use super::super::catalogue;
use super::text;
use crate::browser::element::{El, el};
use crate::browser::{random, spawn};
use crate::play::{self, Context};
use crate::ui::dialog;
use crate::worker::{Job, Stopped};
use gezi_json::{Json, Object};
use gezi_rules::Record;
use gezi_rules::sokoban::{KIND, setup};
use js_sys::Uint8Array;
use std::cell::Cell;
use std::rc::Rc;

/// Only the dialog's listeners hold it, so closing the dialog cancels the job.
struct Maker {
    cx: Context,
    job: Cell<Option<Job>>,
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
        let request = || Object::new().number("difficulty", difficulty.into());
        let seed = random() >> 32;
        let arguments = request().number("seed", seed).finish();
        let Some(job) = Job::start("generate", &arguments, &Uint8Array::new_with_length(0), |_| {}) else {
            return self.rest(crate::text::part_failed());
        };
        let (answer, maker, meta) = (job.answer(), Rc::downgrade(self), request().number("seed", seed));
        self.job.set(Some(job));
        self.show(text::making(), Some(difficulty));
        spawn(async move {
            let answer = answer.await;
            let Some(maker) = maker.upgrade().filter(|maker| maker.status.is_connected()) else { return };
            match answer.map(|answer| record(&answer, meta)) {
                Ok(Some(record)) => play::choose(maker.cx, &record),
                Err(Stopped::Cancelled) => {}
                _ => maker.rest(crate::text::part_failed()),
            }
        });
    }
}

/// The record's `meta` keeps the par and the solution, so that they outlast a reload.
fn record(answer: &str, meta: Object) -> Option<Record> {
    let answer = Json::parse(answer).ok()?;
    let meta = meta.number("par", answer.get_u64("pushes")?).string("solution", &answer.get_string("steps")?);
    Record::new(&KIND, &setup(&answer.get_string("board")?), 0).ok()?.with_meta(&meta.finish()).ok()
}
