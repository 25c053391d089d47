//! The `[rooms]` table.

use serde_json::Value;

use super::reader::{Fault, Item};

#[derive(Debug)]
pub struct Rooms {
    pub enabled: bool,
    /// Only the administrator may open one.
    pub admin_only: bool,
}

impl Default for Rooms {
    fn default() -> Self {
        Rooms { enabled: true, admin_only: false }
    }
}

impl Rooms {
    pub(super) fn read(&mut self, item: &Item) -> Result<(), Fault> {
        if item.flag().is_ok() {
            return Err(item.fault("is a table: write [rooms], and under it enabled = true or false"));
        }
        item.table(&["enabled", "opened_by"], |key, item| {
            match key {
                "enabled" => self.enabled = item.flag()?,
                _ => self.admin_only = item.one_of(&["anybody", "admin"])? == "admin",
            }
            Ok(Value::Null)
        })?;
        Ok(())
    }
}
