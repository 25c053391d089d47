//! Millionths as a percentage.

use gezi_protocol::worker::WHOLE;

const TENTH: u64 = WHOLE / 1000;

/// Rounded down to a tenth of a percent.
pub fn percent(share: u64) -> String {
    if share >= WHOLE { "100%".into() } else { format!("{}.{}%", share / TENTH / 10, share / TENTH % 10) }
}

/// An accuracy, wherever it shows: rounded to the nearest tenth, but 100% only for perfect play.
pub fn of_accuracy(share: u64) -> String {
    percent(if share + TENTH < WHOLE { share + TENTH / 2 } else { share })
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_accuracy_is_rounded_but_never_up_to_perfect() {
        assert_eq!(
            [0, 546_499, 546_500, 549_999, 998_999, 999_999, 1_000_000].map(super::of_accuracy),
            ["0.0%", "54.6%", "54.7%", "55.0%", "99.9%", "99.9%", "100%"]
        );
    }
}
