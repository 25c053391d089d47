//! Work off the main thread. Each job has a worker of its own, so dropping the job cancels it and
//! gives its memory back.

use crate::browser::{by_id, window};
use crate::text;
use gezi_rules::json::Json;
use js_sys::{Array, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, Worker};

pub struct Job {
    worker: Worker,
    answer: JsFuture,
    _on_message: Closure<dyn Fn(MessageEvent)>,
}

impl Job {
    /// `arguments` is JSON, and `on_progress` gets the task's own reports.
    pub fn start(task: &str, arguments: &str, bytes: &Uint8Array, on_progress: fn(&str)) -> Option<Job> {
        let block = by_id("worker")?.text_content()?;
        let addresses = Json::parse(&block).ok()?;
        let module =
            web_sys::Url::new_with_base(&addresses.get_string("wasm")?, &window().location().href().ok()?).ok()?.href();
        let worker = Worker::new(&addresses.get_string("script")?).ok()?;
        let mut on_message = None;
        let answer = Promise::new(&mut |resolve, reject| {
            worker.set_onerror(Some(&reject));
            on_message = Some(Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
                let field = |name: &str| Reflect::get(&event.data(), &name.into()).ok().filter(JsValue::is_string);
                match (field("progress"), field("answer")) {
                    (Some(progress), _) => on_progress(&progress.as_string().unwrap_or_default()),
                    (_, Some(answer)) => drop(resolve.call1(&JsValue::NULL, &answer)),
                    _ => drop(reject.call0(&JsValue::NULL)),
                }
            }));
        });
        let on_message = on_message?;
        worker.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        worker.post_message(&Array::of4(&module.into(), &task.into(), &arguments.into(), bytes)).ok()?;
        Some(Job { worker, answer: answer.into(), _on_message: on_message })
    }

    pub async fn answer(&mut self) -> Option<String> {
        (&mut self.answer).await.ok()?.as_string()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.terminate();
    }
}

/// Runs a task to its end. The error is for the player.
pub async fn ask(task: &str, arguments: &str, bytes: &Uint8Array) -> Result<String, String> {
    let answer = async { Job::start(task, arguments, bytes, |_| {})?.answer().await };
    answer.await.ok_or_else(|| text::part_failed().into())
}
