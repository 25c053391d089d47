//! What a feature search prefers: which moves its advisors name, which cell a position falls in, and which move goes first.

use super::features::Features;
use super::style::Style;

/// A rank is a weight above this many bits of features. Less is better.
pub(super) const WEIGHT_SHIFT: u32 = 55;
/// The bits of a rank that are for the features below the plan's progress.
const DETAILS: u64 = (1 << 37) - 1;

/// Each says whether a move from one position to another serves its purpose.
pub(super) const ADVISORS: [fn(&Features, &Features) -> bool; 8] = [
    |now, next| next.unpacked < now.unpacked && next.stranded <= now.stranded,
    |now, next| next.regions < now.regions && next.unpacked <= now.unpacked,
    |now, next| next.in_doorways < now.in_doorways && next.regions <= now.regions && next.unpacked <= now.unpacked,
    |now, next| next.hotspots < now.hotspots && next.regions <= now.regions && next.unpacked <= now.unpacked,
    |now, next| next.stranded < now.stranded && next.unpacked <= now.unpacked,
    |now, next| next.shut < now.shut && next.unpacked <= now.unpacked,
    |now, next| next.unpacked < now.unpacked,
    |now, next| {
        next.distance < now.distance
            && next.regions <= now.regions
            && next.unpacked <= now.unpacked
            && next.in_doorways <= now.in_doorways
            && next.stranded <= now.stranded
    },
];

/// Less is better.
pub(super) fn cell_of(features: &Features, style: Style) -> u32 {
    let stranded = if style.cells_by_stranded { features.stranded.min(255) } else { 0 };
    stranded << 24 | features.unpacked.min(0xffff) << 8 | features.regions.min(255)
}

pub(super) fn rank_of(features: &Features, steps: u16, noise: u64, style: Style) -> u64 {
    let fields = [
        (if style.cells_by_stranded { features.stranded } else { 0 }, 4),
        (if style.regions_first { features.regions } else { 0 }, 3),
        (features.unpacked, 8),
        (features.shallowness, 3),
        (features.regions, 4),
        (features.in_doorways, 4),
        (features.hotspots, 6),
        (if style.ranks_by_reach { features.shut } else { 0 }, 7),
        (if style.ranks_by_distance { features.distance } else { noise as u32 & 1023 }, 11),
        (steps.into(), 3),
        (noise as u32 >> 30, 2),
    ];
    fields.into_iter().fold(0, |rank, (value, bits)| rank << bits | u64::from(value.min((1 << bits) - 1)))
}

/// The rank of a move that no advisor has picked, of a box that has this many `moves`.
pub(super) fn unadvised(rank: u64, moves: usize, noise: u64, style: Style) -> u64 {
    let weight = 1 + if style.favours_cramped_boxes { u64::from(moves.ilog2() / 2) } else { 0 };
    (weight << WEIGHT_SHIFT) + if style.shuffles { rank & !DETAILS | noise & DETAILS } else { rank }
}
