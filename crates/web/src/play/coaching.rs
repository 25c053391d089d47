//! What the coaches of 2048 and Snake share: an engine that stays at hand, and a layer over the board.

use super::stage::Stage;
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::text;
use crate::ui::{screen, toast};
use crate::worker::{self, Job};
use gezi_protocol::worker::{Failure, Task};
use std::cell::Cell;
use std::rc::Rc;

/// One worker for many questions. Only the answer to the latest is kept, and it asks for a frame when it comes.
pub struct Engine<T: Task> {
    job: Option<Job<T>>,
    reply: Rc<Cell<Option<Reply<T>>>>,
}

type Reply<T> = Result<<T as Task>::Answer, Failure>;

impl<T: Task> Default for Engine<T> {
    fn default() -> Self {
        Engine { job: None, reply: Rc::default() }
    }
}

impl<T: Task + 'static> Engine<T> {
    pub fn ask(&mut self, task: &T, on_progress: fn(T::Progress)) {
        self.job.iter_mut().for_each(|job| job.ask_again(task));
        let answer = self.job.get_or_insert_with(|| Job::start(task, on_progress)).answer();
        self.reply = Rc::default();
        let reply = self.reply.clone();
        spawn(async move {
            reply.set(Some(answer.await));
            screen::request_frame();
        });
    }

    /// The answer, once it has come. It is `Some(None)` after a failure, of which the player is told.
    pub fn answer(&mut self) -> Option<Option<T::Answer>> {
        let reply = self.reply.take()?;
        if let Err(failure) = &reply {
            self.job = None;
            toast::warn(worker::explain(failure, text::beyond_coach()));
        }
        Some(reply.ok())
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
