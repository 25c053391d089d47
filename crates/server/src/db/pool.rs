//! The threads that talk to the database: a few readers, and one writer that commits all waiting work at once, so that
//! many requests share one wait for the disk.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use tokio::sync::mpsc;

use super::worker::{Job, Worker};
use super::{Access, Database, Lock, Locks, Result, Sql, Text};

const READERS: usize = 3;
const MAX_WAITING: usize = 4096;
const MAX_WRITES: usize = 128;
/// Waiting reads share a transaction too, which saves each of them two round trips.
const MAX_READS: usize = 16;
const TIMEOUT: Duration = Duration::from_secs(10);
/// Anybody can ask for a health check, so its write is not repeated sooner.
const PROBE_EVERY: Duration = Duration::from_secs(1);
/// About the pages that a score changes, so that a disk with less room fails the check.
const PROBE_BYTES: usize = 64 << 10;

/// The database failed or is too busy. The log has the cause.
pub struct Unavailable;

type Outcome<T> = std::result::Result<T, Unavailable>;

pub struct Pool {
    reads: SyncSender<Job>,
    writes: SyncSender<Job>,
    /// When a health check last wrote, unless a write has failed since.
    probed: Mutex<Option<Instant>>,
    behind: AtomicBool,
}

impl Pool {
    /// For a database that has its tables. The threads close their connections and end once the pool is dropped.
    pub fn start(database: &Database) -> (Pool, Vec<JoinHandle<()>>) {
        let mut threads = Vec::new();
        let mut start = |access, count, most| {
            let (sender, jobs) = sync_channel(MAX_WAITING);
            let jobs = Arc::new(Mutex::new(jobs));
            for _ in 0..count {
                let (database, jobs) = (database.clone(), jobs.clone());
                threads.push(std::thread::spawn(move || {
                    let mut worker = Worker::new(database, access);
                    while let Some(batch) = next_batch(&jobs, most) {
                        worker.run(batch);
                    }
                }));
            }
            sender
        };
        let (reads, writes) = (start(Access::Read, READERS, MAX_READS), start(Access::Write, 1, MAX_WRITES));
        (Pool { reads, writes, probed: Mutex::default(), behind: AtomicBool::new(false) }, threads)
    }

    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut dyn Sql) -> Result<T> + Clone + Send + 'static,
    ) -> Outcome<T> {
        self.submit(&self.reads, work).await
    }

    /// Work shares its transaction. So work that refuses a request must do so before it changes anything. And it must
    /// change nothing outside the database, since it is rolled back and run again if other work fails.
    pub async fn write<T: Send + 'static>(
        &self,
        _locks: impl Into<Locks>,
        work: impl FnOnce(&mut dyn Sql) -> Result<T> + Clone + Send + 'static,
    ) -> Outcome<T> {
        self.submit(&self.writes, work).await.inspect_err(|_| *self.probed() = None)
    }

    /// Whether the database can be read and written.
    pub async fn check(&self) -> Outcome<()> {
        self.read(|sql| sql.number("SELECT version FROM gezi_schema", &[])).await?;
        if self.probed().is_none_or(|time| time.elapsed() > PROBE_EVERY) {
            self.write(Lock::Named("probe"), |sql| {
                sql.run("INSERT INTO settings (name, value) VALUES ('probe', $1)", &[Text(&" ".repeat(PROBE_BYTES))])?;
                sql.run("DELETE FROM settings WHERE name = 'probe'", &[])
            })
            .await?;
            *self.probed() = Some(Instant::now());
        }
        Ok(())
    }

    fn probed(&self) -> std::sync::MutexGuard<'_, Option<Instant>> {
        self.probed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn submit<T: Send + 'static>(
        &self,
        queue: &SyncSender<Job>,
        work: impl FnOnce(&mut dyn Sql) -> Result<T> + Clone + Send + 'static,
    ) -> Outcome<T> {
        let (sender, mut answer) = mpsc::channel(1);
        let job: Job = Box::new(move |sql| {
            let result = if sender.is_closed() { None } else { Some(work.clone()(sql)?) };
            let sender = sender.clone();
            Ok(Box::new(move || drop(result.map(|result| sender.try_send(result)))))
        });
        queue.try_send(job).map_err(|_| self.fall_behind("too many requests are waiting"))?;
        let answer = tokio::time::timeout(TIMEOUT, answer.recv()).await;
        let answer = answer.map_err(|_| self.fall_behind("a request has waited too long"))?;
        self.behind.store(false, Ordering::Relaxed);
        answer.ok_or(Unavailable)
    }

    fn fall_behind(&self, cause: &str) -> Unavailable {
        if !self.behind.swap(true, Ordering::Relaxed) {
            tracing::warn!(cause, "the database does not keep up");
        }
        Unavailable
    }
}

fn next_batch(jobs: &Mutex<Receiver<Job>>, most: usize) -> Option<Vec<Job>> {
    let jobs = jobs.lock().ok()?;
    Some(std::iter::once(jobs.recv().ok()?).chain(jobs.try_iter()).take(most).collect())
}
