//! The date that picks a daily challenge.

use std::fmt;

/// A day of the calendar, in no time zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(u64);

impl Date {
    /// Reads eight digits, as in `20270131`.
    pub fn from_digits(digits: &str) -> Option<Date> {
        Date::from_number(digits.parse().ok().filter(|_| digits.len() == 8)?)
    }

    /// The reverse of [`digits`](Date::digits). A year has four digits.
    pub fn from_number(number: u64) -> Option<Date> {
        let (year, month, day) = Date(number).parts();
        ((1000..10_000).contains(&year) && (1..=days_in(year, month)).contains(&day)).then_some(Date(number))
    }

    /// As in 20270131.
    pub fn digits(self) -> u64 {
        self.0
    }

    /// From 1 to 366.
    pub fn day_of_year(self) -> usize {
        let (year, month, day) = self.parts();
        ((1..month).map(|month| days_in(year, month)).sum::<u64>() + day) as usize
    }

    /// From 0 for a Monday to 6 for a Sunday.
    pub fn weekday(self) -> usize {
        // The year 1 began on a Monday.
        let years = self.parts().0 as usize - 1;
        (years * 365 + years / 4 - years / 100 + years / 400 + self.day_of_year() - 1) % 7
    }

    /// `None` at the start of the calendar.
    pub fn day_before(self) -> Option<Date> {
        let (year, month) = match self.parts() {
            (year, 1, 1) => (year - 1, 12),
            (year, month, 1) => (year, month - 1),
            _ => return Some(Date(self.0 - 1)),
        };
        Date::from_number(year * 10_000 + month * 100 + days_in(year, month))
    }

    /// Every day of its month, in order.
    pub fn month(self) -> impl Iterator<Item = Date> {
        let (year, month, day) = self.parts();
        (1..=days_in(year, month)).map(move |other| Date(self.0 - day + other))
    }

    /// The first day of the next month. `None` at the end of the calendar.
    pub fn next_month(self) -> Option<Date> {
        let (year, month, _) = self.parts();
        Date::from_number((year + month / 12) * 10_000 + (month % 12 + 1) * 100 + 1)
    }

    /// The year, the month and the day.
    pub fn parts(self) -> (u64, u64, u64) {
        (self.0 / 10_000, self.0 / 100 % 100, self.0 % 100)
    }
}

fn days_in(year: u64, month: u64) -> u64 {
    match month {
        2 => 28 + u64::from(year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400))),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (year, month, day) = self.parts();
        write!(f, "{year}-{month:02}-{day:02}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_day_of_the_year_counts_a_leap_day() {
        for (digits, day) in [("20270101", 1), ("20270301", 60), ("20280301", 61), ("20281231", 366)] {
            assert_eq!(Date::from_digits(digits).unwrap().day_of_year(), day);
        }
    }

    #[test]
    fn months_days_and_weekdays_follow_each_other_through_the_whole_calendar() {
        let first = Date(10_000_101);
        let days: Vec<_> = std::iter::successors(Some(first), |date| date.next_month()).flat_map(Date::month).collect();
        assert_eq!((first.day_before(), days.last()), (None, Some(&Date(99_991_231))));
        for pair in days.windows(2) {
            assert_eq!((pair[1].day_before(), pair[1].weekday()), (Some(pair[0]), (pair[0].weekday() + 1) % 7));
        }
        assert_eq!([19_700_101, 20_000_229, 20_270_131].map(|digits| Date(digits).weekday()), [3, 1, 6]);
    }

    #[test]
    fn only_real_dates_are_read() {
        assert_eq!(Date::from_digits("20280229").unwrap().to_string(), "2028-02-29");
        for digits in ["20270229", "20271301", "20270100", "2027131", "+2020101", "02020101", "020270131", ""] {
            assert_eq!(Date::from_digits(digits), None, "{digits}");
        }
    }
}
