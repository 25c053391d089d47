//! How the player has done in the daily challenges.

use crate::client::Client;
use crate::game::{Outcome, Results, SavedGame};
use crate::history::complete_index;
use crate::storage::NotRead;
use gezi_protocol::Date;
use gezi_rules::GameKind;
use std::collections::BTreeMap;
use std::iter::successors;

/// A daily in which the player has made a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Day {
    Begun,
    /// A try was won or played to its end. With the score of the first try, or the moves of a puzzle's first solution.
    Done(u64),
}

/// One game's dailies.
#[derive(Debug, Default, PartialEq)]
pub struct Days(BTreeMap<Date, Vec<Outcome>>);

impl Days {
    pub async fn load(client: &Client, kind: &'static GameKind) -> Result<Days, NotRead> {
        Ok(Days::of(&complete_index(client.storage(), kind).await?))
    }

    pub(crate) fn of(setups: &[Results]) -> Days {
        let mut days = Days::default();
        for outcome in setups.iter().flat_map(|results| &results.outcomes) {
            outcome.day.into_iter().for_each(|date| days.0.entry(date).or_default().push(outcome.clone()));
        }
        days
    }

    pub fn on(&self, date: Date) -> Option<Day> {
        let is_done = self.0.get(&date)?.iter().any(is_finished);
        Some(self.result(date).and_then(Outcome::value).filter(|_| is_done).map_or(Day::Begun, Day::Done))
    }

    /// The first try, or in a puzzle the first solution.
    pub(crate) fn result(&self, date: Date) -> Option<&Outcome> {
        let tries = self.0.get(&date)?.iter().filter(|outcome| outcome.value().is_some());
        tries.min_by_key(|outcome| (if outcome.is_puzzle { outcome.time } else { outcome.started }, &outcome.id))
    }
}

fn is_finished(outcome: &Outcome) -> bool {
    outcome.won || (outcome.ended && !outcome.is_puzzle)
}

/// Days in a row, up to today or yesterday, with a finished daily of any game that was not begun late. `date_of` gives a
/// timestamp's date by the player's calendar.
pub fn streak(games: &[&Days], today: Date, date_of: fn(u64) -> Date) -> usize {
    let counts = |date: &Date| {
        let mut tries = games.iter().filter_map(|days| days.0.get(date)).flatten();
        tries.any(|outcome| is_finished(outcome) && date_of(outcome.started) <= *date)
    };
    usize::from(counts(&today)) + successors(today.day_before(), |date| date.day_before()).take_while(counts).count()
}

/// The game that is a day's result: the first try, or in a puzzle the first solution.
pub async fn days_result(client: &Client, kind: &'static GameKind, date: Date) -> Result<Option<SavedGame>, NotRead> {
    match Days::load(client, kind).await?.result(date) {
        Some(first) => SavedGame::load(client.storage(), &first.id).await,
        None => Ok(None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::key::{GameId, SetupKey};

    const UNDER_WAY: u8 = 8;
    const ENDED: u8 = 10;
    const WON: u8 = 11;

    fn date(digits: u64) -> Date {
        Date::from_number(digits).unwrap()
    }

    /// Each try is its day, the day on which it was begun, its flags and its figure. A timestamp is a date's digits.
    fn days(is_puzzle: bool, tries: &[(u64, u64, u8, u64)]) -> Days {
        let outcome = |(day, begun, flags, figure): &(u64, u64, u8, u64)| {
            let line = format!("{begun} {figure} {figure} 0 {flags} {figure} {begun} {day}");
            Outcome::from_line(&format!("{} {line}", &*GameId::derived_from(&line)), is_puzzle).unwrap()
        };
        let setup_key = SetupKey::new(&gezi_rules::snake::KIND, "");
        Days::of(&[Results { setup_key, example: None, outcomes: tries.iter().map(outcome).collect() }])
    }

    #[test]
    fn a_day_is_done_with_its_first_try_or_its_first_solution() {
        let tries =
            [(20270101, 20270102, WON, 90), (20270101, 20270101, UNDER_WAY, 7), (20270102, 20270102, UNDER_WAY, 5)];
        let on = |is_puzzle| [20270101, 20270102, 20270103].map(|day| days(is_puzzle, &tries).on(date(day)));
        assert_eq!(on(false), [Some(Day::Done(7)), Some(Day::Begun), None]);
        assert_eq!(on(true), [Some(Day::Done(90)), Some(Day::Begun), None]);
    }

    #[test]
    fn a_streak_spans_games_and_years_and_lasts_until_a_day_is_missed() {
        let snake = days(false, &[(20261230, 20261230, ENDED, 1), (20270101, 20270101, ENDED, 1)]);
        let levels = days(true, &[(20261231, 20261231, WON, 1), (20270102, 20270102, UNDER_WAY, 1)]);
        let on = |today| streak(&[&snake, &levels], date(today), date);
        assert_eq!([20261231, 20270101, 20270102, 20270103].map(on), [2, 3, 3, 0]);
    }

    #[test]
    fn a_day_played_late_is_done_and_mends_no_streak() {
        let tries = [20270101, 20270103].map(|day| (day, day, ENDED, 1));
        let snake = days(false, &[tries[0], tries[1], (20270102, 20270103, ENDED, 4)]);
        assert_eq!((snake.on(date(20270102)), streak(&[&snake], date(20270103), date)), (Some(Day::Done(4)), 1));
    }
}
