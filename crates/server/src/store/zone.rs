//! The time zone in which servers file scores under days and weeks, kept for `gezi admin` to do the same.

use jiff::Timestamp;
use jiff::fmt::temporal::{DateTimeParser, DateTimePrinter};
use jiff::tz::TimeZone;

use crate::db::{DatabaseError, Result, Sql, Text};

/// A zone without a name, as from a copied `/etc/localtime`, is kept as its present offset. So call this now and then.
pub fn keep(sql: &mut dyn Sql, zone: &TimeZone) -> Result<()> {
    let print = |zone: &TimeZone| DateTimePrinter::new().time_zone_to_string(zone);
    let text = print(zone).or_else(|_| print(&TimeZone::fixed(zone.to_offset(Timestamp::now()))));
    let upsert = "INSERT INTO settings (name, value) VALUES ('time_zone', $1)
        ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE settings.value <> excluded.value";
    sql.run(upsert, &[Text(&text.map_err(|error| DatabaseError(error.to_string()))?)])
}

pub fn read(sql: &mut dyn Sql) -> Result<TimeZone> {
    let text = sql.one("SELECT value FROM settings WHERE name = 'time_zone'", &[], |row| row.text(0))?;
    let unset = || DatabaseError("the database has no time zone yet: start `gezi serve` on it once".into());
    let unknown = |error| DatabaseError(format!("the database's time zone is unknown here: {error}"));
    DateTimeParser::new().parse_time_zone(text.ok_or_else(unset)?).map_err(unknown)
}
