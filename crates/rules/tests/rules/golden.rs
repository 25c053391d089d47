//! Results that were worked out apart from this crate.

use crate::support::{open, replay};
use gezi_rules::Direction;
use gezi_rules::twenty48::Twenty48;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, fs, thread};

/// A file in the folder that `GEZI_TEST_DATA` names. Without it the test skips, and says so. Under `GEZI_SKIP_NOTHING`,
/// a folder that is there must have the file.
fn data_file(name: &str) -> Option<PathBuf> {
    let folder = PathBuf::from(env::var_os("GEZI_TEST_DATA").unwrap_or_default());
    let file = folder.join(name);
    if folder.is_dir() && file.is_file() {
        return Some(file);
    }
    assert!(!folder.is_dir() || env::var_os("GEZI_SKIP_NOTHING").is_none(), "{} is missing", file.display());
    let test = thread::current();
    // Unlike `eprintln!`, this shows for a test that passes.
    let _ = writeln!(io::stderr(), "skipped: {} needs {name} in GEZI_TEST_DATA", test.name().unwrap_or("a test"));
    None
}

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
    let Some(file) = data_file("2048-slides.jsonl") else { return };
    for case in lines(&fs::read_to_string(file).unwrap()) {
        let board = |rows: &Value| {
            replay("2048", json!({"board": rows}), "").unwrap().game_as::<Twenty48>().unwrap().board().clone()
        };
        let direction = Direction::ALL.into_iter().find(|way| case["move"] == way.letter().to_string()).unwrap();
        let changes = case["after"] != case["board"];
        let expected = changes.then(|| (board(&case["after"]), case["gained"].as_u64().unwrap()));
        assert_eq!(board(&case["board"]).slid(direction), expected, "{case}");
    }
}
