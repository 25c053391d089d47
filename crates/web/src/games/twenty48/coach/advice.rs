//! Positions as the worker takes them, and its advice as the player sees it.

use super::text;
use crate::browser::element::el;
use crate::language::fill;
use crate::play::coaching::Overlay;
use crate::ui::{icons, toast};
use gezi_json::{Json, Object, array, numbers};
use gezi_rules::Direction;
use gezi_rules::twenty48::{Board, Setup, Tile};

/// The worker gives shares from 0 to 1 in millionths.
pub const WHOLE: u64 = 1_000_000;

pub struct Advice {
    pub best: Direction,
    /// By direction. `None` where nothing slides.
    outlook: Vec<Option<u64>>,
}

/// All that the engine learns of a game besides its boards.
pub fn question(setup: &Setup, nodes: u64) -> String {
    let pair = |&(tile, weight): &(Tile, u32)| numbers(&mut [tile.value(), weight.into()].into_iter());
    Object::new()
        .number("cols", setup.grid.cols() as u64)
        .number("rows", setup.grid.rows() as u64)
        .raw("spawn", &array(&mut setup.spawn.iter().map(pair)))
        .number("tiles_per_move", setup.tiles_per_move.into())
        .number("nodes", nodes)
        .finish()
}

pub fn exponents(board: &Board) -> impl Iterator<Item = u8> {
    board.grid().cells().map(|cell| board.tile(cell).map_or(0, Tile::exponent))
}

/// Each worker says once that it has to do without the weights.
pub fn mention_missing_weights(answer: Json) {
    if answer.get_bool("weights_failed") == Some(true) {
        toast::tell(text::weaker());
    }
}

impl Advice {
    pub fn read(answer: &str) -> Option<Advice> {
        let answer = Json::parse(answer).ok()?;
        mention_missing_weights(answer);
        let outlook: Vec<_> = answer.get("outlook")?.items()?.map(Json::as_u64).collect();
        Some(Advice { best: direction(answer.get("best")?)?, outlook }).filter(|advice| advice.outlook.len() == 4)
    }

    pub fn headline(&self) -> String {
        fill(text::best_move(), &[word(self.best)])
    }

    /// The four moves in a line, with arrows. With percent signs it would not fit a phone.
    pub fn in_short(&self) -> String {
        let arrows = ["↑\u{a0}", "↓\u{a0}", "←\u{a0}", "→\u{a0}"];
        self.compared()
            .map(|(way, share)| [arrows[way as usize], share.as_deref().unwrap_or("✕").trim_end_matches('%')].concat())
            .join("\u{2002}")
    }

    /// The same for a screen reader.
    pub fn in_words(&self) -> String {
        let moves =
            self.compared().map(|(way, share)| [word(way), share.as_deref().unwrap_or(text::not_possible())].join(" "));
        [self.headline(), fill(text::compared(), &[&moves.join(", ")])].join(" ")
    }

    /// Each move's outlook as a share of the best one's. Only a move that is as good shows 100%.
    fn compared(&self) -> [(Direction, Option<String>); 4] {
        let best = self.outlook[self.best as usize].unwrap_or(0);
        let share = |outlook: u64| percent(if outlook >= best { WHOLE } else { outlook * WHOLE / best });
        [Direction::Left, Direction::Up, Direction::Down, Direction::Right]
            .map(|way| (way, self.outlook[way as usize].map(share)))
    }
}

pub fn direction(index: Json) -> Option<Direction> {
    Direction::ALL.get(index.as_u64()? as usize).copied()
}

pub fn word(direction: Direction) -> &'static str {
    [text::up, text::down, text::left, text::right][direction as usize]()
}

/// Millionths, rounded down to a tenth of a percent.
pub fn percent(share: u64) -> String {
    if share >= WHOLE { "100%".into() } else { format!("{}.{}%", share / 10_000, share / 1000 % 10) }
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
        let advice = Advice::read(r#"{"best":2,"outlook":[799999,null,800000,200000]}"#).unwrap();
        assert_eq!(
            advice.in_words(),
            "Best move: left. Against the best move: left 100%, up 99.9%, down not possible, right 25.0%."
        );
        let lost = Advice::read(r#"{"best":0,"outlook":[0,0,null,null]}"#).unwrap();
        assert!(lost.in_words().contains("up 100%, down 100%"));
    }
}
