//! How much may be stored.
//!
//! One row with the total would make all players' writes take turns. So an instance adds the players up now and then, and
//! counts its own writes in between. It misses those under way, and the other instances' since the last sum.

use std::time::{Duration, Instant};

use tokio::sync::Mutex;

use crate::SyncQuotas;
use crate::api::problem::{Answer, Code};
use crate::db::{Pool, Unavailable};
use crate::store::sync;

const SUM_EVERY: Duration = Duration::from_secs(2);
/// So that requests do not queue up behind a database that hangs.
const WAIT_FOR_SUM: Duration = Duration::from_secs(10);

pub struct Quota {
    quotas: SyncQuotas,
    /// All players' bytes, and when they were last added up.
    total: Mutex<Option<(i64, Instant)>>,
}

/// What one write may take.
#[derive(Clone, Copy)]
pub struct Space {
    for_player: i64,
    left_for_all: i64,
}

impl Quota {
    pub fn new(quotas: SyncQuotas) -> Self {
        Quota { quotas, total: Mutex::default() }
    }

    pub(super) async fn space(&self, pool: &Pool) -> Answer<Space> {
        let mut total = tokio::time::timeout(WAIT_FOR_SUM, self.total.lock()).await.map_err(|_| Unavailable)?;
        let bytes = match *total {
            Some((bytes, summed)) if summed.elapsed() < SUM_EVERY => bytes,
            _ => total.insert((pool.read(sync::total_bytes).await?, Instant::now())).0,
        };
        Ok(Space { for_player: self.quotas.player_bytes, left_for_all: self.quotas.total_bytes - bytes })
    }

    pub(super) async fn count(&self, growth: i64) {
        if let Some((bytes, _)) = &mut *self.total.lock().await {
            *bytes += growth;
        }
    }
}

impl Space {
    /// What does not grow is always taken, or a player over a quota could never make room.
    pub fn admit(self, player_bytes: i64, growth: i64) -> Answer<()> {
        if growth <= 0 {
            Ok(())
        } else if player_bytes + growth > self.for_player {
            Err(Code::OwnQuota.because(format!("A player may keep {} bytes on this server.", self.for_player)))
        } else if growth > self.left_for_all {
            Err(Code::ServerQuota.because("The space that this server has for all players is used up."))
        } else {
            Ok(())
        }
    }
}
