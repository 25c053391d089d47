//! Days and weeks.

use gezi_protocol::Date as DailyDate;
use jiff::civil::Date;
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ToSpan};

/// A stretch of time that a board covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Period {
    /// All time.
    #[default]
    All,
    /// Since Monday.
    Week,
    /// Since midnight.
    Today,
}

/// A period as it runs now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    /// Its `period` in the tables.
    pub key: i64,
    /// In seconds since 1970.
    pub start: i64,
}

/// A moment, in the host's time zone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Now {
    pub time: Timestamp,
    /// In the order of [`Period`].
    windows: [Window; 3],
    today: Date,
}

impl Now {
    pub fn in_zone(zone: &TimeZone) -> Self {
        Now::at(Timestamp::now(), zone)
    }

    fn at(time: Timestamp, zone: &TimeZone) -> Self {
        let today = zone.to_datetime(time).date();
        let monday = today.saturating_sub(today.weekday().to_monday_zero_offset().days());
        let start = |date: Date| zone.to_timestamp(date.into()).map_or(0, Timestamp::as_second);
        let week = Window { key: -digits(monday), start: start(monday) };
        let windows = [Window { key: 0, start: 0 }, week, Window { key: digits(today), start: start(today) }];
        Now { time, windows, today }
    }

    pub fn window(&self, period: Period) -> Window {
        self.windows[period as usize]
    }

    /// The digits of a day before which no period still runs, in any time zone.
    pub fn long_ago(&self) -> i64 {
        digits(self.today.saturating_sub(9.days()))
    }

    /// The earliest and the latest date that it is now somewhere on Earth.
    pub fn dates(&self) -> (DailyDate, DailyDate) {
        (self.date_at(-12), self.date_at(14))
    }

    /// Every date that it is now somewhere, in order.
    pub fn open_dates(&self) -> Vec<DailyDate> {
        let mut dates = vec![self.date_at(-12), self.date_at(0), self.date_at(14)];
        dates.dedup();
        dates
    }

    fn date_at(&self, hours_east: i8) -> DailyDate {
        let date = Offset::constant(hours_east).to_datetime(self.time).date();
        DailyDate::from_number(digits(date) as u64).expect("the clock's year has four digits")
    }
}

/// As in 20270131.
fn digits(date: Date) -> i64 {
    i64::from(date.year()) * 10_000 + i64::from(date.month()) * 100 + i64::from(date.day())
}

/// In milliseconds since 1970.
pub(crate) fn now_ms() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(time: &str, hours: i8) -> Now {
        Now::at(time.parse().unwrap(), &TimeZone::fixed(Offset::constant(hours)))
    }

    #[test]
    fn days_and_weeks_turn_at_the_hosts_midnight() {
        let keys = |now: Now| now.windows.map(|window| window.key);
        assert_eq!(keys(at("2027-01-03T15:59:59Z", 8)), [0, -20261228, 20270103]);
        let monday = at("2027-01-03T16:00:00Z", 8);
        assert_eq!(keys(monday), [0, -20270104, 20270104]);
        assert_eq!(monday.window(Period::Week).start, monday.time.as_second());
    }

    #[test]
    fn a_date_lasts_fifty_hours() {
        let dates = |time| <[DailyDate; 2]>::from(at(time, 0).dates()).map(DailyDate::digits);
        let open = |time| at(time, 0).open_dates().into_iter().map(DailyDate::digits).collect::<Vec<_>>();
        assert_eq!(open("2027-01-30T09:59:59Z"), [20270129, 20270130]);
        assert_eq!(open("2027-01-30T10:00:00Z"), [20270129, 20270130, 20270131]);
        assert_eq!(dates("2027-01-30T09:59:59Z"), [20270129, 20270130]);
        assert_eq!(dates("2027-01-30T10:00:00Z"), [20270129, 20270131]);
        assert_eq!(dates("2027-02-01T11:59:59Z")[0], 20270131);
        assert_eq!(dates("2027-02-01T12:00:00Z")[0], 20270201);
    }
}
