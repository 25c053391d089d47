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

    fn parts(self) -> (u64, u64, u64) {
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
    fn only_real_dates_are_read() {
        assert_eq!(Date::from_digits("20280229").unwrap().to_string(), "2028-02-29");
        for digits in ["20270229", "20271301", "20270100", "2027131", "+2020101", "02020101", "020270131", ""] {
            assert_eq!(Date::from_digits(digits), None, "{digits}");
        }
    }
}
