//! The review's words on one move.

use super::advice::word;
use super::moves::{Move, Whose};
use super::{reasons, text};
use crate::language::fill;
use gezi_client::study::authors::Author;
use gezi_protocol::worker::Verdict;

/// A sentence on the move with this number, and one on why.
pub fn on(
    number: u64,
    Move { played, whose, .. }: Move,
    verdict: &Verdict,
    is_turning_point: bool,
) -> (String, String) {
    let is_worse = verdict.loss(played) > 0;
    let (words, detail) = match whose {
        Whose::Winner => (text::won_with(), String::new()),
        Whose::Known(Author::Coach) => (text::coach_went(), text::not_counted().into()),
        Whose::Known(Author::Unknown) => (text::helped_went(), text::not_counted().into()),
        Whose::Known(Author::Original) => (text::original_went(), text::not_counted().into()),
        _ if verdict.outlooks.iter().flatten().count() == 1 => (text::only_move(), String::new()),
        _ if !is_worse => (text::was_best(), String::new()),
        Whose::Known(Author::Player) => (text::was_worse(), reasons::against(verdict, played)),
        Whose::Linked => (text::link_was_worse(), reasons::against(verdict, played)),
    };
    let detail = if is_turning_point { [text::turned_here(), &detail].join(" ") } else { detail };
    (fill(words, &[&number.to_string(), word(played), word(verdict.best)]), detail)
}
