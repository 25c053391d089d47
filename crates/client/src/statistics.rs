//! Figures about a number of past games.

use crate::game::Outcome;

const DAY_MS: i64 = 86_400_000;

#[derive(Debug, PartialEq)]
pub struct Statistics {
    pub wins: u64,
    /// Of the values of the games that count: unassisted, and played to their end.
    pub average: Option<u64>,
    /// The best of the game's own figure, without assistance.
    pub best_detail: Option<u64>,
    pub longest_win_streak: u64,
    /// Days in a row with a game, up to today or yesterday.
    pub day_streak: u64,
}

impl Statistics {
    /// `outcomes` are oldest first. `zone_ms` is how far the player's clock is ahead of UTC.
    pub fn of(outcomes: &[&Outcome], now: u64, zone_ms: i64) -> Statistics {
        let fair = outcomes.iter().filter(|outcome| !outcome.assisted);
        let counted = fair.clone().filter(|outcome| outcome.ended).filter_map(|outcome| outcome.value());
        let (sum, count) = counted.fold((0_u64, 0), |(sum, count), value| (sum.saturating_add(value), count + 1));
        let details = fair.clone().filter(|outcome| outcome.value().is_some()).map(|outcome| outcome.detail);
        let (mut wins, mut streak, mut longest_win_streak) = (0, 0, 0);
        for outcome in fair {
            (wins, streak) = if outcome.won { (wins + 1, streak + 1) } else { (wins, 0) };
            longest_win_streak = longest_win_streak.max(streak);
        }
        let day = |time: u64| (time as i64).saturating_add(zone_ms) / DAY_MS;
        let (mut earliest, mut day_streak) = (day(now), 0);
        for played in outcomes.iter().rev().map(|outcome| day(outcome.time)) {
            if played == earliest - 1 || (played == earliest && day_streak == 0) {
                (earliest, day_streak) = (played, day_streak + 1);
            }
        }
        let is_puzzle = outcomes.first().is_some_and(|outcome| outcome.is_puzzle);
        Statistics {
            wins,
            average: sum.saturating_add(count / 2).checked_div(count),
            best_detail: if is_puzzle { details.min() } else { details.max() },
            longest_win_streak,
            day_streak,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn averages_leave_out_assisted_and_abandoned_games_and_streaks_break_at_a_gap() {
        let game = |day: i64, score: u64, won: bool| {
            let line = format!("{} {} {score} 1 {score} {}", "a".repeat(16), day * DAY_MS, 2 + u8::from(won));
            Outcome::from_line(&line, false).unwrap()
        };
        let games = [
            game(1, 10, true),
            game(3, 20, true),
            game(3, 31, false),
            Outcome { ended: false, ..game(4, 64, true) },
            Outcome { assisted: true, ..game(5, 999, true) },
        ];
        let on_day = |day: u64| Statistics::of(&games.each_ref(), day * DAY_MS as u64, 0);
        assert_eq!(
            on_day(6),
            Statistics { wins: 3, average: Some(20), best_detail: Some(64), longest_win_streak: 2, day_streak: 3 }
        );
        assert_eq!((on_day(5).day_streak, on_day(7).day_streak), (3, 0));
    }
}
