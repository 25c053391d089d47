//! The writes that wait, and which writer gets which.
//!
//! Writes with a common lock go in the order of their coming. The exception is a write whose lock another instance holds:
//! it stands aside, so that it holds up nothing but those that need that same lock.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::locks::{Key, MAX_KEYS};
use super::pool::{MAX_WAITING, TIMEOUT};
use super::worker::Job;

const MAX_BATCH: usize = 128;
/// One writer at a time waits in the database, where a busy instance cannot pass it. Other locks are tried again.
const TRY_AGAIN_AFTER: Duration = Duration::from_millis(10);
/// A write that has waited for one lock so often, only to find another gone, then waits for all of its own at once.
const MAX_SINGLE_WAITS: usize = 3;

pub struct Write {
    pub job: Job,
    /// In rising order. `None` keeps all other writers out.
    keys: Option<Vec<Key>>,
    arrival: u64,
    came: Instant,
    waits: usize,
}

impl Write {
    pub fn keys(&self) -> &[Key] {
        self.keys.as_deref().unwrap_or_default()
    }

    pub fn is_alone(&self) -> bool {
        self.keys.is_none()
    }
}

pub enum Turn {
    Run(Vec<Write>),
    /// Then ask for what is [`Queue::granted`].
    WaitFor(Vec<Key>),
}

pub struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    writes: BTreeMap<u64, Write>,
    arrivals: u64,
    /// The locks of each writer's batch, or `None` while it is idle.
    writers: Vec<Option<HashSet<Key>>>,
    /// The writer that waits in the database, and for what.
    waiter: Option<(usize, Vec<Key>)>,
    /// Locks that were held elsewhere, and when.
    refused: HashMap<Key, Instant>,
    closed: bool,
}

impl Queue {
    pub fn new(writers: usize) -> Self {
        Queue { state: Mutex::new(State { writers: vec![None; writers], ..State::default() }), changed: Condvar::new() }
    }

    /// Says whether there was room.
    pub fn push(&self, keys: Option<Vec<Key>>, job: Job) -> bool {
        let mut state = self.state();
        let write = Write { job, keys, arrival: state.arrivals, came: Instant::now(), waits: 0 };
        let stands_aside = state.stands_aside(&write);
        // Writes that pile up behind one lock must leave room for the others.
        if state.writes.len() >= if stands_aside { MAX_WAITING / 2 } else { MAX_WAITING } {
            return false;
        }
        let is_behind = state.writers.iter().flatten().any(|held| write.keys().iter().any(|key| held.contains(key)));
        state.arrivals += 1;
        state.writes.insert(write.arrival, write);
        if !is_behind && !stands_aside {
            self.changed.notify_all();
        }
        true
    }

    /// Ends a writer's turn, and waits for its next one. `None` once the queue is closed.
    pub fn next(&self, writer: usize) -> Option<Turn> {
        let mut state = self.state();
        state.end_turn(writer);
        self.changed.notify_all();
        while !state.closed {
            // The first idle writer gets the work, so that a quiet instance opens only one connection for it.
            let is_first = state.writers.iter().position(Option::is_none) == Some(writer);
            if is_first && let Some(turn) = state.turn(writer, Instant::now()) {
                self.changed.notify_all();
                return Some(turn);
            }
            state = if is_first && !state.refused.is_empty() {
                self.changed.wait_timeout(state, TRY_AGAIN_AFTER).unwrap_or_else(PoisonError::into_inner).0
            } else {
                self.changed.wait(state).unwrap_or_else(PoisonError::into_inner)
            };
        }
        None
    }

    /// The batch for a writer that now has the locks that it waited for.
    pub fn granted(&self, writer: usize, keys: &[Key]) -> Vec<Write> {
        let mut state = self.state();
        state.waiter = None;
        state.refused.retain(|key, _| !keys.contains(key));
        self.changed.notify_all();
        state.batch(writer, keys)
    }

    /// Takes back the writes that need a refused lock, and gives the others.
    pub fn put_back(&self, writer: usize, writes: Vec<Write>, refused: &[Key]) -> Vec<Write> {
        if refused.is_empty() {
            return writes;
        }
        let (back, ready): (Vec<_>, _) =
            writes.into_iter().partition(|write| write.keys().iter().any(|key| refused.contains(key)));
        let mut state = self.state();
        state.writes.extend(back.into_iter().map(|write| (write.arrival, write)));
        state.refused.extend(refused.iter().map(|&key| (key, Instant::now())));
        state.writers[writer].iter_mut().for_each(|held| held.retain(|key| !refused.contains(key)));
        self.changed.notify_all();
        ready
    }

    pub fn close(&self) {
        self.state().closed = true;
        self.changed.notify_all();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn stands_aside(&self, write: &Write) -> bool {
        let awaited = self.waiter.as_ref().map_or(&[][..], |(_, keys)| keys);
        write.keys().iter().any(|key| self.refused.contains_key(key) || awaited.contains(key))
    }

    fn end_turn(&mut self, writer: usize) {
        self.writers[writer] = None;
        self.waiter.take_if(|(waiter, _)| *waiter == writer);
    }

    fn turn(&mut self, writer: usize, now: Instant) -> Option<Turn> {
        // Their callers have long had an answer.
        while let Some(oldest) = self.writes.first_entry().filter(|oldest| now > oldest.get().came + 2 * TIMEOUT) {
            oldest.remove();
        }
        if let Some(keys) = self.keys_to_wait_for() {
            self.refused.retain(|key, _| !keys.contains(key));
            (self.writers[writer], self.waiter) = (Some(HashSet::new()), Some((writer, keys.clone())));
            return Some(Turn::WaitFor(keys));
        }
        self.refused.retain(|_, when| now < *when + TRY_AGAIN_AFTER);
        let batch = self.batch(writer, &[]);
        if batch.is_empty() {
            self.writers[writer] = None;
            return None;
        }
        Some(Turn::Run(batch))
    }

    fn keys_to_wait_for(&mut self) -> Option<Vec<Key>> {
        if self.waiter.is_some() || self.refused.is_empty() {
            return None;
        }
        self.writes.values_mut().find_map(|write| {
            let key = *write.keys().iter().find(|key| self.refused.contains_key(key))?;
            write.waits += 1;
            Some(if write.waits > MAX_SINGLE_WAITS { write.keys().to_vec() } else { vec![key] })
        })
    }

    /// Gives a writer all that it can run now. It has the `granted` locks already.
    fn batch(&mut self, writer: usize, granted: &[Key]) -> Vec<Write> {
        let mut mine: HashSet<Key> = granted.iter().copied().collect();
        let mut taken: HashSet<Key> = self.writers.iter().flatten().flat_map(|held| held - &mine).collect();
        let mut chosen = Vec::new();
        for write in self.writes.values().filter(|write| !self.stands_aside(write)) {
            if write.is_alone() {
                // It needs a transaction of its own.
                if chosen.is_empty() && granted.is_empty() {
                    chosen.push(write.arrival);
                }
                break;
            } else if write.keys().iter().any(|key| taken.contains(key)) {
                taken.extend(write.keys());
            } else {
                mine.extend(write.keys());
                chosen.push(write.arrival);
                if chosen.len() == MAX_BATCH || mine.len() >= MAX_KEYS {
                    break;
                }
            }
        }
        self.writers[writer] = Some(mine);
        chosen.iter().filter_map(|arrival| self.writes.remove(arrival)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn push(queue: &Queue, writes: &[&[Key]]) -> bool {
        writes.iter().all(|keys| queue.push(Some(keys.to_vec()), Box::new(|_| unreachable!())))
    }

    fn turn(queue: &Queue, writer: usize, now: Instant) -> Option<Turn> {
        let mut state = queue.state();
        state.end_turn(writer);
        state.turn(writer, now)
    }

    #[track_caller]
    fn run(queue: &Queue, writer: usize, now: Instant) -> Vec<Write> {
        let Some(Turn::Run(batch)) = turn(queue, writer, now) else { panic!("nothing to run") };
        batch
    }

    #[track_caller]
    fn wait(queue: &Queue, writer: usize, now: Instant) -> Vec<Key> {
        let Some(Turn::WaitFor(keys)) = turn(queue, writer, now) else { panic!("nothing to wait for") };
        keys
    }

    fn arrivals(batch: &[Write]) -> Vec<u64> {
        batch.iter().map(|write| write.arrival).collect()
    }

    #[test]
    fn writes_with_a_common_lock_keep_their_order_and_others_pass() {
        let (queue, now) = (Queue::new(2), Instant::now());
        push(&queue, &[&[1], &[1]]);
        assert_eq!(arrivals(&run(&queue, 0, now)), [0, 1]);
        push(&queue, &[&[1, 2], &[2], &[3], &[]]);
        assert_eq!(arrivals(&run(&queue, 1, now)), [4, 5]);
        assert!(turn(&queue, 1, now).is_none());
        assert_eq!(arrivals(&run(&queue, 0, now)), [2, 3]);
    }

    #[test]
    fn a_lock_held_elsewhere_holds_up_only_those_that_need_it() {
        let (queue, now) = (Queue::new(2), Instant::now());
        push(&queue, &[&[1, 9], &[2], &[3]]);
        assert_eq!(arrivals(&queue.put_back(0, run(&queue, 0, now), &[1, 2])), [2]);
        assert_eq!(wait(&queue, 0, now), [1]);
        push(&queue, &[&[1], &[2], &[9]]);
        assert_eq!(arrivals(&run(&queue, 1, now)), [5]);
        assert_eq!(arrivals(&run(&queue, 1, Instant::now() + TRY_AGAIN_AFTER)), [1, 4]);
        assert_eq!(arrivals(&queue.granted(0, &[1])), [0, 3]);
    }

    #[test]
    fn a_write_whose_locks_are_never_free_together_waits_for_them_all() {
        let (queue, now) = (Queue::new(2), Instant::now());
        push(&queue, &[&[1, 2]]);
        let mut batch = run(&queue, 0, now);
        for key in [1, 2, 1] {
            queue.put_back(0, batch, &[key]);
            assert_eq!(wait(&queue, 0, now), [key]);
            batch = queue.granted(0, &[key]);
        }
        queue.put_back(0, batch, &[2]);
        assert_eq!(wait(&queue, 0, now), [1, 2]);
    }

    #[test]
    fn a_write_that_keeps_all_out_runs_alone() {
        let (queue, now) = (Queue::new(1), Instant::now());
        for keys in [Some(vec![1]), None, Some(vec![2])] {
            queue.push(keys, Box::new(|_| unreachable!()));
        }
        assert_eq!([(); 3].map(|()| arrivals(&run(&queue, 0, now))), [[0], [1], [2]]);
    }

    #[test]
    fn writes_behind_one_lock_leave_room_and_are_forgotten_in_the_end() {
        let (queue, now) = (Queue::new(2), Instant::now());
        push(&queue, &[&[1]]);
        queue.put_back(0, run(&queue, 0, now), &[1]);
        assert!(!push(&queue, &[&[1][..]; MAX_WAITING]) && push(&queue, &[&[2]]));
        assert!(turn(&queue, 0, Instant::now() + 3 * TIMEOUT).is_none());
    }
}
