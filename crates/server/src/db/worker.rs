//! One of the pool's connections. It runs jobs in shared transactions, and a job that fails takes no other with it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Access, Database, DatabaseError, IfMissing, Result, Sql, schema};

/// Does its work, and gives back what tells its caller once the work is committed. Dropping it tells of a failure.
pub type Job = Box<dyn Fn(&mut dyn Sql) -> Result<Box<dyn FnOnce()>> + Send>;

pub struct Worker {
    database: Database,
    access: Access,
    connection: Option<Box<dyn Sql>>,
    /// The failure that the log last had, until something works.
    logged: Option<String>,
}

impl Worker {
    pub fn new(database: Database, access: Access) -> Self {
        Worker { database, access, connection: None, logged: None }
    }

    /// Starting again after a failure costs the usual batch nothing, unlike a savepoint for each job.
    pub fn run(&mut self, batch: Vec<Job>) {
        let mut pending = vec![batch];
        while let Some(mut jobs) = pending.pop() {
            if jobs.is_empty() {
                continue;
            }
            match self.transact(&jobs) {
                Ok(None) => {}
                Ok(Some(failed)) => {
                    pending.push(jobs.split_off(failed + 1));
                    // The reads before it have their answers. The writes get a transaction of their own.
                    jobs.truncate(if self.access == Access::Write { failed } else { 0 });
                    pending.push(jobs);
                }
                Err(error) => return self.log(error),
            }
        }
    }

    /// Commits all the jobs, or rolls back and tells which one failed. After an error there is no connection.
    fn transact(&mut self, jobs: &[Job]) -> Result<Option<usize>> {
        let (mut sql, mut answers) = (self.begin()?, Vec::new());
        if self.access == Access::Write {
            schema::check_is_current(&mut *sql)?;
        }
        for (index, job) in jobs.iter().enumerate() {
            let outcome = catch_unwind(AssertUnwindSafe(|| job(&mut *sql)));
            match outcome.unwrap_or_else(|_| Err(DatabaseError("a query panicked".into()))) {
                // A read has nothing to wait for.
                Ok(answer) if self.access == Access::Read => answer(),
                Ok(answer) => answers.push(answer),
                Err(error) => {
                    self.log(error);
                    self.connection = sql.script("ROLLBACK").is_ok().then_some(sql);
                    return Ok(Some(index));
                }
            }
        }
        sql.script("COMMIT")?;
        self.connection = Some(sql);
        if self.logged.take().is_some() {
            tracing::warn!("the database works again");
        }
        answers.into_iter().for_each(|answer| answer());
        Ok(None)
    }

    fn begin(&mut self) -> Result<Box<dyn Sql>> {
        // An old connection may have died unnoticed, as when the database restarted.
        if let Some(mut old) = self.connection.take() {
            match old.begin(self.access) {
                Ok(()) => return Ok(old),
                Err(error) => tracing::warn!(%error, "connecting to the database anew"),
            }
        }
        let mut sql = self.database.connect(IfMissing::Fail)?;
        sql.begin(self.access).map(|()| sql)
    }

    fn log(&mut self, error: DatabaseError) {
        if self.logged.as_ref() != Some(&error.0) {
            tracing::warn!(%error, "the database failed");
            self.logged = Some(error.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;
    use crate::db::Text;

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
        Worker::new(database, Access::Write).run(["a", "b", "fails", "c", "panics", "fails", "d"].map(job).into());
        assert_eq!(answered.try_iter().collect::<Vec<_>>(), ["a", "b", "c", "d"]);
        assert_eq!(
            sql.all("SELECT name FROM settings ORDER BY 1", &[], |row| row.text(0)).unwrap(),
            ["a", "b", "c", "d"]
        );
    }
}
