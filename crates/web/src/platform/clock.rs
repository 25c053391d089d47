//! Time, chance and tasks.

use crate::browser::{self, time};
use gezi_client::platform::{Clock, Task};
use gezi_protocol::Date;

pub struct BrowserClock;

impl Clock for BrowserClock {
    fn timestamp(&self) -> u64 {
        time::timestamp()
    }

    fn now(&self) -> u64 {
        time::now() as u64
    }

    fn today(&self) -> Date {
        time::today()
    }

    fn random(&self) -> u64 {
        browser::random()
    }

    fn sleep(&self, ms: u32) -> Task<()> {
        Box::pin(time::sleep(ms))
    }

    fn spawn(&self, task: Task<()>) {
        browser::spawn(task);
    }
}
