//! The choices in which two searches of one kind differ. How long a search takes depends wildly on
//! them, so many short searches in different styles beat one long one.

use super::agenda::Focus;
use super::map::scramble;

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// For breaking ties.
    pub seed: u64,
    /// A position that is worse than an ancestor waits in the ancestor's cell, not in its own.
    pub stays_with_ancestor: bool,
    /// Boxes in doorways are an axis of the feature space.
    pub cells_by_doorways: bool,
    /// Boxes that the plan would shut in count at all.
    pub cells_by_stranded: bool,
    /// An open floor counts for more than a filled target.
    pub regions_first: bool,
    /// A move that has often been made waits for those that have not.
    pub tires_of_moves: bool,
    /// Moves are ranked by how much floor the player can reach, and then by the boxes' distances.
    pub ranks_by_reach: bool,
    pub ranks_by_distance: bool,
    /// Doorways are wherever boxes bar the way around a wall, and not the narrow places of the bare floor.
    pub counts_loops: bool,
    /// A box's distance is to the target that the cheapest matching gives it, and not to the nearest.
    pub matches_boxes: bool,
    pub focus: Focus,
    /// A bit for each advisor that is heard.
    pub advisors: u16,
    /// The plan takes each box to the farthest source, not the nearest.
    pub far_sources: bool,
    /// How far the plan may stray from filling the deepest targets first, in quarters of a push.
    pub plan_noise: u64,
}

impl Style {
    /// Number 0 is the best all-rounder.
    pub fn numbered(number: u64) -> Style {
        let seed = scramble(number);
        let one_in = |odds: u64, choice: u64| number != 0 && scramble(seed ^ choice).is_multiple_of(odds);
        let percent = |share: u64, choice: u64| number != 0 && scramble(seed ^ choice) % 100 < share;
        Style {
            seed,
            stays_with_ancestor: !one_in(4, 1),
            cells_by_doorways: one_in(5, 2),
            cells_by_stranded: !one_in(4, 9),
            regions_first: one_in(3, 10),
            tires_of_moves: !one_in(3, 12),
            ranks_by_reach: !one_in(2, 3),
            ranks_by_distance: !one_in(2, 4),
            counts_loops: percent(40, 13),
            matches_boxes: percent(60, 14),
            focus: if percent(40, 15) {
                Focus::Best
            } else if percent(30, 16) {
                Focus::Newest
            } else {
                Focus::None
            },
            advisors: !(u16::from(one_in(4, 5)) << 2
                | u16::from(one_in(4, 6)) << 3
                | u16::from(one_in(4, 7)) << 5
                | u16::from(!one_in(4, 11)) << 6
                | u16::from(!percent(50, 17)) << 7),
            far_sources: one_in(2, 8),
            plan_noise: if number == 0 { 4 } else { 4 << (seed % 5) },
        }
    }
}
