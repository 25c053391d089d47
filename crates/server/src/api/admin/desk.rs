//! Carries the administrator's orders out, each on a connection of its own: a backup or a reset may take minutes, for
//! which the players' requests must not lose one of theirs.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::api::problem::{Answer, Code, Problem};
use crate::{Admin, AdminError, Database};

const MAX_ORDERS: usize = 2;
/// Each takes room on the disk until it has been sent.
const MAX_FILES: usize = 2;
const MAX_WAIT: Duration = Duration::from_secs(10);

pub struct Desk {
    database: Database,
    orders: Arc<Semaphore>,
    files: Arc<Semaphore>,
}

impl Desk {
    pub fn new(database: Database) -> Self {
        Desk { database, orders: Arc::new(Semaphore::new(MAX_ORDERS)), files: Arc::new(Semaphore::new(MAX_FILES)) }
    }

    /// `refusal` is the answer to an order that names something which is not there.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        refusal: Code,
        order: impl FnOnce(&mut Admin) -> Result<T, AdminError> + Send + 'static,
    ) -> Answer<T> {
        let (database, turn) = (self.database.clone(), wait_for(&self.orders).await?);
        // The turn goes with the order, which runs on even if its client leaves.
        let done = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            order(&mut Admin::open(&database)?)
        });
        done.await.map_err(failed)?.map_err(|error| match error {
            AdminError::Refused(reason) => refusal.because(reason),
            AdminError::Failed(error) => failed(error),
        })
    }

    pub(super) async fn room_for_a_file(&self) -> Answer<OwnedSemaphorePermit> {
        wait_for(&self.files).await
    }
}

async fn wait_for(turns: &Arc<Semaphore>) -> Answer<OwnedSemaphorePermit> {
    let turn = tokio::time::timeout(MAX_WAIT, turns.clone().acquire_owned()).await;
    turn.ok().and_then(Result::ok).ok_or_else(|| Code::Unavailable.because("Earlier orders are still under way."))
}

fn failed(error: impl std::fmt::Display) -> Problem {
    tracing::warn!(%error, "an administrator's order failed");
    Code::Unavailable.because("The database or the disk failed. The server's log has the cause.")
}
