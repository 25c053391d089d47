//! How the position stood over a game, as a picture.

use gezi_protocol::worker::{Findings, WHOLE};

const WIDTH: usize = 1000;
const HEIGHT: u64 = 100;
/// A longer game shows the worst moment of each stretch.
const MAX_POINTS: usize = 250;

/// SVG markup, with a dot on each of the costliest moves and a line at the turning point.
pub fn draw(Findings { verdicts, costliest, turning_point, .. }: &Findings) -> String {
    let x = |index: usize| index * WIDTH / (verdicts.len() - 1).max(1);
    let y = |outlook: u64| HEIGHT - outlook.min(WHOLE) * HEIGHT / WHOLE;
    let stretch = verdicts.len().div_ceil(MAX_POINTS);
    let mut line = format!("M0 {}", y(verdicts[0].outlook()));
    let mut last = 0;
    for (number, verdicts) in verdicts.chunks(stretch).enumerate() {
        last = y(verdicts.iter().map(|verdict| verdict.outlook()).min().unwrap_or(0));
        line += &format!("L{} {last}", x(number * stretch));
    }
    line += &format!("L{WIDTH} {last}");
    let dots: String =
        costliest.iter().map(|&index| format!("M{} {}h.1", x(index), y(verdicts[index].outlook()))).collect();
    let turn = turning_point.map(|index| format!("M{} 0V{HEIGHT}", x(index))).unwrap_or_default();
    format!(
        "<svg viewBox='0 0 {WIDTH} {HEIGHT}' preserveAspectRatio='none' aria-hidden='true'>\
         <path class='area' d='{line}V{HEIGHT}H0z'/><path class='line' d='{line}'/>\
         <path class='turn' d='{turn}'/><path class='dots' d='{dots}'/></svg>"
    )
}
