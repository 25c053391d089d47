//! The threads that talk to the database: a few readers, and one writer for SQLite or a few for PostgreSQL.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use tokio::sync::mpsc;

use super::queue::Queue;
use super::worker::{Job, Worker};
use super::writer::Writer;
use super::{Database, Lock, Locks, Result, Sql, Text};

const READERS: usize = 3;
const POSTGRES_WRITERS: usize = 3;
pub(super) const MAX_WAITING: usize = 4096;
/// Waiting reads share a transaction too, which saves each of them two round trips.
const MAX_READS: usize = 16;
pub(super) const TIMEOUT: Duration = Duration::from_secs(10);
/// Anybody can ask for a health check, so its write is not repeated sooner.
const PROBE_EVERY: Duration = Duration::from_secs(1);
/// About the pages that a score changes, so that a disk with less room fails the check.
const PROBE_BYTES: usize = 64 << 10;

/// The database failed or is too busy. The log has the cause.
pub struct Unavailable;

type Outcome<T> = std::result::Result<T, Unavailable>;

pub struct Pool {
    reads: SyncSender<Job>,
    writes: Arc<Queue>,
    /// SQLite's own lock keeps all other writers out, so no others are needed.
    has_one_lock: bool,
    /// When a health check last wrote, unless a write has failed since.
    probed: Mutex<Option<Instant>>,
    behind: AtomicBool,
}

impl Pool {
    /// For a database that has its tables. The threads close their connections and end once the pool is dropped.
    pub fn start(database: &Database) -> (Pool, Vec<JoinHandle<()>>) {
        let mut threads = Vec::new();
        let (reads, jobs) = sync_channel(MAX_WAITING);
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..READERS {
            let (database, jobs) = (database.clone(), jobs.clone());
            threads.push(std::thread::spawn(move || {
                let mut worker = Worker::new(database);
                while let Some(batch) = next_reads(&jobs) {
                    worker.read(batch);
                }
            }));
        }
        let has_one_lock = database.file().is_some();
        let writers = if has_one_lock { 1 } else { POSTGRES_WRITERS };
        let writes = Arc::new(Queue::new(writers));
        for number in 0..writers {
            let (database, writes) = (database.clone(), writes.clone());
            threads.push(std::thread::spawn(move || Writer::new(database, writes, number).run()));
        }
        (Pool { reads, writes, has_one_lock, probed: Mutex::default(), behind: AtomicBool::new(false) }, threads)
    }

    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut dyn Sql) -> Result<T> + Clone + Send + 'static,
    ) -> Outcome<T> {
        self.submit(|job| self.reads.try_send(job).is_ok(), work).await
    }

    /// Work holds its locks until it is committed.
    ///
    /// Work shares its transaction. So work that refuses a request must do so before it changes anything. And it must
    /// change nothing outside the database, since it is rolled back and run again if other work fails.
    pub async fn write<T: Send + 'static>(
        &self,
        locks: impl Into<Locks>,
        work: impl FnOnce(&mut dyn Sql) -> Result<T> + Clone + Send + 'static,
    ) -> Outcome<T> {
        let keys = if self.has_one_lock { Some(Vec::new()) } else { locks.into().keys() };
        self.submit(|job| self.writes.push(keys, job), work).await.inspect_err(|_| *self.probed() = None)
    }

    /// A write whose locks depend on what is stored. `find` gives them, or `None` if there is nothing to work on. It is
    /// asked again under those locks, since its answer may have changed.
    pub async fn find_and_write<T: Send + 'static>(
        &self,
        find: impl FnOnce(&mut dyn Sql) -> Result<Option<Vec<Lock>>> + Clone + Send + 'static,
        work: impl FnOnce(&mut dyn Sql) -> Result<T> + Clone + Send + 'static,
    ) -> Outcome<Option<T>> {
        let found = if self.has_one_lock { Some(vec![Lock::Everything]) } else { self.read(find.clone()).await? };
        let Some(mut locks) = found.map(Locks::from) else { return Ok(None) };
        // The locks only grow, and at last become the one for everything.
        loop {
            let (find, work) = (find.clone(), work.clone());
            let attempt = self.write(locks.clone(), move |sql| {
                let Some(needed) = find(sql)? else { return Ok(Ok(None)) };
                Ok(if locks.widen(needed) { Ok(Some(work(sql)?)) } else { Err(locks) })
            });
            match attempt.await? {
                Ok(done) => return Ok(done),
                Err(wider) => locks = wider,
            }
        }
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
        enqueue: impl FnOnce(Job) -> bool,
        work: impl FnOnce(&mut dyn Sql) -> Result<T> + Clone + Send + 'static,
    ) -> Outcome<T> {
        let (sender, mut answer) = mpsc::channel(1);
        let job: Job = Box::new(move |sql| {
            let result = if sender.is_closed() { None } else { Some(work.clone()(sql)?) };
            let sender = sender.clone();
            Ok(Box::new(move || drop(result.map(|result| sender.try_send(result)))))
        });
        if !enqueue(job) {
            return Err(self.fall_behind("too many requests are waiting"));
        }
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

impl Drop for Pool {
    fn drop(&mut self) {
        self.writes.close();
    }
}

fn next_reads(jobs: &Mutex<Receiver<Job>>) -> Option<Vec<Job>> {
    let jobs = jobs.lock().ok()?;
    Some(std::iter::once(jobs.recv().ok()?).chain(jobs.try_iter()).take(MAX_READS).collect())
}
