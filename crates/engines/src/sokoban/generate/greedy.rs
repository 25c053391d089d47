//! A player who takes one box at a time all the way to a goal, and never touches it again.

use super::cells::{Cells, each, flood, key, shift};
use super::pulls::Puzzle;
use gezi_rules::Direction;
use rustc_hash::FxHashSet;

/// Whether any order of the boxes, and any way for each, solves the puzzle like that.
pub(super) fn solves(puzzle: &Puzzle) -> bool {
    let (floor, goals) = (puzzle.room.floor, puzzle.room.goals);
    let mut seen = FxHashSet::default();
    // The boxes, those not taken up yet, the one in hand, and the player's region.
    let mut open: Vec<[Cells; 4]> = vec![[puzzle.boxes, puzzle.boxes, 0, puzzle.region]];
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
