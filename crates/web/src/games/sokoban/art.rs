//! The keeper, who is a panda, and the crates.

use crate::browser::canvas::Layer;

pub const FUR: &str = "#fffdf7";
pub const BLACK: &str = "#26252e";
const SCARF: &str = "#dc4630";
const SHADOW: Layer = Layer("#0003", 12, "M30 92h40");

/// In each view the shadow comes first, and then the limbs, so that a pose can replace those.
pub const KEEPER_FRONT: &[Layer] = &[
    SHADOW,
    Layer(BLACK, 17, "M38 80v7M62 80v7M30 64l-7 10M70 64l7 10"),
    Layer(BLACK, 42, "M47 68h6"),
    Layer(FUR, 28, "M48 72h4"),
    Layer(BLACK, 22, "M26 15h.1M74 15h.1"),
    Layer(BLACK, 57, "M43 35h14"),
    Layer(FUR, 51, "M43 35h14"),
    Layer(BLACK, 14, "M38 33l-3 5M62 33l3 5"),
    Layer("#fff", 5, "M38 34h.1M62 34h.1"),
    Layer(BLACK, 6, "M48 44h4"),
    Layer(BLACK, 2, "M44 51q3 3 6-1q3 4 6 1"),
    Layer(SCARF, 8, "M32 61q18 9 36 0M60 65l3 10"),
];

pub const KEEPER_BACK: &[Layer] = &[
    SHADOW,
    Layer(BLACK, 17, "M38 80v7M62 80v7M28 66l-9-10M72 66l9-10"),
    Layer(BLACK, 42, "M47 68h6"),
    Layer(FUR, 28, "M48 72h4"),
    Layer(BLACK, 9, "M50 80h.1"),
    Layer(BLACK, 57, "M43 35h14"),
    Layer(FUR, 51, "M43 35h14"),
    Layer(BLACK, 22, "M27 15h.1M73 15h.1"),
    Layer(SCARF, 8, "M32 61q18 9 36 0"),
];

/// Facing right.
pub const KEEPER_SIDE: &[Layer] = &[
    SHADOW,
    Layer(BLACK, 17, "M40 78l-6 9M54 78l5 9"),
    Layer(BLACK, 41, "M45 68h3"),
    Layer(FUR, 35, "M45 68h3"),
    Layer(BLACK, 20, "M60 12h.1"),
    Layer(BLACK, 57, "M46 35h8"),
    Layer(BLACK, 28, "M74 43h.1"),
    Layer(FUR, 51, "M46 35h8"),
    Layer(FUR, 22, "M74 43h.1"),
    Layer(BLACK, 22, "M33 14h.1"),
    Layer(BLACK, 14, "M61 31l-2 5"),
    Layer("#fff", 5, "M63 32h.1"),
    Layer(BLACK, 8, "M85 39h.1"),
    Layer(BLACK, 15, "M50 71l32-3"),
    Layer(SCARF, 8, "M31 60q15 7 30 2M31 60l-13 5"),
];

/// For cells in which a face would be too small to see.
pub const SMALL_KEEPER: &[Layer] = &[
    Layer(BLACK, 36, "M22 22h.1M78 22h.1"),
    Layer(BLACK, 88, "M50 54h.1"),
    Layer(FUR, 72, "M50 54h.1"),
    Layer(BLACK, 20, "M35 52h.1M65 52h.1"),
];

const CRATE_SIDE: &str = "M14 16h72v72H14z";
const CRATE_TOP: &str = "M15 13h70v66H15z";
const CRATE_PANEL: &str = "M24 22h52v48H24z";

pub const CRATE: &[Layer] = &[
    Layer("#82501f", 18, CRATE_SIDE),
    Layer("#edb45c", 14, CRATE_TOP),
    Layer("#c4852f", 6, CRATE_PANEL),
    Layer("#edb45c", 10, "M23 21l54 50M77 21 23 71"),
    Layer("#82501f", 5, "M16 14h.1M84 14h.1M16 78h.1M84 78h.1"),
];

/// The tick tells it from other crates without its colour.
pub const CRATE_HOME: &[Layer] = &[
    Layer("#12563f", 18, CRATE_SIDE),
    Layer("#4cc194", 14, CRATE_TOP),
    Layer("#1f8a65", 6, CRATE_PANEL),
    Layer("#fff", 10, "M33 47l12 12 22-25"),
    Layer("#12563f", 5, "M16 14h.1M84 14h.1M16 78h.1M84 78h.1"),
];

/// The pale disc sets it off from a dark floor.
pub const GOAL: &[Layer] = &[
    Layer("#fff4dfcc", 54, "M50 50h.1"),
    Layer("#dc4630", 6, "M50 29a21 21 0 1 0 .1 0"),
    Layer("#dc4630", 16, "M50 50h.1"),
];

/// For cells in which a ring would be too thin to see.
pub const SMALL_GOAL: &[Layer] = &[Layer("#fff4dfcc", 62, "M50 50h.1"), Layer("#dc4630", 42, "M50 50h.1")];

/// What is drawn over the colours of walls and floors. It is see-through, and so suits every theme.
pub struct Texture {
    pub wall: &'static [Layer],
    /// For the light cells and the dark ones.
    pub floor: [&'static [Layer]; 2],
}

pub const BRICKS: &Texture =
    &Texture { wall: &[Layer("#ffffff2b", 3, "M8 42h84M64 8v26M34 50v26")], floor: [&[], &[]] };

pub const CHOSEN: &[Layer] = &[Layer("#fff", 14, "M9 9h82v82H9V9"), Layer(REACHABLE, 9, "M9 9h82v82H9V9")];
/// It points right.
pub const ARROW: &[Layer] = &[Layer("#fff", 24, ARROW_PATH), Layer("#1c5fd0", 13, ARROW_PATH)];
const ARROW_PATH: &str = "M28 50h42M53 32l19 18-19 18";
pub const REACHABLE: &str = "#2f7bf0";
pub const STUCK: &[Layer] = &[Layer("#b3200d", 60, "M50 46h.1"), Layer("#fff", 9, "M38 34l24 24m0-24L38 58")];
