//! Simulated time, chance, and the tasks that run in them.

use crate::platform::Task;
use gezi_protocol::Date;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::future::poll_fn;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker};

/// Noon of [`World::TODAY`].
const START_MS: u64 = 1_801_396_800_000;

/// A handle, which is cheap to clone.
#[derive(Clone)]
pub struct World(Rc<Inner>);

#[derive(Default)]
struct Inner {
    now: Cell<u64>,
    chance: Cell<u64>,
    last_id: Cell<u64>,
    /// With the tab that each belongs to.
    tasks: RefCell<BTreeMap<u64, (u64, Task<()>)>>,
    ready: Arc<Mutex<VecDeque<u64>>>,
    /// By when they ring.
    timers: RefCell<BTreeMap<(u64, u64), Waker>>,
}

struct TaskWaker(u64, Arc<Mutex<VecDeque<u64>>>);

impl Wake for TaskWaker {
    fn wake(self: Arc<Self>) {
        self.1.lock().unwrap().push_back(self.0);
    }
}

/// Takes its timer away when it is dropped.
struct Timer(World, (u64, u64));

impl Drop for Timer {
    fn drop(&mut self) {
        self.0.0.timers.borrow_mut().remove(&self.1);
    }
}

impl World {
    pub const TODAY: u64 = 20270131;

    pub fn new(seed: u64) -> World {
        World(Rc::new(Inner { chance: Cell::new(seed), ..Inner::default() }))
    }

    pub fn today() -> Date {
        Date::from_number(World::TODAY).unwrap()
    }

    /// Milliseconds since the world began.
    pub fn now(&self) -> u64 {
        self.0.now.get()
    }

    pub fn timestamp(&self) -> u64 {
        START_MS + self.now()
    }

    /// SplitMix64.
    pub fn random(&self) -> u64 {
        self.0.chance.set(self.0.chance.get().wrapping_add(0x9e37_79b9_7f4a_7c15));
        let mix = |value: u64, shift: u32, factor: u64| (value ^ (value >> shift)).wrapping_mul(factor);
        mix(mix(mix(self.0.chance.get(), 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb), 31, 1)
    }

    pub fn below(&self, bound: usize) -> usize {
        (self.random() % bound as u64) as usize
    }

    pub fn one_in(&self, times: usize) -> bool {
        times > 0 && self.below(times) == 0
    }

    pub(super) fn new_id(&self) -> u64 {
        self.0.last_id.replace(self.0.last_id.get() + 1) + 1
    }

    /// Tab 0 is the world itself, which is never killed.
    pub(super) fn spawn(&self, tab: u64, task: Task<()>) {
        let id = self.new_id();
        self.0.tasks.borrow_mut().insert(id, (tab, task));
        self.0.ready.lock().unwrap().push_back(id);
    }

    pub(super) fn kill(&self, tab: u64) {
        let (killed, alive): (BTreeMap<_, _>, _) = self.0.tasks.take().into_iter().partition(|(_, task)| task.0 == tab);
        self.0.tasks.replace(alive);
        drop(killed);
    }

    /// Does work that goes on even if whoever asked for it is killed, and gives its result.
    pub(super) fn elsewhere<T: 'static>(&self, work: impl Future<Output = T> + 'static) -> Task<T> {
        let shared = Rc::new((Cell::new(None), Cell::new(None::<Waker>)));
        let done = shared.clone();
        self.spawn(
            0,
            Box::pin(async move {
                done.0.set(Some(work.await));
                done.1.take().into_iter().for_each(Waker::wake);
            }),
        );
        Box::pin(poll_fn(move |context| {
            shared.1.set(Some(context.waker().clone()));
            shared.0.take().map_or(Poll::Pending, Poll::Ready)
        }))
    }

    pub fn sleep(&self, ms: u64) -> Task<()> {
        let (timer, mut has_waited) = (Timer(self.clone(), (self.now() + ms, self.new_id())), false);
        Box::pin(poll_fn(move |context| {
            let Timer(world, key) = &timer;
            if std::mem::replace(&mut has_waited, true) && !world.0.timers.borrow().contains_key(key) {
                return Poll::Ready(());
            }
            world.0.timers.borrow_mut().insert(*key, context.waker().clone());
            Poll::Pending
        }))
    }

    /// Lets so much time pass.
    pub fn run_for(&self, ms: u64) {
        let end = self.now() + ms;
        while self.step(end) {}
        self.0.now.set(end);
    }

    /// Lets time pass until this work is done. It panics if nothing is left that could finish it.
    pub fn finish<T>(&self, work: impl Future<Output = T>) -> T {
        let mut work = std::pin::pin!(work);
        loop {
            if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return result;
            }
            assert!(self.step(u64::MAX), "the work waits for something that will never come");
        }
    }

    /// Runs one task, or rings one timer that is due by `end`. Says whether there was either.
    fn step(&self, end: u64) -> bool {
        let next = self.0.ready.lock().unwrap().pop_front();
        if let Some(id) = next {
            let Some((tab, mut task)) = self.0.tasks.borrow_mut().remove(&id) else { return true };
            let waker = Waker::from(Arc::new(TaskWaker(id, self.0.ready.clone())));
            if task.as_mut().poll(&mut Context::from_waker(&waker)).is_pending() {
                self.0.tasks.borrow_mut().insert(id, (tab, task));
            }
            return true;
        }
        let due = self
            .0
            .timers
            .borrow_mut()
            .first_entry()
            .filter(|timer| timer.key().0 <= end)
            .map(|timer| timer.remove_entry());
        due.map(|((time, _), waker)| {
            self.0.now.set(self.now().max(time));
            waker.wake();
        })
        .is_some()
    }

    /// Drops every task. They hold the world, so it would otherwise never be freed.
    pub fn end(&self) {
        drop(self.0.tasks.take());
    }
}
