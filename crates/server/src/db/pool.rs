//! The threads that talk to the database: a few readers, and one writer that commits all waiting work at once, so that
//! many requests share one wait for the disk.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use tokio::sync::oneshot;

use super::{Access, Database, DatabaseError, IfMissing, Result, Sql};

const READERS: usize = 3;
const MAX_WAITING: usize = 4096;
const MAX_WRITES: usize = 128;
/// Waiting reads share a transaction too, which saves each of them two round trips.
const MAX_READS: usize = 16;
const TIMEOUT: Duration = Duration::from_secs(10);

/// Does its work, and gives back what tells its caller once the work is committed.
type Job = Box<dyn FnOnce(&mut dyn Sql) -> Result<Box<dyn FnOnce()>> + Send>;

/// The database failed or is too busy. The log has the cause.
pub struct Unavailable;

pub struct Pool {
    reads: SyncSender<Job>,
    writes: SyncSender<Job>,
}

impl Pool {
    /// For a database that has its tables. The threads close their connections and end once the pool is dropped.
    pub fn start(database: &Database) -> (Pool, Vec<JoinHandle<()>>) {
        let mut threads = Vec::new();
        let mut start = |access, count| {
            let (sender, jobs) = sync_channel(MAX_WAITING);
            let jobs = Arc::new(Mutex::new(jobs));
            for _ in 0..count {
                let (database, jobs) = (database.clone(), jobs.clone());
                threads.push(std::thread::spawn(move || work(&database, access, &jobs)));
            }
            sender
        };
        (Pool { reads: start(Access::Read, READERS), writes: start(Access::Write, 1) }, threads)
    }

    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut dyn Sql) -> Result<T> + Send + 'static,
    ) -> std::result::Result<T, Unavailable> {
        submit(&self.reads, work).await
    }

    /// Work that refuses a request must do so before it changes anything, since it shares its transaction.
    pub async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut dyn Sql) -> Result<T> + Send + 'static,
    ) -> std::result::Result<T, Unavailable> {
        submit(&self.writes, work).await
    }
}

async fn submit<T: Send + 'static>(
    queue: &SyncSender<Job>,
    work: impl FnOnce(&mut dyn Sql) -> Result<T> + Send + 'static,
) -> std::result::Result<T, Unavailable> {
    let (sender, answer) = oneshot::channel();
    let job: Job = Box::new(move |sql| {
        let result = if sender.is_closed() { None } else { Some(work(sql)?) };
        Ok(Box::new(move || drop(result.map(|result| sender.send(result)))))
    });
    queue.try_send(job).map_err(|_| Unavailable)?;
    tokio::time::timeout(TIMEOUT, answer).await.map_err(|_| Unavailable)?.map_err(|_| Unavailable)
}

fn work(database: &Database, access: Access, jobs: &Mutex<Receiver<Job>>) {
    let most = if access == Access::Write { MAX_WRITES } else { MAX_READS };
    let next_batch = || {
        let jobs = jobs.lock().ok()?;
        Some(std::iter::once(jobs.recv().ok()?).chain(jobs.try_iter()).take(most).collect::<Vec<_>>())
    };
    let (mut connection, mut failing) = (None, false);
    while let Some(batch) = next_batch() {
        let outcome = catch_unwind(AssertUnwindSafe(|| commit(database, connection.take(), access, batch)));
        match outcome.unwrap_or_else(|_| Err(DatabaseError("a query panicked".into()))) {
            Ok(sql) => (connection, failing) = (Some(sql), false),
            Err(error) if !std::mem::replace(&mut failing, true) => tracing::warn!(%error, "the database failed"),
            Err(_) => {}
        }
    }
}

fn commit(database: &Database, old: Option<Box<dyn Sql>>, access: Access, batch: Vec<Job>) -> Result<Box<dyn Sql>> {
    let begun = |mut sql: Box<dyn Sql>| sql.begin(access).map(|()| sql);
    // An old connection may have died unnoticed while the database restarted.
    let mut sql = match old.map(begun) {
        Some(Ok(sql)) => sql,
        _ => begun(database.connect(IfMissing::Fail)?)?,
    };
    let mut answers = Vec::new();
    sql.finish(access, |sql| {
        // A read has nothing to wait for.
        batch.into_iter().try_for_each(|job| {
            job(sql).map(|answer| if access == Access::Read { answer() } else { answers.push(answer) })
        })
    })?;
    answers.into_iter().for_each(|answer| answer());
    Ok(sql)
}
