//! A value that one piece of work has to itself.

use std::cell::RefCell;
use std::collections::VecDeque;

type Work<T> = Box<dyn FnOnce(&mut T)>;

/// Work that arrives while other work is under way runs right after it, in order. None is dropped.
#[derive(Default)]
pub struct Exclusive<T> {
    value: RefCell<T>,
    waiting: RefCell<VecDeque<Work<T>>>,
}

impl<T> Exclusive<T> {
    pub fn run(&self, work: Work<T>) {
        self.waiting.borrow_mut().push_back(work);
        // Whoever has the value now goes on to what waits.
        let Ok(mut value) = self.value.try_borrow_mut() else { return };
        let next = || self.waiting.borrow_mut().pop_front();
        while let Some(work) = next() {
            work(&mut value);
        }
    }

    /// The way to a value that a panic has left borrowed.
    pub fn as_ptr(&self) -> *mut T {
        self.value.as_ptr()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_arrives_during_other_work_follows_it_in_order() {
        let log: &Exclusive<String> = Box::leak(Box::default());
        log.run(Box::new(|text| {
            log.run(Box::new(|text| {
                log.run(Box::new(|text| text.push('d')));
                text.push('b');
            }));
            log.run(Box::new(|text| text.push('c')));
            text.push('a');
        }));
        assert_eq!(*log.value.borrow(), "abcd");
    }
}
