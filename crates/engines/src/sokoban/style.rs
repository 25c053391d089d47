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
    /// Boxes that would be shut in count at all.
    pub cells_by_stranded: bool,
    /// An open floor counts for more than a filled target.
    pub regions_first: bool,
    /// A move counts as new when the boxes around it stand otherwise.
    pub wears_by_neighbours: bool,
    /// A box with few moves gets its turn before one that can go anywhere.
    pub favours_cramped_boxes: bool,
    /// Moves that no advisor picks, and that leave the plan equally far, go in random order.
    pub shuffles: bool,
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
    /// The plan brings every box from one place, so the search must first gather the boxes that could not come that way.
    pub has_one_source: bool,
    /// Targets are kept clear until the plan comes to them, and a box's distance is to where it can wait until the end.
    pub gathers: bool,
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
            cells_by_stranded: !one_in(4, 9),
            regions_first: one_in(3, 10),
            wears_by_neighbours: percent(30, 12),
            favours_cramped_boxes: percent(30, 18),
            shuffles: percent(30, 19),
            ranks_by_reach: !one_in(2, 3),
            ranks_by_distance: !one_in(2, 4),
            counts_loops: percent(40, 13),
            matches_boxes: percent(60, 14),
            focus: if percent(55, 15) {
                Focus::Best
            } else if percent(30, 16) {
                Focus::Newest
            } else {
                Focus::None
            },
            advisors: !(u16::from(one_in(4, 5)) << 2
                | u16::from(one_in(4, 7)) << 5
                | u16::from(!one_in(4, 11)) << 6
                | u16::from(!percent(50, 17)) << 7),
            far_sources: one_in(2, 8),
            has_one_source: percent(45, 20),
            gathers: false,
            plan_noise: if number == 0 { 4 } else { 4 << (seed % 5) },
        }
    }

    /// For levels where boxes must pass through the targets and wait beyond them. Their distances say where to go, so
    /// nothing else is left to chance.
    pub fn gathering(number: u64) -> Style {
        let any = Style::numbered(number);
        Style {
            seed: any.seed,
            regions_first: any.regions_first,
            ranks_by_reach: any.ranks_by_reach,
            focus: any.focus,
            advisors: any.advisors | 1 << 5 | 1 << 7,
            has_one_source: true,
            gathers: true,
            plan_noise: any.plan_noise,
            ..Style::numbered(0)
        }
    }
}
