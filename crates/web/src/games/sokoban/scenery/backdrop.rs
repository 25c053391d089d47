//! The picture behind the board: one frieze along the top of the stage, and one along its foot.

use crate::browser::element::{El, el};
use std::fmt::Write;

/// Shapes, each with its class in the style sheet, on a tile of 160 by 80 that repeats sideways.
type Frieze = &'static [(&'static str, &'static str)];

/// Enough for the widest stage.
const TILES: usize = 7;

const CLOUDS: Frieze = &[(
    "pale",
    "M14 40a9 9 0 0 1 5-17a13 13 0 0 1 25-2a10 10 0 0 1 6 19zM100 64a7 7 0 0 1 4-13a10 10 0 0 1 19-1a7 7 0 0 1 4 14z",
)];
const HILLS: Frieze = &[("far", "M0 80V44q40-36 80 0t80 0v36z"), ("near", "M0 80V62q40 20 80 0t80 0v18z")];

const OF_CHAPTER: [[Frieze; 2]; 9] = [
    [CLOUDS, HILLS],
    // Blossom over a fence.
    [
        &[
            ("near", "M0 0h160v10q-14 22-30 6q-18 26-38 2q-16 16-30-2q-18 24-38 2Q10 24 0 10z"),
            ("dots", "M22 12h.1M48 20h.1M84 10h.1M112 22h.1M140 12h.1M70 46h.1M132 58h.1"),
        ],
        &[
            (
                "pale",
                "M8 80V36l8-9 8 9v44zM48 80V36l8-9 8 9v44zM88 80V36l8-9 8 9v44zM128 80V36l8-9 8 9v44zM0 52v-7h160v7z",
            ),
            ("near", "M0 80V68l8-10 4 10 10-8 6 10 22-4 6-10 6 12 30 2 8-12 4 10 10-6 6 8 24-2 8-8 8 8v12z"),
        ],
    ],
    // Lanterns over roofs.
    [
        &[
            ("line", "M0 8q40 18 80 0q40 18 80 0M40 17v44M120 17v32"),
            ("bright", "M35 24h10c14 4 14 24 0 28H35c-14-4-14-24 0-28zM116 22h8c10 3 10 17 0 20h-8c-10-3-10-17 0-20z"),
        ],
        &[
            ("far", "M70 80V46H60q16-6 20-22h56q4 16 20 22h-10v34z"),
            ("near", "M10 80V62H0q16-6 20-20h54q4 14 20 20H84v10h76v8H0v-8h10z"),
        ],
    ],
    // Bunting over stalls.
    [
        &[
            ("line", "M0 6q80 32 160 0"),
            ("bright", "M8 9l22 7-16 20zM69 22h22L80 46zM130 16l22-7-6 27z"),
            ("near", "M38 18l22 3-14 22zM100 21l22-3-8 25z"),
        ],
        &[
            ("far", "M24 80V44h4v20h104V44h4v36z"),
            ("near", "M14 44l14-20h104l14 20q-11 12-22 0q-11 12-22 0q-11 12-22 0q-11 12-22 0q-11 12-22 0q-11 12-22 0z"),
            ("dots", "M44 60h.1M54 60h.1M64 60h.1M98 60h.1M108 60h.1"),
        ],
    ],
    // Gulls over a junk at sea.
    [
        &[
            ("line", "M20 30q8-9 14 1q6-10 14-1M104 52q6-7 10 1q4-8 10-1"),
            ("pale", "M92 26a7 7 0 0 1 4-13a10 10 0 0 1 19-1a7 7 0 0 1 4 14z"),
        ],
        &[
            ("bright", "M76 40V4q22 12 24 36zM72 40V16q-14 8-16 24z"),
            ("far", "M0 80V56q20-12 40 0t40 0t40 0t40 0v24z"),
            ("near", "M48 43h60L98 56H58zM0 80V68q20 12 40 0t40 0t40 0t40 0v12z"),
        ],
    ],
    // Lamps over racks.
    [
        &[("glow", "M68 36h24l24 44H44z"), ("near", "M0 0h160v8H81v14q13 2 15 14H64q2-12 15-14V8H0z")],
        &[
            (
                "far",
                "M12 48V26h26v22zM42 48V34h20v14zM104 48V22h32v26zM24 80V58h34v22zM84 80V62h22v18zM110 80V58h28v22z",
            ),
            ("near", "M0 16h5v32h150V16h5v64h-5V53H5v27H0z"),
        ],
    ],
    // Eaves over battlements and a pagoda.
    [
        &[
            (
                "near",
                "M0 0h160v14q-10 14-20 0q-10 14-20 0q-10 14-20 0q-10 14-20 0q-10 14-20 0q-10 14-20 0q-10 14-20 0q-10 14-20 0z",
            ),
            ("line", "M80 14v16"),
            ("bright", "M74 30h12l4 18H70z"),
        ],
        &[
            (
                "far",
                "M62 80V50H50q14-4 16-14H56q14-4 16-14h-8q12-4 16-20q4 16 16 20h-8q2 10 16 14H94q2 10 16 14H98v30z",
            ),
            ("near", "M0 80V56h12v10h16V56h24v10h16V56h24v10h16V56h24v10h16V56h12v24z"),
        ],
    ],
    // Peaks and pines.
    [
        CLOUDS,
        &[
            ("far", "M0 80V54L44 4l36 44 30-26 50 32v26z"),
            ("pale", "M44 4l16 20-10-3-7 7-6-7-10 3z"),
            ("near", "M0 80v-6h12l10-14h-5l10-18 10 18h-5l10 14h64l8-10h-4l8-16 8 16h-4l8 10h30v6z"),
        ],
    ],
    // Stars over a sea of cloud.
    [
        &[(
            "bright",
            "M30 12l3 9 9 3-9 3-3 9-3-9-9-3 9-3zM112 40l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM84 12l1 4 4 1-4 1-1 4-1-4-4-1 4-1z",
        )],
        &[
            ("far", "M56 80l34-66 40 66z"),
            (
                "pale",
                "M0 80V56a18 18 0 0 1 32-6a22 22 0 0 1 42 4a16 16 0 0 1 28 2a20 20 0 0 1 36-2a14 14 0 0 1 22 2v24z",
            ),
        ],
    ],
];

/// A level of no chapter stands where the first chapter's do.
pub fn put_up(stage: &El, chapter: Option<usize>) {
    let chapter = chapter.unwrap_or(0);
    stage.set("data-chapter", &chapter.to_string());
    let friezes = OF_CHAPTER[chapter].map(svg).concat();
    let _ = stage.prepend_with_node_1(&el("div.backdrop").attr("aria-hidden", "true").markup(&friezes));
}

fn svg(frieze: Frieze) -> String {
    let mut markup = format!("<svg viewBox='0 0 {} 80' preserveAspectRatio='xMidYMid slice'>", 160 * TILES);
    for ((class, path), tile) in frieze.iter().flat_map(|shape| (0..TILES).map(move |tile| (shape, tile))) {
        let _ = write!(markup, "<path class='{class}' transform='translate({})' d='{path}'/>", 160 * tile);
    }
    markup + "</svg>"
}
