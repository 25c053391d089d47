//! Why one move is worse than another, in facts that follow from the rules alone.

use super::sketch::Sketch;
use gezi_rules::Direction;
use gezi_rules::twenty48::{Board, Setup};

/// How many moves ahead the risk of being stuck is worked out.
const HORIZON: u8 = 3;
/// Two chances that differ by less explain nothing.
const TELLING: f64 = 0.02;
/// A large tile is at least 16, and at least a sixteenth of the largest.
const LARGE: u8 = 4;
const LARGE_BELOW_TOP: u8 = 4;
/// With so few empty cells, each one counts.
const CRAMPED: usize = 3;

/// A fact that speaks against a move. Tiles are given by their numbers, and chances run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// The move risks a board on which nothing slides.
    Risk {
        /// Within so many moves, this one included, even if the others are the safest.
        moves: u8,
        /// The chance of that.
        chance: f64,
        /// The smaller chance after the better move.
        otherwise: f64,
    },
    /// The largest tile leaves its corner, where the better move keeps it.
    LeavesCorner {
        /// That tile.
        tile: u64,
        /// The chance of a new tile after which no move takes it back there. `None` if several tiles come at once.
        kept_out: Option<f64>,
    },
    /// The largest tile stays in its corner, but the next move may have to take it out.
    ForcedOut {
        /// That tile.
        tile: u64,
        /// The chance of a new tile after which there are moves, and each of them does.
        chance: f64,
        /// The smaller chance after the better move.
        otherwise: f64,
    },
    /// The better move merges two large tiles. This one merges no two of that number, and leaves none lined up.
    MissedMerge {
        /// The number on each.
        tile: u64,
    },
    /// The slide leaves a tile with far larger ones on all its sides. No tile of that number is so walled in before it, or
    /// after the better slide.
    Wedged {
        /// That tile.
        tile: u64,
        /// The smallest of its neighbours.
        among: u64,
    },
    /// A large tile and the one of half its number, the only ones of their kind, stop being neighbours. The better move
    /// keeps them so.
    Parted {
        /// The larger of the two.
        tile: u64,
    },
    /// The better move takes the largest tile into a corner, and this one does not.
    MissedCorner {
        /// That tile.
        tile: u64,
    },
    /// The slide leaves a crowded board, and the better one makes more room.
    Cramped {
        /// The empty cells before the new tile.
        empty: u8,
        /// The same after the better slide.
        otherwise: u8,
    },
}

impl Reason {
    /// The weightiest fact that speaks for `better` and against `played`, if there is one and both slide.
    pub fn find(setup: &Setup, board: &Board, played: Direction, better: Direction) -> Option<Reason> {
        let before = Sketch::new(setup, board);
        let choice = Choice { played: before.slid(played)?, better: before.slid(better)?, before };
        (choice.risk(1))
            .or_else(|| choice.corner())
            .or_else(|| (2..=HORIZON).find_map(|moves| choice.risk(moves)))
            .or_else(|| choice.missed_merge())
            .or_else(|| choice.wedged())
            .or_else(|| choice.parted())
            .or_else(|| choice.cramped())
            .or_else(|| choice.missed_corner())
    }
}

/// A board, and the two slides before their new tiles.
struct Choice<'a> {
    before: Sketch<'a>,
    played: Sketch<'a>,
    better: Sketch<'a>,
}

impl Choice<'_> {
    fn risk(&self, moves: u8) -> Option<Reason> {
        let (chance, otherwise) = (risk(&self.played, moves)?, risk(&self.better, moves)?);
        (chance >= otherwise + TELLING).then_some(Reason::Risk { moves, chance, otherwise })
    }

    fn corner(&self) -> Option<Reason> {
        let corner = self.before.largest.filter(|&cell| self.before.is_corner(cell))?;
        let (exponent, is_home) = (self.before.at(corner), |board: &Sketch| board.largest == Some(corner));
        if exponent < LARGE || !is_home(&self.better) {
            return None;
        }
        let tile = 1 << exponent;
        if is_home(&self.played) {
            let is_forced = |board: &Sketch| board.slides().next().is_some() && !board.slides().any(|it| is_home(&it));
            let (chance, otherwise) = (self.played.chance(is_forced)?, self.better.chance(is_forced)?);
            return (chance >= otherwise + TELLING).then_some(Reason::ForcedOut { tile, chance, otherwise });
        }
        // One corner is as good as another.
        self.played.largest.filter(|&cell| !self.played.is_corner(cell))?;
        let kept_out = self.played.chance(|board| !board.slides().any(|it| is_home(&it)));
        Some(Reason::LeavesCorner { tile, kept_out })
    }

    fn missed_corner(&self) -> Option<Reason> {
        let in_corner = |board: &Sketch| board.largest.map(|cell| board.is_corner(cell));
        let is_missed = [&self.before, &self.played, &self.better].map(in_corner) == [false, false, true].map(Some);
        (is_missed && self.before.top() >= LARGE).then(|| Reason::MissedCorner { tile: 1 << self.before.top() })
    }

    fn least_large(&self) -> u8 {
        LARGE.max(self.before.top().saturating_sub(LARGE_BELOW_TOP))
    }

    fn parted(&self) -> Option<Reason> {
        let is_parted = |&exponent: &u8| {
            let touch = |board: &Sketch| Some(board.touch(board.only(exponent)?, board.only(exponent - 1)?));
            [&self.before, &self.played, &self.better].map(touch) == [true, false, true].map(Some)
        };
        let exponent = (self.least_large() + 1..=self.before.top()).rfind(is_parted)?;
        Some(Reason::Parted { tile: 1 << exponent })
    }

    fn missed_merge(&self) -> Option<Reason> {
        let exponent = self.better.merged.checked_ilog2()?;
        let is_large = exponent >= self.least_large().into();
        let is_lined_up = self.played.slides().any(|next| next.merged >> exponent & 1 == 1);
        (is_large && self.played.merged >> exponent == 0 && !is_lined_up)
            .then(|| Reason::MissedMerge { tile: 1 << exponent })
    }

    fn wedged(&self) -> Option<Reason> {
        let is_new = |&(tile, _): &(u8, u8)| !self.before.wedged().chain(self.better.wedged()).any(|it| it.0 == tile);
        let (tile, among) = self.played.wedged().find(is_new)?;
        Some(Reason::Wedged { tile: 1 << tile, among: 1 << among })
    }

    fn cramped(&self) -> Option<Reason> {
        let (empty, otherwise) = (self.played.gaps().count(), self.better.gaps().count());
        (empty <= CRAMPED && otherwise >= empty + empty.min(2))
            .then_some(Reason::Cramped { empty: empty as u8, otherwise: otherwise as u8 })
    }
}

/// The least chance that nothing slides after one of the next `tiles` new tiles.
fn risk(slid: &Sketch, tiles: u8) -> Option<f64> {
    if slid.has_one_new_tile() && slid.gaps().count() > tiles.into() {
        return Some(0.0);
    }
    slid.mean(|board| {
        let risks = board.slides().filter_map(|next| if tiles > 1 { risk(&next, tiles - 1) } else { Some(0.0) });
        risks.fold(1.0, f64::min)
    })
}
