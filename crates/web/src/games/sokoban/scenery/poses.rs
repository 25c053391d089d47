//! The keeper's limbs and faces, which vary the pictures in [`art`].

use super::super::art::{self, BLACK, FUR};
use crate::browser::canvas::Layer;
use gezi_rules::Direction;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Pose {
    Stand,
    /// With one foot ahead, or the other.
    Walk(bool),
    Strain,
    Cheer,
}

const SWEAT: [Layer; 2] = [Layer("#fff", 7, SWEAT_DROP), Layer("#3d9bf0", 3, SWEAT_DROP)];
const SWEAT_DROP: &str = "M11 27q-9 14 0 15q9-1 0-15z";

const SQUINT: &[Layer] = &[
    Layer(BLACK, 8, "M38 34h.1M62 34h.1"),
    Layer("#fff", 3, "M33 31l7 4-7 4M67 31l-7 4 7 4"),
    Layer(FUR, 7, "M43 52h14"),
    Layer(BLACK, 3, "M43 53h14"),
    Layer(BLACK, 15, "M30 68l5 21M70 68l-5 21"),
];
const SIDE_SQUINT: &[Layer] =
    &[Layer(BLACK, 8, "M62 32h.1"), Layer("#fff", 3, "M57 30l7 4-7 3"), Layer("#f0705c99", 10, "M60 47h3")];
const GRIN: &[Layer] = &[
    Layer(BLACK, 8, "M38 34h.1M62 34h.1"),
    Layer("#fff", 3, "M32 37q4-8 9 0M59 37q5-8 9 0"),
    Layer("#b3200d", 3, "M43 50h14q-1 8-7 8t-7-8z"),
];

/// A four-pointed glint.
pub const SPARK: &[Layer] = &[Layer("#b97d10", 12, SPARK_PATH), Layer("#ffdf6b", 3, SPARK_PATH)];
const SPARK_PATH: &str = "M50 8l11 31 31 11-31 11-11 31-11-31-31-11 31-11z";

/// The pictures to draw over each other. A keeper who faces sideways faces right.
pub fn layers(pose: Pose, facing: Direction) -> [&'static [Layer]; 5] {
    use Direction::{Down, Up};
    let view = match facing {
        Up => art::KEEPER_BACK,
        Down => art::KEEPER_FRONT,
        _ => art::KEEPER_SIDE,
    };
    let (limbs, face): (&[Layer], &[Layer]) = match (pose, facing) {
        (Pose::Stand, _) => (&view[1..2], &[]),
        (Pose::Cheer, _) => (&[Layer(BLACK, 17, "M38 80l-4 7M62 80l4 7M30 64L11 48M70 64l19-16")], GRIN),
        (Pose::Walk(true), Up | Down) => (&[Layer(BLACK, 17, "M38 80v10M62 76v3M30 64l-10 2M70 64l6 14")], &[]),
        (Pose::Walk(false), Up | Down) => (&[Layer(BLACK, 17, "M38 76v3M62 80v10M30 64l-6 14M70 64l10 2")], &[]),
        (Pose::Walk(true), _) => (&[Layer(BLACK, 17, "M40 78l-15 7M54 78l13 9")], &[]),
        (Pose::Walk(false), _) => (&[Layer(BLACK, 17, "M46 78l2 10M44 78l-12 2")], &[]),
        (Pose::Strain, Up) => (&[Layer(BLACK, 17, "M38 80l-8 9M62 80l8 9M28 64L15 30M72 64l13-34")], &[]),
        (Pose::Strain, Down) => (&[Layer(BLACK, 17, "M36 76l-14 6M64 76l14 6")], SQUINT),
        (Pose::Strain, _) => (&[Layer(BLACK, 17, "M38 76L15 88M52 78l-7 10")], SIDE_SQUINT),
    };
    [&view[..1], limbs, &view[2..], face, if pose == Pose::Strain { &SWEAT } else { &[] }]
}
