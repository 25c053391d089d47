//! What the coaches of 2048 and Snake share: an engine that stays at hand, and a layer over the board.

use super::stage::Stage;
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::text;
use crate::ui::{screen, toast};
use crate::worker::Job;
use js_sys::Uint8Array;
use std::cell::Cell;
use std::rc::Rc;

/// One worker for many questions. Only the answer to the latest is kept, and it asks for a frame when it comes.
#[derive(Default)]
pub struct Engine {
    job: Option<Job>,
    reply: Rc<Cell<Option<Option<String>>>>,
}

impl Engine {
    pub fn ask(&mut self, task: &str, arguments: &str, bytes: &[u8], on_progress: fn(&str)) {
        let bytes = Uint8Array::from(bytes);
        match &mut self.job {
            Some(job) => job.ask_again(task, arguments, &bytes),
            None => self.job = Job::start(task, arguments, &bytes, on_progress),
        }
        self.reply = Rc::default();
        let (reply, answer) = (self.reply.clone(), self.job.as_ref().map(Job::answer));
        spawn(async move {
            reply.set(Some(async { answer?.await.ok() }.await));
            screen::request_frame();
        });
    }

    /// The answer, once it has come. It is `Some(None)` after a failure, of which the player is told.
    pub fn answer<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<Option<T>> {
        let reply = self.reply.take()?;
        let answer = reply.as_deref().and_then(read);
        if answer.is_none() {
            self.job = None;
            toast::warn(if reply.is_some() { text::beyond_coach() } else { text::part_failed() });
        }
        Some(answer)
    }
}

/// Covers the board until it is dropped.
pub struct Overlay(pub El);

impl Overlay {
    pub fn on(stage: &Stage) -> Self {
        let layer = el("div.overlay").attr("aria-hidden", "true");
        let _ = stage.board.element().after_with_node_1(&layer);
        Overlay(layer)
    }
}

impl Drop for Overlay {
    fn drop(&mut self) {
        self.0.remove();
    }
}
