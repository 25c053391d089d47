//! QR codes. The encoder is large, so call this only from a part.

use crate::browser::element::{El, el};
use qrcode::{Color, EcLevel, QrCode};
use std::fmt::Write;

/// The light margin that the standard asks for, in modules.
const QUIET_ZONE: usize = 4;

/// A picture as wide as its element, black on white in every theme. `None` if the text is too long for one.
pub fn code(text: &str, label: &str) -> Option<El> {
    Some(el("div.qr").attr("role", "img").attr("aria-label", label).markup(&svg(text)?))
}

/// A screen has no smudges, so the least error correction does, and gives the largest modules.
fn svg(text: &str) -> Option<String> {
    let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
    let (width, mut path) = (code.width(), String::new());
    for (index, _) in code.into_colors().into_iter().enumerate().filter(|&(_, colour)| colour == Color::Dark) {
        let _ = write!(path, "M{} {}h1v1h-1z", index % width + QUIET_ZONE, index / width + QUIET_ZONE);
    }
    let side = width + 2 * QUIET_ZONE;
    Some(format!(
        "<svg viewBox='0 0 {side} {side}' shape-rendering='crispEdges'>\
         <path fill='#fff' d='M0 0h{side}v{side}H0z'/><path d='{path}'/></svg>"
    ))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_finder_patterns_lie_four_modules_inside_the_edge() {
        let svg = super::svg("http://192.168.1.20:8080/#/room/012345").unwrap();
        assert!(svg.contains("viewBox='0 0 37 37'"));
        assert!(["d='M4 4h", "M32 4h", "M4 32h"].iter().all(|corner| svg.contains(corner)));
        assert_eq!(super::svg(&"x".repeat(3000)), None);
    }
}
