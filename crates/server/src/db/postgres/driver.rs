//! Makes a connection and moves its bytes, on the caller's thread and never past a deadline.

use std::time::Duration;

use tokio::runtime::Runtime;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_postgres::Client;
use tokio_postgres::error::SqlState;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::STEP_DEADLINE;
use super::address::{Address, Server};
use crate::db::{DatabaseError, Result};

const GOODBYE_DEADLINE: Duration = Duration::from_millis(100);

type Traffic = JoinHandle<std::result::Result<(), tokio_postgres::Error>>;

pub struct Driver {
    /// `None` only while it is dropped.
    runtime: Option<Runtime>,
    /// `None` once a deadline was missed, since nobody knows what the server has done.
    traffic: Option<Traffic>,
    pub deadline: Duration,
    /// In the last step.
    pub lost_a_deadlock: bool,
}

impl Driver {
    /// Connects to the first of the address's servers that lets us in.
    pub fn connect(address: &Address, application_name: &str) -> Result<(Client, Driver)> {
        let tls = address.tls.connector()?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let mut driver =
            Driver { runtime: Some(runtime), traffic: None, deadline: STEP_DEADLINE, lost_a_deadlock: false };
        let mut failures = Vec::new();
        for server in address.servers_in_turn() {
            match driver.wait(address.connect_deadline, enter(server, application_name, &tls)).flatten() {
                Ok((client, traffic)) => {
                    driver.traffic = Some(traffic);
                    return Ok((client, driver));
                }
                Err(error) => failures.push(error.0),
            }
        }
        Err(DatabaseError(failures.join("; then ")))
    }

    pub fn step<T>(&mut self, step: impl Future<Output = std::result::Result<T, tokio_postgres::Error>>) -> Result<T> {
        if self.traffic.is_none() {
            return Err(given_up());
        }
        let outcome = self.wait(self.deadline, step).inspect_err(|_| self.traffic = None)?;
        self.lost_a_deadlock =
            outcome.as_ref().is_err_and(|error| error.code() == Some(&SqlState::T_R_DEADLOCK_DETECTED));
        Ok(outcome?)
    }

    fn wait<T>(&self, deadline: Duration, work: impl Future<Output = T>) -> Result<T> {
        let outcome = self.runtime.as_ref().ok_or_else(given_up)?.block_on(async { timeout(deadline, work).await });
        outcome.map_err(|_| DatabaseError(format!("no answer within {} seconds", deadline.as_secs())))
    }
}

fn given_up() -> DatabaseError {
    DatabaseError("the connection was given up".into())
}

/// Tries with TLS and without, as far as `sslmode` allows and in its order.
async fn enter(server: &Server, application_name: &str, tls: &MakeRustlsConnect) -> Result<(Client, Traffic)> {
    let mut failures = Vec::new();
    for &mode in server.attempts {
        match server.config.clone().ssl_mode(mode).application_name(application_name).connect(tls.clone()).await {
            Ok((client, connection)) => return Ok((client, tokio::spawn(connection))),
            Err(error) => failures.push(DatabaseError::from(error).0),
        }
    }
    failures.dedup();
    Err(DatabaseError(failures.join("; then ")))
}

impl Drop for Driver {
    fn drop(&mut self) {
        if let Some(traffic) = self.traffic.take() {
            let _ = self.wait(GOODBYE_DEADLINE, traffic);
        }
        // A plain drop would wait for a name lookup that hangs.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}
