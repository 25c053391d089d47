//! The snake's face, its fruit and the stones. The head looks along the x axis.

use crate::browser::canvas::Layer;

pub const EDGE: &str = "#14604c";
pub const SKIN: &str = "#35b187";
pub const SPOT: &str = "#b8ecd0";
const INK: &str = "#22212b";

pub const TONGUE: &[Layer] = &[Layer("#e2453a", 7, "M90 50h24l10-8M114 50l10 8")];

pub const HEAD: &[Layer] = &[
    Layer(EDGE, 98, "M47 50h8"),
    Layer(SKIN, 86, "M47 50h8"),
    Layer(SKIN, 64, "M16 50h30"),
    Layer(EDGE, 42, "M48 25h.1M48 75h.1"),
    Layer("#fff", 33, "M48 25h.1M48 75h.1"),
    Layer(EDGE, 6, "M84 42h.1M84 58h.1"),
];

pub const EYES: &[Layer] = &[Layer(INK, 19, "M53 26h.1M53 74h.1"), Layer("#fff", 6, "M50 22h.1M50 70h.1")];

pub const DAZED_EYES: &[Layer] = &[Layer(INK, 6, "M41 18l14 14m0-14-14 14M41 68l14 14m0-14-14 14")];

/// A persimmon.
pub const FRUIT: &[Layer] = &[
    Layer("#a8301c", 76, "M45 56h10"),
    Layer("#f2603a", 68, "M45 56h10"),
    Layer("#ffb48c", 8, "M23 56q0-10 6-15"),
    Layer("#2f7d46", 7, "M50 22l-19 1 10 6-3 9 12-6 12 6-3-9 10-6z"),
    Layer("#5a3d25", 7, "M50 24l3-14"),
];

pub const STONE: &[Layer] = &[
    Layer("#3d4763", 20, "M13 13h74v74H13z"),
    Layer("#69769a", 20, "M13 13h74v60H13z"),
    Layer("#8d99b9", 7, "M20 19h28"),
];
