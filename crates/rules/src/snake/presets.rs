//! Snake's ready-made setups. Best scores hang on these, so a released one never changes.

use super::setup::cells_json;
use crate::{Grid, Preset};
use gezi_json::Object;

pub(super) fn presets() -> Vec<Preset> {
    let rush = r#"{"cols":32,"rows":32,"fruits":2,"body":[99,98,97,96],"start_ms":500,"speedup":90}"#;
    let open_fields = [
        ("classic", "slow", r#"{"start_ms":180}"#),
        ("classic", "normal", "{}"),
        ("classic", "fast", r#"{"start_ms":90}"#),
        ("tall", "slow", r#"{"cols":15,"rows":20,"start_ms":180}"#),
        ("tall", "normal", r#"{"cols":15,"rows":20}"#),
        ("tall", "fast", r#"{"cols":15,"rows":20,"start_ms":90}"#),
        ("rush", "", rush),
        ("wrap", "", r#"{"wrap":true}"#),
        ("stones", "", r#"{"stones":true}"#),
        ("portals", "", r#"{"portals":true}"#),
        ("flip", "", r#"{"flip":true}"#),
    ];
    let mut presets: Vec<_> =
        open_fields.iter().map(|&(family, variant, setup)| Preset::new(family, variant, setup)).collect();
    presets.extend([
        maze("pillars", false, &[(3, 3, 4, 4), (3, 8, 4, 8)]),
        maze("courtyard", false, &[(3, 3, 3, 6), (3, 3, 5, 3)]),
        maze("lanes", false, &[(2, 3, 2, 8), (5, 0, 5, 6)]),
        maze("gates", true, &[(0, 0, 0, 5), (0, 0, 4, 0), (4, 6, 4, 8)]),
    ]);
    presets
}

/// A maze on the default board. `walls` are the (top, left, bottom, right) of blocks in its top left
/// quarter, and the other quarters mirror them.
fn maze(name: &'static str, wrap: bool, walls: &[(usize, usize, usize, usize)]) -> Preset {
    let grid = Grid::new(15, 17);
    let mut obstacles = grid.cells().filter(|&cell| {
        let (row, col) = grid.locate(cell);
        let (row, col) = (row.min(grid.rows() - 1 - row), col.min(grid.cols() - 1 - col));
        walls.iter().any(|&(top, left, bottom, right)| (top..=bottom).contains(&row) && (left..=right).contains(&col))
    });
    Preset::new("maze", name, &Object::new().bool("wrap", wrap).raw("obstacles", &cells_json(&mut obstacles)).finish())
}
