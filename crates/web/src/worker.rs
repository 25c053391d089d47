//! Work off the main thread. Each job has a worker of its own, so dropping the job cancels it and
//! gives its memory back.

use crate::browser::{by_id, console, window};
use crate::text;
use gezi_json::Json;
use gezi_protocol::worker::{Failure, Message, Task, read_answer};
use js_sys::{Array, Function, Promise, Reflect, Uint8Array};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, Url, Worker};

pub struct Job<T> {
    /// Or why there is none.
    connection: Result<Connection, String>,
    /// The message that ends the latest task.
    ending: Option<Promise>,
    task: PhantomData<T>,
}

impl<T: Task> Job<T> {
    pub fn start(task: &T, on_progress: impl Fn(T::Progress) + 'static) -> Self {
        Job::start_with_bytes(task, &task.bytes().into(), on_progress)
    }

    /// For bytes that are outside the page's own memory, and need not pass through it.
    pub fn start_with_bytes(task: &T, bytes: &Uint8Array, on_progress: impl Fn(T::Progress) + 'static) -> Self {
        let connection =
            Connection::open(Box::new(move |report| T::Progress::read(report).into_iter().for_each(&on_progress)));
        let mut job =
            Job { connection: connection.map_err(|error| console::cause(&error)), ending: None, task: PhantomData };
        job.post(task, bytes);
        job
    }

    /// Gives the same worker another task, which it starts when it has finished the ones before.
    pub fn ask_again(&mut self, task: &T) {
        self.post(task, &task.bytes().into());
    }

    fn post(&mut self, task: &T, bytes: &Uint8Array) {
        self.ending =
            self.connection.as_ref().ok().map(|connection| connection.post(T::NAME, &task.arguments(), bytes));
    }

    /// The answer to the latest task. It does not keep the job alive. A failure leaves its cause in the console.
    pub fn answer(&self) -> impl Future<Output = Result<T::Answer, Failure>> + use<T> {
        let text =
            answer_text(self.ending.clone().ok_or_else(|| self.connection.as_ref().err().cloned().unwrap_or_default()));
        async { text.await.and_then(|text| read_answer::<T>(&text)).inspect_err(|failure| log(T::NAME, failure)) }
    }

    /// Keeps the job until it has its answer.
    pub async fn finish(self) -> Result<T::Answer, Failure> {
        self.answer().await
    }
}

/// What to tell the player. `refused` is for a task that ran, and could make nothing of what it was given.
pub fn explain(failure: &Failure, refused: &'static str) -> &'static str {
    match failure {
        Failure::NotStarted(_) => text::part_failed(),
        Failure::Refused(_) => refused,
        Failure::Crashed(_) | Failure::Unreadable(_) | Failure::Cancelled => text::work_broke_off(),
    }
}

fn log(task: &str, failure: &Failure) {
    if *failure != Failure::Cancelled {
        console::warn(task, failure.to_string());
    }
}

async fn answer_text(ending: Result<Promise, String>) -> Result<String, Failure> {
    let ending = JsFuture::from(ending.map_err(Failure::NotStarted)?).await.unwrap_or_default();
    field(&ending, "answer").ok_or_else(|| match (field(&ending, "notStarted"), field(&ending, "message")) {
        _ if ending.is_null() => Failure::Cancelled,
        (_, Some(cause)) => Failure::Crashed(cause),
        // The browser's event for a script that did not load has no message.
        (cause, None) => Failure::NotStarted(cause.unwrap_or_else(|| "its script did not load".into())),
    })
}

fn field(message: &JsValue, name: &str) -> Option<String> {
    Reflect::get(message, &name.into()).ok()?.as_string()
}

/// For each task that has not ended, in order, the function that takes its last message.
type Waiting = Rc<RefCell<VecDeque<Function>>>;

struct Connection {
    worker: Worker,
    module: JsValue,
    weights: JsValue,
    waiting: Waiting,
    _on_event: Closure<dyn Fn(MessageEvent)>,
}

impl Connection {
    fn open(on_progress: Box<dyn Fn(&str)>) -> Result<Connection, JsValue> {
        let block = by_id("worker").and_then(|block| block.text_content()).unwrap_or_default();
        let address =
            |name| Json::parse(&block).ok().and_then(|json| json.get_string(name)).ok_or("the page names no worker");
        let module = Url::new_with_base(&address("wasm")?, &window().location().href()?)?.href().into();
        let weights = Reflect::get(by_id("weights").ok_or("the page names no weights")?.as_ref(), &"href".into())?;
        let (worker, waiting) = (Worker::new(&address("script")?)?, Waiting::default());
        let to_end = waiting.clone();
        let on_event = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            let message = if event.type_() == "message" { event.data() } else { event.into() };
            if let Some(report) = field(&message, "progress") {
                on_progress(&report);
            } else if Reflect::has(&message, &"answer".into()) == Ok(true) {
                to_end.borrow_mut().pop_front().map(|take| take.call1(&JsValue::NULL, &message));
            } else {
                end_all(&to_end, &message);
            }
        });
        worker.set_onmessage(Some(on_event.as_ref().unchecked_ref()));
        worker.set_onerror(Some(on_event.as_ref().unchecked_ref()));
        Ok(Connection { worker, module, weights, waiting, _on_event: on_event })
    }

    fn post(&self, task: &str, arguments: &str, bytes: &Uint8Array) -> Promise {
        let ending = Promise::new(&mut |take, _| self.waiting.borrow_mut().push_back(take));
        let message = Array::of5(&self.module, &task.into(), &arguments.into(), bytes, &self.weights);
        if let Err(error) = self.worker.post_message(&message) {
            end_all(&self.waiting, &error);
        }
        ending
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
        end_all(&self.waiting, &JsValue::NULL);
    }
}

fn end_all(waiting: &Waiting, message: &JsValue) {
    waiting.take().into_iter().for_each(|take| drop(take.call1(&JsValue::NULL, message)));
}
