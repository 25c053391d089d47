//! Why a move of 2048 is worse than the best. Drills store these, so a name and its figures keep their meaning.

use gezi_json::{Json, Object};

/// The engine's `Reason`, which documents each one. Chances are shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Risk {
        moves: u64,
        chance: u64,
        otherwise: u64,
    },
    /// `kept_out` is 0 where it is not known.
    LeavesCorner {
        tile: u64,
        kept_out: u64,
    },
    ForcedOut {
        tile: u64,
        chance: u64,
        otherwise: u64,
    },
    MissedMerge {
        tile: u64,
    },
    Wedged {
        tile: u64,
        among: u64,
    },
    Parted {
        tile: u64,
    },
    MissedCorner {
        tile: u64,
    },
    Cramped {
        empty: u64,
        otherwise: u64,
    },
}

impl Reason {
    /// JSON.
    pub fn write(self) -> String {
        let (name, figures): (_, &[u64]) = match self {
            Reason::Risk { moves, chance, otherwise } => ("risk", &[moves, chance, otherwise]),
            Reason::LeavesCorner { tile, kept_out } => ("leaves_corner", &[tile, kept_out]),
            Reason::ForcedOut { tile, chance, otherwise } => ("forced_out", &[tile, chance, otherwise]),
            Reason::MissedMerge { tile } => ("missed_merge", &[tile]),
            Reason::Wedged { tile, among } => ("wedged", &[tile, among]),
            Reason::Parted { tile } => ("parted", &[tile]),
            Reason::MissedCorner { tile } => ("missed_corner", &[tile]),
            Reason::Cramped { empty, otherwise } => ("cramped", &[empty, otherwise]),
        };
        Object::new().raw(name, &gezi_json::numbers(&mut figures.iter().copied())).finish()
    }

    /// `None` for a reason that this version does not know.
    pub fn read(json: Json) -> Option<Reason> {
        let (name, figures) = json.fields()?.next()?;
        Some(match (&*name, &super::list(figures, Json::as_u64)?[..]) {
            ("risk", &[moves, chance, otherwise]) => Reason::Risk { moves, chance, otherwise },
            ("leaves_corner", &[tile, kept_out]) => Reason::LeavesCorner { tile, kept_out },
            ("forced_out", &[tile, chance, otherwise]) => Reason::ForcedOut { tile, chance, otherwise },
            ("missed_merge", &[tile]) => Reason::MissedMerge { tile },
            ("wedged", &[tile, among]) => Reason::Wedged { tile, among },
            ("parted", &[tile]) => Reason::Parted { tile },
            ("missed_corner", &[tile]) => Reason::MissedCorner { tile },
            ("cramped", &[empty, otherwise]) => Reason::Cramped { empty, otherwise },
            _ => return None,
        })
    }
}
