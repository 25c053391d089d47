//! Work off the main thread. Each job has a worker of its own, so dropping the job cancels it and
//! gives its memory back.

use crate::browser::{by_id, window};
use crate::text;
use gezi_json::Json;
use js_sys::{Array, Function, Promise, Reflect, Uint8Array};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, Worker};

/// Why a job has no answer.
pub enum Stopped {
    Cancelled,
    Failed,
}

/// For each task that has no answer yet, in order, the function that takes it.
type Waiting = Rc<RefCell<VecDeque<Function>>>;

pub struct Job {
    worker: Worker,
    /// Of the latest task: its text, `null` if it was cancelled, or `undefined` if it failed.
    answer: Promise,
    waiting: Waiting,
    _on_message: Closure<dyn Fn(MessageEvent)>,
}

impl Job {
    /// `arguments` is JSON, and `on_progress` gets the task's own reports.
    pub fn start(task: &str, arguments: &str, bytes: &Uint8Array, on_progress: impl Fn(&str) + 'static) -> Option<Job> {
        Job::start_boxed(task, arguments, bytes, Box::new(on_progress))
    }

    fn start_boxed(task: &str, arguments: &str, bytes: &Uint8Array, on_progress: Box<dyn Fn(&str)>) -> Option<Job> {
        let block = by_id("worker")?.text_content()?;
        let addresses = Json::parse(&block).ok()?;
        let module =
            web_sys::Url::new_with_base(&addresses.get_string("wasm")?, &window().location().href().ok()?).ok()?.href();
        let weights = Reflect::get(by_id("weights")?.as_ref(), &"href".into()).ok()?;
        let worker = Worker::new(&addresses.get_string("script")?).ok()?;
        let waiting = Waiting::default();
        let to_answer = waiting.clone();
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            let field = |name: &str| Reflect::get(&event.data(), &name.into()).ok().filter(JsValue::is_string);
            match (field("progress"), field("answer")) {
                (Some(progress), _) => on_progress(&progress.as_string().unwrap_or_default()),
                (_, Some(answer)) => {
                    drop(to_answer.borrow_mut().pop_front().map(|take| take.call1(&JsValue::NULL, &answer)))
                }
                _ => end_all(&to_answer, &JsValue::UNDEFINED),
            }
        });
        worker.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        worker.set_onerror(Some(on_message.as_ref().unchecked_ref()));
        let message = Array::of5(&module.into(), &task.into(), &arguments.into(), bytes, &weights);
        Some(Job { answer: post(&worker, &waiting, &message), worker, waiting, _on_message: on_message })
    }

    /// Gives the same worker another task, which it starts when it has finished the ones before.
    pub fn ask_again(&mut self, task: &str, arguments: &str, bytes: &Uint8Array) {
        let message = Array::of4(&"".into(), &task.into(), &arguments.into(), bytes);
        self.answer = post(&self.worker, &self.waiting, &message);
    }

    /// The answer to the latest task. It does not keep the job alive.
    pub fn answer(&self) -> impl Future<Output = Result<String, Stopped>> + use<> {
        let answer = JsFuture::from(self.answer.clone());
        async {
            let answer = answer.await.unwrap_or(JsValue::UNDEFINED);
            answer.as_string().ok_or(if answer.is_null() { Stopped::Cancelled } else { Stopped::Failed })
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
        end_all(&self.waiting, &JsValue::NULL);
    }
}

fn post(worker: &Worker, waiting: &Waiting, message: &Array) -> Promise {
    let answer = Promise::new(&mut |take, _| waiting.borrow_mut().push_back(take));
    if worker.post_message(message).is_err() {
        end_all(waiting, &JsValue::UNDEFINED);
    }
    answer
}

fn end_all(waiting: &Waiting, answer: &JsValue) {
    waiting.take().into_iter().for_each(|take| drop(take.call1(&JsValue::NULL, answer)));
}

/// Runs a task to its end. The error is for the player.
pub async fn ask(task: &str, arguments: &str, bytes: &Uint8Array) -> Result<String, String> {
    let answer = async {
        let job = Job::start(task, arguments, bytes, |_| {})?;
        job.answer().await.ok()
    };
    answer.await.ok_or_else(|| text::part_failed().into())
}
