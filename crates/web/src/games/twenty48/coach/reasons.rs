//! The engine's reasons in words.

use super::advice::word;
use super::text;
use crate::language::{count, fill};
use crate::play::percent::percent;
use gezi_protocol::worker::{NOTABLE_LOSS, Reason, Verdict, WHOLE};
use gezi_rules::Direction;

/// What speaks against a move: its reason, or without one what it costs.
pub fn against(verdict: &Verdict, played: Direction) -> String {
    match verdict.reason(played) {
        Some(reason) => in_words(reason, word(played), word(verdict.best)),
        None => fill(text::cost(), &[&share(verdict.loss(played))]),
    }
}

/// The same for a player who is still looking for the best move, so it names no other.
pub fn without_the_answer(verdict: &Verdict, played: Direction) -> String {
    match verdict.reason(played) {
        Some(Reason::Risk { moves: 1, chance, .. }) => fill(text::risk_now_alone(), &[&share(chance)]),
        Some(Reason::Risk { moves, chance, .. }) => {
            fill(text::risk_soon_alone(), &[&share(chance), &moves.to_string()])
        }
        Some(Reason::MissedMerge { tile }) => count(text::missed_merge_alone(), &[tile]),
        Some(Reason::Cramped { otherwise, .. }) => count(text::cramped_alone(), &[otherwise]),
        _ => against(verdict, played),
    }
}

fn in_words(reason: Reason, played: &str, better: &str) -> String {
    match reason {
        Reason::Risk { moves, chance, otherwise } => {
            let words = if moves == 1 { text::risk_now() } else { text::risk_soon() };
            fill(words, &[played, better, &share(chance), &share(otherwise), &moves.to_string()])
        }
        Reason::LeavesCorner { tile, kept_out: 0 } => count(text::leaves_corner(), &[tile]),
        Reason::LeavesCorner { tile, kept_out: WHOLE } => count(text::leaves_corner_for_sure(), &[tile]),
        Reason::LeavesCorner { tile, kept_out } => fill(text::kept_out(), &[&tile.to_string(), &share(kept_out)]),
        Reason::ForcedOut { tile, chance, .. } => fill(text::forced_out(), &[&tile.to_string(), &share(chance)]),
        Reason::MissedMerge { tile } => fill(text::missed_merge(), &[played, better, &tile.to_string()]),
        Reason::Wedged { tile, among } => count(text::wedged(), &[tile, among]),
        Reason::Parted { tile } => count(text::parted(), &[tile, tile / 2]),
        Reason::MissedCorner { tile } => count(text::missed_corner(), &[tile]),
        Reason::Cramped { empty, otherwise } => {
            fill(text::cramped(), &[played, better, &empty.to_string(), &otherwise.to_string()])
        }
    }
}

/// Only nothing is 0%.
fn share(share: u64) -> String {
    let mut words = if (1..NOTABLE_LOSS).contains(&share) { "< 0.1%".into() } else { percent(share) };
    if words.ends_with(".0%") {
        words.truncate(words.len() - ".0%".len());
        words.push('%');
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_figure_lands_in_its_place() {
        let risk = |moves| Reason::Risk { moves, chance: 900_000, otherwise: 0 };
        for (reason, words) in [
            (risk(1), "Going left, the risk of being stuck at once is 90%. Going up, it is 0%."),
            (risk(3), "Going left, the risk of being stuck within 3 moves is 90%. Going up, it is 0%."),
            (
                Reason::LeavesCorner { tile: 512, kept_out: 333_333 },
                "The 512 leaves its corner, and after 33.3% of new tiles the next move cannot take it back.",
            ),
            (
                Reason::ForcedOut { tile: 512, chance: 50_000, otherwise: 0 },
                "After 5% of new tiles, the next move has to pull the 512 out of its corner.",
            ),
            (Reason::MissedMerge { tile: 64 }, "Going up merges two 64s. Going left leaves them apart."),
            (Reason::Wedged { tile: 2, among: 32 }, "One 2 gets walled in by tiles of 32 or more."),
            (Reason::Cramped { empty: 1, otherwise: 3 }, "Sliding up leaves 3 cells empty, and sliding left only 1."),
        ] {
            assert_eq!(in_words(reason, "left", "up"), words);
        }
    }
}
