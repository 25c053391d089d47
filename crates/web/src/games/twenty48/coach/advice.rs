//! The worker's advice as the player sees it.

use super::text;
use crate::browser::element::{El, el};
use crate::language::fill;
use crate::play::coaching::Overlay;
use crate::play::percent::percent;
use crate::ui::{icons, toast};
use gezi_protocol::worker::{Advice, WHOLE};
use gezi_rules::Direction;

/// Stands in place of the outlook of a move that slides nothing.
pub const IMPOSSIBLE: &str = "✕";

const AS_SHOWN: [Direction; 4] = [Direction::Left, Direction::Up, Direction::Down, Direction::Right];

/// Each worker says once that it has to do without the weights.
pub fn mention_missing_weights(weights_failed: bool) {
    if weights_failed {
        toast::tell(text::weaker());
    }
}

pub fn headline(advice: &Advice) -> String {
    fill(text::best_move(), &[word(advice.best)])
}

/// The four moves in a line, with arrows. With percent signs it would not fit a phone.
pub fn in_short(advice: &Advice) -> String {
    let arrows = ["↑\u{a0}", "↓\u{a0}", "←\u{a0}", "→\u{a0}"];
    compared(advice)
        .map(|(way, share)| {
            [arrows[way as usize], share.as_deref().unwrap_or(IMPOSSIBLE).trim_end_matches('%')].concat()
        })
        .join("\u{2002}")
}

/// The same for a screen reader.
pub fn in_words(advice: &Advice) -> String {
    let moves =
        compared(advice).map(|(way, share)| [word(way), share.as_deref().unwrap_or(text::not_possible())].join(" "));
    [headline(advice), fill(text::compared(), &[&moves.join(", ")])].join(" ")
}

/// Each move's outlook as a share of the best one's. Only a move that is as good shows 100%.
fn compared(advice: &Advice) -> [(Direction, Option<String>); 4] {
    let best = advice.outlook[advice.best as usize].unwrap_or(0);
    let share = |outlook: u64| percent(if outlook >= best { WHOLE } else { outlook * WHOLE / best });
    AS_SHOWN.map(|way| (way, advice.outlook[way as usize].map(share)))
}

pub fn word(direction: Direction) -> &'static str {
    [text::up, text::down, text::left, text::right][direction as usize]()
}

/// Adds a button for each move, with a `b` for its outlook. Gives them in the order of [`Direction::ALL`].
pub fn add_moves(group: &El, choose: fn(Direction)) -> [El; 4] {
    let buttons = Direction::ALL.map(|way| {
        let button = el("button.chip").attr("data-move", way.letter().encode_utf8(&mut [0; 4]));
        button.child(&icons::icon(icons::NEXT)).child(&el("b")).on_click(move || choose(way))
    });
    AS_SHOWN.iter().for_each(|&way| group.add(&buttons[way as usize]));
    buttons
}

/// Puts an arrow at the edge of the board that it points to. `kind` is `best` or `played`.
pub fn add_arrow(overlay: &Overlay, direction: Direction, kind: &str) {
    let way = ["up", "down", "left", "right"][direction as usize];
    overlay.0.add(&el(&["div.arrow.", kind].concat()).attr("data-way", way).child(&icons::icon(icons::NEXT)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_shown_against_the_best_and_a_near_tie_is_no_tie() {
        let advice = Advice {
            best: Direction::Left,
            outlook: [Some(799_999), None, Some(800_000), Some(200_000)],
            weights_failed: false,
        };
        assert_eq!(
            in_words(&advice),
            "Best move: left. Against the best move: left 100%, up 99.9%, down not possible, right 25.0%."
        );
        let lost = Advice { best: Direction::Up, outlook: [Some(0), Some(0), None, None], ..advice };
        assert!(in_words(&lost).contains("up 100%, down 100%"));
    }
}
