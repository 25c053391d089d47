//! A player who takes one box at a time all the way to a goal, and never touches it again.

use super::cells::{Cells, each, flood, key, shift};
use gezi_rules::Direction;
use rustc_hash::FxHashSet;

/// Whether any order of the boxes, and any way for each, solves the position like that.
pub(super) fn solves(floor: Cells, goals: Cells, boxes: Cells, region: Cells) -> bool {
    let mut seen = FxHashSet::default();
    // The boxes, those not taken up yet, the one in hand, and the player's region.
    let mut open: Vec<[Cells; 4]> = vec![[boxes, boxes, 0, region]];
    while let Some([boxes, waiting, in_hand, region]) = open.pop() {
        if boxes == goals {
            return true;
        }
        let movable = if in_hand & !goals == 0 { in_hand | waiting } else { in_hand };
        for way in Direction::ALL {
            for from in each(movable & shift(region, way) & shift(floor & !boxes, way.opposite())) {
                let to = shift(from, way);
                let (boxes, waiting) = (boxes ^ from ^ to, waiting & !from);
                let region = flood(from, floor & !boxes);
                if seen.insert((key(boxes, region), key(waiting, to))) {
                    open.push([boxes, waiting, to, region]);
                }
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::super::cells::at;
    use super::*;

    fn solves_rows(rows: &str) -> bool {
        let cells = |symbols: &str| {
            let places = (0..)
                .zip(rows.split('|'))
                .flat_map(|(row, text)| (0..).zip(text.chars()).map(move |(col, symbol)| (at(row, col), symbol)));
            places.filter(|&(_, symbol)| symbols.contains(symbol)).map(|(cell, _)| cell).sum::<Cells>()
        };
        solves(cells(" .$@"), cells("."), cells("$"), flood(cells("@"), cells(" .@")))
    }

    #[test]
    fn finds_the_right_order_but_never_sets_a_box_aside() {
        assert!(solves_rows("#########|#   #   #|#@$ . $.#|#   #####|#####"));
        assert!(!solves_rows("#####|#  @##|# $$.#|##   ##|###  .#|#######"));
    }
}
