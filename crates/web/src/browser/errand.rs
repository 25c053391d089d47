//! A task that ends with its owner.

use super::spawn;
use gezi_client::platform::Task;
use std::cell::Cell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Poll, Waker};

/// Once it is dropped, its task never runs again.
pub struct Errand(Rc<Cell<Option<Waker>>>);

impl Errand {
    pub fn start(task: impl Future<Output = ()> + 'static) -> Errand {
        let errand = Errand(Rc::default());
        let (owner, mut task): (_, Task<()>) = (Rc::downgrade(&errand.0), Box::pin(task));
        spawn(poll_fn(move |context| {
            let Some(()) = owner.upgrade().map(|waker| waker.set(Some(context.waker().clone()))) else {
                return Poll::Ready(());
            };
            task.as_mut().poll(context)
        }));
        errand
    }
}

impl Drop for Errand {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(Waker::wake);
    }
}
