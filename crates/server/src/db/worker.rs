//! One of the pool's connections. It runs jobs in shared transactions, and a job that fails takes no other with it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Access, Database, DatabaseError, IfMissing, Result, Sql, schema};

/// Does its work, and gives back what tells its caller once the work is committed. Dropping it tells of a failure.
pub type Job = Box<dyn Fn(&mut dyn Sql) -> Result<Box<dyn FnOnce()>> + Send>;

/// The job for which a transaction was rolled back.
pub struct Failure {
    pub index: usize,
    pub lost_a_deadlock: bool,
}

pub struct Worker {
    database: Database,
    connection: Option<Box<dyn Sql>>,
    /// The failure that the log last had, until something works.
    logged: Option<String>,
}

impl Worker {
    pub fn new(database: Database) -> Self {
        Worker { database, connection: None, logged: None }
    }

    pub fn read(&mut self, mut jobs: Vec<Job>) {
        while !jobs.is_empty() {
            match self.begin(Access::Read).and_then(|sql| self.finish(sql, Access::Read, jobs.iter())) {
                Ok(None) => return,
                // The reads before it have their answers.
                Ok(Some(failure)) => drop(jobs.drain(..=failure.index)),
                Err(error) => return self.log(error),
            }
        }
    }

    /// Lends the connection out, until [`Worker::finish`].
    pub fn begin(&mut self, access: Access) -> Result<Box<dyn Sql>> {
        // An old connection may have died unnoticed, as when the database restarted.
        if let Some(mut old) = self.connection.take() {
            match old.begin(access) {
                Ok(()) => return Ok(old),
                Err(error) => tracing::warn!(%error, "connecting to the database anew"),
            }
        }
        let mut sql = self.database.connect(IfMissing::Fail)?;
        sql.begin(access).map(|()| sql)
    }

    /// Commits all the jobs, or rolls back and tells which one failed. After an error there is no connection.
    pub fn finish<'a>(
        &mut self,
        mut sql: Box<dyn Sql>,
        access: Access,
        jobs: impl Iterator<Item = &'a Job>,
    ) -> Result<Option<Failure>> {
        let mut answers = Vec::new();
        if access != Access::Read {
            schema::check_is_current(&mut *sql)?;
        }
        for (index, job) in jobs.enumerate() {
            let outcome = catch_unwind(AssertUnwindSafe(|| job(&mut *sql)));
            match outcome.unwrap_or_else(|_| Err(DatabaseError("a query panicked".into()))) {
                // A read has nothing to wait for.
                Ok(answer) if access == Access::Read => answer(),
                Ok(answer) => answers.push(answer),
                Err(error) => {
                    self.log(error);
                    let failure = Failure { index, lost_a_deadlock: sql.lost_a_deadlock() };
                    self.connection = sql.script("ROLLBACK").is_ok().then_some(sql);
                    return Ok(Some(failure));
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

    pub fn log(&mut self, error: DatabaseError) {
        if self.logged.as_ref() != Some(&error.0) {
            tracing::warn!(%error, "the database failed");
            self.logged = Some(error.0);
        }
    }
}
