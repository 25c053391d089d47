//! The snake's face, its fruit, stones and portals. The head looks along the x axis.

use crate::browser::canvas::Layer;

pub const EDGE: &str = "#14604c";
pub const SKIN: &str = "#35b187";
pub const SPOT: &str = "#b8ecd0";
pub const PULP: &str = "#f2603a";
pub const DUST: &str = "#8b8378";
pub const VIOLET: &str = "#8f6bff";
pub const BLUE: &str = "#2f8fe0";
pub const ALARM: &str = "#ee3b2f";
pub const INK: &str = "#22212b";
const VOID: &str = "#2b1668";

pub const TONGUE: &[Layer] = &[Layer("#e2453a", 7, "M90 50h24l10-8M114 50l10 8")];

pub const HEAD: &[Layer] = &[
    Layer(EDGE, 98, "M47 50h8"),
    Layer(SKIN, 86, "M47 50h8"),
    Layer(SKIN, 64, "M16 50h30"),
    Layer(EDGE, 6, "M84 42h.1M84 58h.1"),
];

/// Wide open, around the middle of its cell.
pub const MOUTH: &[Layer] = &[
    Layer(EDGE, 80, "M50 34v32"),
    Layer(SKIN, 68, "M50 34v32"),
    Layer("#5c1420", 50, "M53 34v32"),
    Layer("#f07a80", 24, "M50 50h10"),
    Layer("#fff", 4, "M47 12l7 17 7-17zM47 88l7-17 7 17z"),
];

pub const EYES: &[Layer] = &[Layer(EDGE, 46, "M44 25h.1M44 75h.1"), Layer("#fff", 38, "M44 25h.1M44 75h.1")];

pub const PUPILS: &[Layer] = &[Layer(INK, 20, "M44 25h.1M44 75h.1"), Layer("#fff", 6, "M41 22h.1M41 72h.1")];

pub const DAZED_PUPILS: &[Layer] = &[Layer(INK, 6, "M36 17l16 16m0-16-16 16M36 67l16 16m0-16-16 16")];

/// The tail of a snake that flips: a second head, asleep.
pub const SLEEPER: &[Layer] = &[
    Layer(EDGE, 40, "M50 26h.1M50 74h.1"),
    Layer(SPOT, 31, "M50 26h.1M50 74h.1"),
    Layer(EDGE, 6, "M48 16q10 10 0 20M48 64q10 10 0 20"),
];

/// A persimmon.
pub const FRUIT: &[Layer] = &[
    Layer("#a8301c", 76, "M45 56h10"),
    Layer(PULP, 68, "M45 56h10"),
    Layer("#ffb48c", 8, "M23 56q0-10 6-15"),
    Layer("#2f7d46", 7, "M50 22l-19 1 10 6-3 9 12-6 12 6-3-9 10-6z"),
    Layer("#5a3d25", 7, "M50 24l3-14"),
];

/// Behind a fruit that leads to another.
pub const PORTAL: &[Layer] = &[Layer(VIOLET, 116, "M50 50h.1"), Layer(VOID, 90, "M50 50h.1")];

/// Around a fruit that flips the snake.
pub const ARROWS: &[Layer] =
    &[Layer(BLUE, 10, "M4 38Q12 2 50 2q26 0 40 24l2-20-2 20-19-3M96 62Q88 98 50 98q-26 0-40-24L8 94l2-20 19 3")];

/// Where the body goes into a portal or comes out of one.
pub const GATE: &[Layer] = &[Layer(VIOLET, 44, "M50 14v72"), Layer(VOID, 22, "M50 16v68")];

pub const WALL: &[Layer] = &[
    Layer("#3d4763", 20, "M13 13h74v74H13z"),
    Layer("#69769a", 20, "M13 13h74v60H13z"),
    Layer("#8d99b9", 7, "M20 19h28"),
];

pub const STONE: &[Layer] = &[
    Layer("#4d473f", 18, "M12 62l12-38 34-12 26 22 5 38-16 14H24z"),
    Layer("#9d9588", 8, "M12 60l12-36 34-12 26 22 4 30-16 10H26z"),
    Layer("#cfc8ba", 8, "M26 44l5-14 22-8"),
];

/// Where the head has hit something.
pub const BANG: &[Layer] = &[
    Layer(ALARM, 12, "M50 4l11 29 31-10-19 27 19 27-31-10-11 29-11-29-31 10 19-27L8 23l31 10z"),
    Layer("#ffd84a", 0, "M50 4l11 29 31-10-19 27 19 27-31-10-11 29-11-29-31 10 19-27L8 23l31 10z"),
];
