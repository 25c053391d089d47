//! Work off the main thread. Each job has a worker of its own, so dropping the job cancels it and
//! gives its memory back.

use crate::browser::{by_id, window};
use crate::text;
use gezi_rules::json::Json;
use js_sys::{Array, Function, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, Worker};

/// Why a job has no answer.
pub enum Stopped {
    Cancelled,
    Failed,
}

pub struct Job {
    worker: Worker,
    answer: Promise,
    resolve: Function,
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
        let worker = Worker::new(&addresses.get_string("script")?).ok()?;
        let mut ends = None;
        let answer = Promise::new(&mut |resolve, reject| ends = Some((resolve, reject)));
        let (resolve, reject) = ends?;
        worker.set_onerror(Some(&reject));
        let answered = resolve.clone();
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            let field = |name: &str| Reflect::get(&event.data(), &name.into()).ok().filter(JsValue::is_string);
            match (field("progress"), field("answer")) {
                (Some(progress), _) => on_progress(&progress.as_string().unwrap_or_default()),
                (_, Some(answer)) => drop(answered.call1(&JsValue::NULL, &answer)),
                _ => drop(reject.call0(&JsValue::NULL)),
            }
        });
        worker.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        worker.post_message(&Array::of4(&module.into(), &task.into(), &arguments.into(), bytes)).ok()?;
        Some(Job { worker, answer, resolve, _on_message: on_message })
    }

    /// It does not keep the job alive.
    pub fn answer(&self) -> impl Future<Output = Result<String, Stopped>> + use<> {
        let answer = JsFuture::from(self.answer.clone());
        async { answer.await.map_err(|_| Stopped::Failed)?.as_string().ok_or(Stopped::Cancelled) }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.terminate();
        let _ = self.resolve.call0(&JsValue::NULL);
    }
}

/// Runs a task to its end. The error is for the player.
pub async fn ask(task: &str, arguments: &str, bytes: &Uint8Array) -> Result<String, String> {
    let answer = async {
        let job = Job::start(task, arguments, bytes, |_| {})?;
        job.answer().await.ok()
    };
    answer.await.ok_or_else(|| text::part_failed().into())
}
