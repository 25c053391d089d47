//! The `[sync]` table.

use serde_json::Value;

use super::reader::{Fault, Item};

const MEGABYTE: i64 = 1_000_000;
const MAX_MEGABYTES: i64 = 1_000_000_000;

/// `None` leaves a quota to the server.
#[derive(Debug)]
pub struct SyncOffer {
    pub enabled: bool,
    pub player_bytes: Option<i64>,
    pub total_bytes: Option<i64>,
}

impl Default for SyncOffer {
    fn default() -> Self {
        SyncOffer { enabled: true, player_bytes: None, total_bytes: None }
    }
}

impl SyncOffer {
    pub(super) fn read(&mut self, item: &Item) -> Result<(), Fault> {
        if item.flag().is_ok() {
            return Err(item.fault("is a table: write [sync], and under it enabled = true or false"));
        }
        item.table(&["enabled", "player_quota_mb", "total_quota_mb"], |key, item| {
            let bytes = || item.number(1, MAX_MEGABYTES).map(|megabytes| Some(megabytes * MEGABYTE));
            match key {
                "enabled" => self.enabled = item.flag()?,
                "player_quota_mb" => self.player_bytes = bytes()?,
                _ => self.total_bytes = bytes()?,
            }
            Ok(Value::Null)
        })?;
        Ok(())
    }
}
