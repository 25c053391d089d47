//! What came of an import: its problems, and the question whose solutions it has brought.

use super::super::text;
use super::collection::or_tell;
use super::numeric::{self, Maps};
use super::{problems, words};
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::{count, fill};
use crate::play::Context;
use crate::ui::{dialog, toast};
use gezi_client::levels::imported;
use gezi_client::levels::{Collection, Level};
use gezi_protocol::worker::{BrokenLevel, FileDoubt};
use std::rc::Rc;

/// Of a file's broken levels, and of its doubtful lines.
const PROBLEMS_SHOWN: usize = 50;

#[derive(Default)]
pub struct Report {
    /// The name of the file that is being read. A pasted text has none.
    file: String,
    files: u64,
    /// The ids of the collections.
    added: Vec<String>,
    /// The levels that came with moves.
    levels: Vec<Level>,
    maps: Vec<Maps>,
    lines: Vec<String>,
    problems: u64,
    has_broken_level: bool,
    /// Why a whole file was left out. If there is no other file, that is all there is to say.
    failure: Option<String>,
}

impl Report {
    pub fn begin(&mut self, file: &str) {
        (self.file, self.files) = (file.into(), self.files + 1);
    }

    pub fn add(&mut self, collection: Collection) {
        self.added.push(collection.heading.id);
        self.levels.extend(collection.levels.into_iter().filter(|level| !level.solutions().is_empty()));
    }

    pub fn add_maps(&mut self, maps: Maps) {
        self.maps.push(maps);
    }

    pub fn note(&mut self, broken: &[BrokenLevel], doubts: &[FileDoubt]) {
        let of_levels = broken.iter().take(PROBLEMS_SHOWN).map(problems::of_level);
        for line in of_levels.chain(doubts.iter().take(PROBLEMS_SHOWN).map(problems::of_line)) {
            self.lines.push(self.named(&line));
        }
        self.problems += (broken.len() + doubts.len()) as u64;
        self.has_broken_level |= !broken.is_empty();
    }

    pub fn fail(&mut self, reason: &str) {
        self.lines.push(self.named(reason));
        (self.failure, self.problems) = (Some(self.named(reason)), self.problems + 1);
    }

    /// For a fault at one place of a file, which leaves it unclear what became of the rest.
    pub fn refuse(&mut self, reason: &str) {
        self.fail(reason);
        self.failure = Some(fill(crate::text::import_failed(), &[&self.named(reason)]));
    }

    fn named(&self, problem: &str) -> String {
        if self.file.is_empty() { problem.into() } else { fill(words::in_file(), &[&self.file, problem]) }
    }

    fn summary(&self) -> String {
        if self.files > 1 {
            let words = if self.problems > 0 { words::files_with_problems() } else { words::files_added() };
            return count(words, &[self.added.len() as u64, self.files, self.problems]);
        }
        let words = match self.problems {
            0 => words::levels_added(),
            _ if self.added.is_empty() => text::only_problems(),
            _ if self.has_broken_level => text::some_problems(),
            _ => text::only_doubts(),
        };
        count(words, &[self.problems])
    }

    pub fn show(self, cx: Context) {
        if let Some(failure) = self.failure.as_ref().filter(|_| self.files == 1) {
            return toast::warn(failure);
        }
        let asks = imported::can_claim(&self.levels);
        if self.problems == 0 && !asks && (self.files == 1 || self.added.is_empty()) {
            return self.go_on(cx);
        }
        let content = el("div.stack").child(&el("p").text(&self.summary()));
        if !self.maps.is_empty() {
            content.add(&el("p.note").text(&count(words::maps_follow(), &[self.maps.len() as u64])));
        }
        if !self.lines.is_empty() {
            let list = el("ol.problems").attr("tabindex", "0");
            self.lines.iter().for_each(|line| list.add(&el("li").text(line)));
            content.add(&list);
        }
        let report = Rc::new(self);
        if asks {
            content.add(&report.question(cx));
        } else if !report.added.is_empty() || !report.maps.is_empty() {
            let label = if report.maps.is_empty() { text::show_levels() } else { words::go_on() };
            content
                .add(&el("button.primary").attr("data-autofocus", "").text(label).on_click(move || report.go_on(cx)));
        }
        dialog::open(text::add_levels(), &content);
    }

    /// Closing the dialog is a no.
    fn question(self: Rc<Self>, cx: Context) -> El {
        let (claimed, yes) = (self.clone(), el("button.primary").text(words::mine()));
        let pressed = yes.clone();
        let yes = yes.on_click(move || spawn(claimed.clone().claim(cx, pressed.clone())));
        let no = el("button.chip").attr("data-autofocus", "").text(words::not_mine()).on_click(move || self.go_on(cx));
        el("div.stack.whose")
            .attr("role", "group")
            .attr("aria-label", words::whose())
            .child(&el("p").child(&el("b").text(words::whose())))
            .child(&el("p.note").text(words::about_whose()))
            .child(&el("div.choices").child(&yes).child(&no))
    }

    async fn claim(self: Rc<Self>, cx: Context, button: El) {
        button.flag("disabled", true);
        let is_done = or_tell(imported::claim(&cx.client, &self.levels).await).is_some();
        button.flag("disabled", false);
        if is_done && button.is_connected() {
            self.go_on(cx);
        }
    }

    fn go_on(&self, cx: Context) {
        numeric::open(cx, self.maps.clone(), self.added.first().cloned());
    }
}
