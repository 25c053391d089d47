//! A thread that writes. It commits many writes at once, so that they share one wait for the disk.
//!
//! Writers cannot deadlock over their locks: one that has work only tries them, and one that waits does so in rising order.

use std::sync::Arc;

use super::queue::{Queue, Turn, Write};
use super::worker::Worker;
use super::{Access, Database, Result};

/// Rows can still deadlock, as with another program's transaction.
const MAX_DEADLOCKS: usize = 3;

pub struct Writer {
    worker: Worker,
    queue: Arc<Queue>,
    number: usize,
}

impl Writer {
    pub fn new(database: Database, queue: Arc<Queue>, number: usize) -> Self {
        Writer { worker: Worker::new(database), queue, number }
    }

    /// Until the queue is closed.
    pub fn run(mut self) {
        while let Some(turn) = self.queue.next(self.number) {
            if let Err(error) = self.take(turn) {
                self.worker.log(error);
            }
        }
    }

    /// Starting again after a failure costs the usual batch nothing, unlike a savepoint for each write.
    fn take(&mut self, turn: Turn) -> Result<()> {
        let (mut begun, batch) = match turn {
            Turn::Run(batch) => (None, batch),
            Turn::WaitFor(keys) => {
                let mut sql = self.worker.begin(Access::WriteBeside)?;
                sql.wait_for(&keys)?;
                (Some(sql), self.queue.granted(self.number, &keys))
            }
        };
        let (mut pending, mut deadlocks) = (vec![batch], 0);
        while let Some(writes) = pending.pop() {
            let access = if writes.iter().any(Write::is_alone) { Access::Write } else { Access::WriteBeside };
            let mut sql = match begun.take() {
                Some(sql) => sql,
                None if writes.is_empty() => continue,
                None => self.worker.begin(access)?,
            };
            let mut keys: Vec<_> = writes.iter().flat_map(Write::keys).copied().collect();
            keys.sort_unstable();
            keys.dedup();
            let mut writes = self.queue.put_back(self.number, writes, &sql.try_lock(&keys)?);
            match self.worker.finish(sql, access, writes.iter().map(|write| &write.job))? {
                None => {}
                Some(failure) if failure.lost_a_deadlock && deadlocks < MAX_DEADLOCKS => {
                    deadlocks += 1;
                    pending.push(writes);
                }
                Some(failure) => {
                    pending.push(writes.split_off(failure.index + 1));
                    // The writes before it get a transaction of their own.
                    writes.truncate(failure.index);
                    pending.push(writes);
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;
    use crate::db::worker::Job;
    use crate::db::{IfMissing, Text};

    #[test]
    fn a_job_that_fails_is_undone_and_the_others_count_once() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::sqlite(folder.path().join("gezi.db"));
        let mut sql = database.open(IfMissing::Create).unwrap();
        let (sender, answered) = channel();
        let job = |name: &'static str| -> Job {
            let sender = sender.clone();
            Box::new(move |sql| {
                sql.run("INSERT INTO settings VALUES ($1, '')", &[Text(name)])?;
                assert_ne!(name, "panics");
                sql.run(if name == "fails" { "SELECT nonsense" } else { "SELECT 1" }, &[])?;
                let sender = sender.clone();
                Ok(Box::new(move || sender.send(name).unwrap()))
            })
        };
        let queue = Arc::new(Queue::new(1));
        for name in ["a", "b", "fails", "c", "panics", "fails", "d"] {
            assert!(queue.push(Some(Vec::new()), job(name)));
        }
        Writer::new(database, queue.clone(), 0).take(queue.next(0).unwrap()).unwrap();
        assert_eq!(answered.try_iter().collect::<Vec<_>>(), ["a", "b", "c", "d"]);
        assert_eq!(
            sql.all("SELECT name FROM settings ORDER BY 1", &[], |row| row.text(0)).unwrap(),
            ["a", "b", "c", "d"]
        );
    }
}
