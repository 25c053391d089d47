//! The dialog that has the worker shorten a solution. Each gain is stored as it comes, so leaving loses nothing.

use super::super::{game, text};
use super::collection::if_read;
use super::stored::Stored;
use super::{SCISSORS, solutions, words};
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::{count, fill};
use crate::play::Context;
use crate::ui::{dialog, icons, toast, widgets};
use crate::worker::{self, Job};
use gezi_client::levels::lurd::{Lurd, Measure};
use gezi_client::levels::shortened;
use gezi_protocol::worker::{Failure, Shorten, Shortened};
use gezi_rules::Session;
use std::cell::RefCell;
use std::rc::Rc;

const LIMIT_SECONDS: u64 = 60;

/// Only the dialog's listeners hold it, so closing the dialog ends the job.
struct Shortener {
    cx: Context,
    start: Session,
    content_key: String,
    /// A run starts from the best of these, and adds its result.
    solutions: RefCell<Vec<Lurd>>,
    run: RefCell<Option<Run>>,
    /// What the last run gained.
    result: RefCell<Option<Lurd>>,
    element: El,
    status: El,
    bar: El,
    stop: El,
    watch: El,
    /// For each measure, its button and the figures on it.
    choices: [(El, El); 2],
}

struct Run {
    _job: Job<Shorten>,
    measure: Measure,
    before: Lurd,
    best: Lurd,
}

/// `None` if there is nothing to shorten.
pub fn title(stored: &Stored) -> Option<&'static str> {
    let own = stored.own().next().map(|_| words::shorten_mine());
    own.or_else(|| stored.in_file.first().map(|_| words::shorten_files()))
}

/// For the game on the play screen, which has just solved its level and may not be in storage.
pub async fn open(cx: Context, current: Session) {
    let Some(mut stored) = if_read(Stored::load(cx, current.restarted()).await) else { return };
    stored.played.extend(Lurd::read(&current, current.record().actions()));
    show(cx, &stored);
}

pub fn show(cx: Context, stored: &Stored) {
    let Some(title) = title(stored) else { return };
    let mut solutions: Vec<Lurd> = stored.own().cloned().collect();
    if solutions.is_empty() {
        solutions.clone_from(&stored.in_file);
    }
    solutions.extend_from_slice(&stored.shortened);
    let choice = |name| {
        let figures = el("span.note");
        let words = el("span.two-lines").child(&el("span").text(name)).child(&figures);
        (el("button").child(&icons::icon(SCISSORS)).child(&words), figures)
    };
    let this = Rc::new(Shortener {
        cx,
        start: stored.start.clone(),
        content_key: stored.content_key.clone(),
        solutions: RefCell::new(solutions),
        run: RefCell::default(),
        result: RefCell::default(),
        element: el("div.shortener"),
        status: el("p").attr("role", "status"),
        bar: el("progress").attr("aria-label", words::shortening()).attr("max", &(LIMIT_SECONDS * 1000).to_string()),
        stop: el("button.chip").text(words::stop()),
        watch: widgets::labelled("button.primary", icons::PLAY, words::watch()),
        choices: [words::fewer_moves(), words::fewer_pushes()].map(choice),
    });
    let list = el("div.menu");
    for (measure, (button, _)) in Measure::ALL.into_iter().zip(&this.choices) {
        let this = this.clone();
        list.add(&button.clone().on_click(move || this.begin(measure)));
    }
    let (stopped, watched) = (this.clone(), this.clone());
    let working = el("div.working")
        .child(&el("div").child(&this.status).child(&this.bar))
        .child(&this.stop.clone().on_click(move || stopped.end(None)))
        .child(&this.watch.clone().on_click(move || watched.watch()));
    this.choices[0].0.flag("data-autofocus", true);
    this.draw(words::about_shortening());
    dialog::open(title, &this.element.clone().child(&working).child(&list));
}

fn figures(solution: &Lurd) -> String {
    count(text::solved_in(), &[solution.moves(), solution.pushes()])
}

impl Shortener {
    fn draw(&self, status: &str) {
        let running = self.run.borrow().as_ref().map(|run| run.measure);
        self.status.set_text(status);
        [&self.bar, &self.stop].into_iter().for_each(|element| element.flag("hidden", running.is_none()));
        self.watch.flag("hidden", self.result.borrow().is_none());
        for (measure, (button, note)) in Measure::ALL.into_iter().zip(&self.choices) {
            button.set_bool("aria-current", running == Some(measure));
            note.set_text(&measure.best(self.solutions.borrow().iter()).map(figures).unwrap_or_default());
        }
    }

    fn begin(self: &Rc<Self>, measure: Measure) {
        self.put_away();
        let Some(before) = measure.best(self.solutions.borrow().iter()).cloned() else { return };
        let (board, for_pushes) = (game(&self.start).level().rows(), measure == Measure::Pushes);
        let (reported, answered) = (Rc::downgrade(self), Rc::downgrade(self));
        let task = Shorten { board, steps: before.steps(), for_pushes, seconds: LIMIT_SECONDS };
        let job = Job::start(&task, move |report| reported.upgrade().iter().for_each(|this| this.hear(&report)));
        let answer = job.answer();
        self.result.take();
        self.run.replace(Some(Run { _job: job, measure, best: before.clone(), before }));
        self.bar.set("value", "0");
        self.draw(words::shortening());
        self.stop.take_focus();
        spawn(async move {
            let answer = answer.await;
            let Some(this) = answered.upgrade().filter(|_| answer != Err(Failure::Cancelled)) else { return };
            answer.iter().for_each(|report| this.hear(report));
            this.end(answer.err());
        });
    }

    /// Takes a report's solution if it is better, and the page's own replay of it solves the level.
    fn hear(&self, report: &Shortened) {
        let mut run = self.run.borrow_mut();
        let Some(run) = run.as_mut() else { return };
        self.bar.set("value", &report.ms.to_string());
        let is_news = [report.steps.len() as u64, report.pushes] != run.best.cost(Measure::Moves);
        let replayed = is_news.then(|| Lurd::replayed(&self.start, &report.steps)).flatten();
        if let Some(better) = replayed.filter(|new| new.cost(run.measure) < run.best.cost(run.measure)) {
            self.status.set_text(&fill(words::best_so_far(), &[&figures(&better)]));
            run.best = better.clone();
            let (cx, key) = (self.cx, self.content_key.clone());
            spawn(async move { _ = if_read(shortened::keep(&cx.client, &key, better).await) });
        }
    }

    /// Ends the job. If it has gained anything, this gives the solution before and after.
    fn put_away(&self) -> Option<(Lurd, Lurd)> {
        let Run { before, best, .. } = self.run.take().filter(|run| run.best != run.before)?;
        self.solutions.borrow_mut().push(best.clone());
        Some((before, best))
    }

    fn end(&self, failure: Option<Failure>) {
        let had_focus = self.element.find(".working :focus").is_some();
        let (gain, failure) =
            (self.put_away(), failure.map(|failure| worker::explain(&failure, words::not_shortened())));
        let status = match &gain {
            Some((before, after)) => {
                failure.into_iter().for_each(toast::warn);
                count(words::gained(), &[before.moves(), after.moves(), before.pushes(), after.pushes()])
            }
            None => failure.unwrap_or(words::nothing_shorter()).into(),
        };
        let next = if gain.is_some() { &self.watch } else { &self.choices[0].0 };
        self.result.replace(gain.map(|(_, after)| after));
        self.draw(&status);
        if had_focus {
            next.take_focus();
        }
    }

    fn watch(&self) {
        let record =
            self.result.borrow().as_ref().map(|result| solutions::to_watch(&self.start, result.letters(), true));
        record.iter().for_each(|record| self.cx.go(&record.to_link()));
    }
}
