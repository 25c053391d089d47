//! The `[leaderboards]` table.

use std::net::IpAddr;

use ipnet::IpNet;
use jiff::tz::TimeZone;
use serde_json::Value;

use super::MAX_TEXT_CHARS;
use super::reader::{Fault, Item};

const MAX_PROXIES: usize = 1000;
const MAX_RATE: i64 = 1_000_000;

/// `None` leaves a value to the server.
#[derive(Debug)]
pub struct Leaderboards {
    pub enabled: bool,
    pub time_zone: Option<TimeZone>,
    pub trusted_proxies: Vec<IpNet>,
    pub rate_limit: Option<u32>,
}

impl Default for Leaderboards {
    fn default() -> Self {
        Leaderboards { enabled: true, time_zone: None, trusted_proxies: Vec::new(), rate_limit: None }
    }
}

impl Leaderboards {
    pub(super) fn read(&mut self, item: &Item) -> Result<(), Fault> {
        if item.flag().is_ok() {
            return Err(item.fault("is a table: write [leaderboards], and under it enabled = true or false"));
        }
        item.table(&["enabled", "time_zone", "trusted_proxies", "rate_limit"], |key, item| {
            match key {
                "enabled" => self.enabled = item.flag()?,
                "time_zone" => self.time_zone = Some(time_zone(item)?),
                "rate_limit" => self.rate_limit = Some(item.number(0, MAX_RATE)? as u32),
                _ => self.trusted_proxies = item.list(0, MAX_PROXIES)?.iter().map(proxy).collect::<Result<_, _>>()?,
            }
            Ok(Value::Null)
        })?;
        Ok(())
    }
}

fn time_zone(item: &Item) -> Result<TimeZone, Fault> {
    TimeZone::get(item.text(MAX_TEXT_CHARS)?).map_err(|_| item.fault("is not a time zone, such as \"Asia/Shanghai\""))
}

fn proxy(item: &Item) -> Result<IpNet, Fault> {
    let text = item.text(MAX_TEXT_CHARS)?;
    let range = text.parse().ok().or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from));
    range.ok_or_else(|| item.fault("takes addresses, such as \"127.0.0.1\", and ranges, such as \"10.0.0.0/8\""))
}
