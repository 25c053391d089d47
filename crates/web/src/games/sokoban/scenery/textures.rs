//! Each chapter's walls and floor. Their colours are in the style sheet.

use super::super::art::{BRICKS, Texture};
use crate::browser::canvas::Layer;

pub const OF_CHAPTER: [&Texture; 9] = [BRICKS, HEDGE, ROOF_TILES, AWNING, QUAY, STEEL, STUDDED_GATE, ROCK, CLOUD];

const LIGHT: &str = "#ffffff38";
const SHADE: &str = "#00000026";
/// A floor's marks are faint, so that nothing competes with a goal.
const FAINT: &str = "#00000014";

const HEDGE: &Texture = &Texture {
    wall: &[
        Layer(SHADE, 20, "M26 62h.1M72 30h.1M56 66h.1"),
        Layer("#ffffff24", 22, "M26 26h.1M48 40h.1M76 58h.1"),
        Layer("#ffd9e6", 8, "M30 24h.1M72 60h.1"),
    ],
    floor: [&[Layer(FAINT, 4, "M22 80l-5-11M27 80V65M32 80l5-11M72 32l-4-9M78 32l3-10")], &[]],
};

const FLAGSTONES: &[Layer] = &[Layer(FAINT, 3, "M3 50h94M36 3v47M68 50v47")];
const ROOF_TILES: &Texture = &Texture {
    wall: &[
        Layer(SHADE, 5, "M8 20q14 20 28 0q14 20 28 0q14 20 28 0M8 54q14 20 28 0q14 20 28 0q14 20 28 0"),
        Layer(LIGHT, 3, "M8 15q14 20 28 0q14 20 28 0q14 20 28 0M8 49q14 20 28 0q14 20 28 0q14 20 28 0"),
    ],
    floor: [FLAGSTONES, FLAGSTONES],
};

const AWNING: &Texture = &Texture {
    wall: &[Layer("#ffffff70", 22, "M25 14v54M75 14v54")],
    floor: [
        &[Layer("#0000000d", 22, "M22 26h14M66 30h10M28 72h8M62 74h14")],
        &[Layer("#0000000d", 22, "M26 30h8M62 24h14M22 70h14M68 72h8")],
    ],
};

const QUAY: &Texture = &Texture {
    wall: &[
        Layer(SHADE, 8, "M20 13v56M40 13v56M60 13v56M80 13v56"),
        Layer(LIGHT, 3, "M16 13v56M36 13v56M56 13v56M76 13v56"),
    ],
    floor: [
        &[Layer("#0000001f", 3, "M2 2h96M2 35h96M2 68h96M30 35v33")],
        &[Layer("#0000001f", 3, "M2 2h96M2 35h96M2 68h96M70 2v33M50 68v30")],
    ],
};

const STEEL: &Texture = &Texture {
    wall: &[Layer(SHADE, 3, "M10 9h80v64H10V9"), Layer("#ffffff66", 7, "M20 19h.1M80 19h.1M20 63h.1M80 63h.1")],
    floor: [&[Layer(FAINT, 5, "M18 32l14-14M68 18l14 14M18 68l14 14M68 82l14-14")]; 2],
};

const STUDDED_GATE: &Texture = &Texture {
    wall: &[
        Layer(SHADE, 12, "M22 26h.1M50 26h.1M78 26h.1M22 60h.1M50 60h.1M78 60h.1"),
        Layer("#f2c14e", 10, "M22 23h.1M50 23h.1M78 23h.1M22 57h.1M50 57h.1M78 57h.1"),
    ],
    floor: [&[Layer(FAINT, 3, "M50 4l46 46-46 46L4 50 50 4")]; 2],
};

const ROCK: &Texture = &Texture {
    wall: &[
        Layer("#ffffff26", 3, "M12 40l20-28 26 6-12 28zM62 56l10-22 16 14z"),
        Layer(SHADE, 4, "M10 46l36 6 10 22M46 52l16-32"),
    ],
    floor: [&[Layer(FAINT, 9, "M22 76h6M74 24h3")], &[Layer(FAINT, 6, "M30 22h2M70 78h5M82 68h.1")]],
};

const CLOUD: &Texture = &Texture {
    wall: &[Layer("#7d8fd066", 4, "M14 60h52a14 14 0 1 0-9-25a19 19 0 1 0-31 12a8 8 0 1 0 9-12M74 70h12")],
    floor: [&[Layer("#ffffff4d", 5, "M16 24h26M28 34h22")], &[Layer("#ffffff4d", 5, "M56 78h26")]],
};
