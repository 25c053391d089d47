//! A position's address, as in `#/2048/analysis/2,0,0/0,4,0/0,0,0;new=2:4,4:1;count=2;due=1`. What follows the rows
//! is left out where it is as usual.

use super::position::{Deal, Position};
use crate::route;
use gezi_rules::twenty48::Twenty48;

pub const PAGE: &str = "analysis";

/// Where the analysis board shows a game's position.
pub fn address(game: &Twenty48) -> String {
    write(&Position::of(game))
}

pub(super) fn write(position: &Position) -> String {
    let (mut text, deal) = (position.written(",", "/"), &position.deal);
    if deal.spawn != Deal::default().spawn {
        let pairs: Vec<_> = deal.spawn.iter().map(|(value, weight)| format!("{value}:{weight}")).collect();
        text.extend([";new=", &pairs.join(",")]);
    }
    for (name, value, usual) in [(";count=", deal.tiles_per_move, 1), (";due=", position.due, 0)] {
        if value != usual {
            text.extend([name, &value.to_string()]);
        }
    }
    route::to(&["2048", PAGE, &text])
}
