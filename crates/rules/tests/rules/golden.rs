//! Results that were worked out apart from this crate.

use crate::support::{open, replay};
use gezi_rules::Direction;
use gezi_rules::twenty48::Twenty48;
use serde_json::{Value, json};
use std::path::Path;

fn lines(text: &str) -> Vec<Value> {
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!lines.is_empty());
    lines
}

#[test]
fn golden_records_give_their_results() {
    for case in lines(include_str!("../golden-records.jsonl")) {
        let result = open(&case["record"].to_string()).map_or_else(|error| error.report(), |session| session.report());
        let result: Value = serde_json::from_str(&result).unwrap();
        for (field, expected) in case["expect"].as_object().unwrap() {
            assert_eq!(result.get(field), Some(expected), "{field} of {}: {result}", case["name"]);
        }
        assert_eq!(result.get("at"), case["expect"].get("at"), "at of {}", case["name"]);
    }
}

#[test]
fn slides_agree_with_cirullis_2048() {
    let path = Path::new(&std::env::var_os("GEZI_TEST_DATA").unwrap_or_default()).join("2048-slides.jsonl");
    let Ok(text) = std::fs::read_to_string(path) else {
        eprintln!("skipped: GEZI_TEST_DATA names no folder with 2048-slides.jsonl");
        return;
    };
    for case in lines(&text) {
        let board = |rows: &Value| {
            replay("2048", json!({"board": rows}), "").unwrap().game_as::<Twenty48>().unwrap().board().clone()
        };
        let direction = Direction::ALL.into_iter().find(|way| case["move"] == way.letter().to_string()).unwrap();
        let changes = case["after"] != case["board"];
        let expected = changes.then(|| (board(&case["after"]), case["gained"].as_u64().unwrap()));
        assert_eq!(board(&case["board"]).slid(direction), expected, "{case}");
    }
}
