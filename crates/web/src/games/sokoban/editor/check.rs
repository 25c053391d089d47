//! Has the solver try the draft.

use super::super::solver::search::{self, LIMIT_SECONDS};
use super::super::solver::text;
use super::Editor;
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::language::count;
use crate::ui::{icons, screen, widgets};
use crate::worker::Job;
use gezi_protocol::worker::{Failure, Finding, Solve};

pub struct Check {
    /// It cancels the search that it started.
    pub button: El,
    pub progress: El,
    job: Option<Job<Solve>>,
}

impl Check {
    pub fn new() -> Check {
        let button = el("button.tool").on_click(|| _ = screen::with(Editor::check_or_cancel));
        Check { button, progress: el("span.progress"), job: None }
    }

    /// Any search that was under way ends.
    pub fn set(&mut self, job: Option<Job<Solve>>) {
        let (icon, label) =
            if job.is_some() { (icons::CLOSE, crate::text::cancel()) } else { (icons::CHECK, text::check()) };
        self.button.clear();
        self.button.add(&widgets::labelled("span.face", icon, label));
        self.progress.clear();
        self.job = job;
    }
}

impl Editor {
    fn check_or_cancel(&mut self) {
        let Some(board) = self.draft.check().ok().filter(|_| self.check.job.is_none()) else { return self.judge() };
        let (job, finding) = search::start(&board, LIMIT_SECONDS, |progress| {
            screen::with(move |editor: &mut Editor| editor.check.progress.set_text(&progress));
        });
        self.check.set(Some(job));
        self.verdict.set_text(text::searching());
        spawn(async {
            let words = match finding.await {
                Ok(Finding::Solved { pushes, .. }) => Some(count(text::solvable_in(), &[pushes])),
                Ok(Finding::Unsolvable) => Some(text::proven_unsolvable().into()),
                Ok(Finding::GaveUp) => Some(text::gave_up().into()),
                Err(Failure::Cancelled) => return,
                Err(_) => None,
            };
            screen::with(move |editor: &mut Editor| {
                editor.judge();
                words.iter().for_each(|words| editor.verdict.set_text(words));
            });
        });
    }
}
