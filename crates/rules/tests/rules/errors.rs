//! An error names the field or the place.

use crate::support::{open, replay};
use gezi_rules::RecordError;
use serde_json::json;

#[test]
fn a_wrong_record_field_is_named() {
    for (record, start) in [
        ("[]", "record: "),
        (r#"{"game":"2048"}"#, "v: missing"),
        (r#"{"v":2,"later":1}"#, "v: version 2 is newer"),
        (r#"{"v":1}"#, "game: missing"),
        (r#"{"v":1,"game":"chess"}"#, "game: "),
        (r#"{"v":1,"game":"2048","game":"snake"}"#, "game: given twice"),
        (r#"{"v":1,"game":"2048","sede":"1"}"#, "sede: unknown field"),
        (r#"{"v":1,"game":"2048","seed":1}"#, "seed: "),
        (r#"{"v":1,"game":"2048","seed":"+1"}"#, "seed: "),
        (r#"{"v":1,"game":"2048","seed":"18446744073709551616"}"#, "seed: "),
        (r#"{"v":1,"game":"2048","setup":[]}"#, "setup: "),
        (r#"{"v":1,"game":"2048","meta":1}"#, "meta: "),
        (r#"{"v":1,"game":"2048","actions":[]}"#, "actions: "),
        ("{\n\"v\" 1}", "not valid JSON: expected a colon at line 2, column 5"),
    ] {
        let message = open(record).unwrap_err().to_string();
        assert!(message.starts_with(start), "{record}: {message}");
    }
}

#[test]
fn a_byte_order_mark_is_no_error() {
    assert_eq!(open("\u{feff}{\"v\":1,\"game\":\"snake\"}\r\n").unwrap().kind().id(), "snake");
}

#[test]
fn a_wrong_setup_field_is_named() {
    let wrong = json!({
        "2048": {
            "rows": [1, 13, "4", 4.5, -4], "cols": [1, 13, 4_294_967_300_u64], "start_tiles": [0, 17],
            "spawn": [[], [[3, 1]], [[2, 0]], [[2, 10_001]], [[2, 1], [2, 1]], [[1 << 21, 1]], [2]],
            "tiles_per_move": [0, 9], "undos": [-1, 1000], "hammers": [null, 1000], "target": [2, 1000, 1_u64 << 41],
            "stop_at_target": [1], "scoring": ["sum"], "size": [4],
            "board": [[[0, 0], [0, 0]], [[2, 2]], [[2, 2], [2]], [[1, 0], [0, 0]]],
        },
        "snake": {
            "rows": [3, 65], "cols": [3, 65], "fruits": [0, 17], "wrap": ["yes"], "obstacles": [[255], [1, 1]],
            "body": [[0], [0, 2], [0, 1, 0], [16, 17], [0, 16]],
            "start_ms": [29, 2001], "speedup": [49, 101], "floor_ms": [29, 136],
        },
        "sokoban": {"board": [1, "", "#@$.#", "#####\n#@$.#\n#####\n", "#####\n#@$.#\n##格##", "###\n#@#\n###"]},
    });
    for (game, fields) in wrong.as_object().unwrap() {
        for (field, values) in fields.as_object().unwrap() {
            for value in values.as_array().unwrap() {
                let message = replay(game, json!({field: value}), "").unwrap_err().to_string();
                assert!(message.starts_with(&format!("setup.{field}")), "{game} {field} {value}: {message}");
            }
        }
    }
}

#[test]
fn notation_is_checked_whole_before_play() {
    let cases = [("2048", "Z2L", 2), ("2048", "H01", 3), ("2048", "LH", 2), ("snake", "Lr", 2), ("snake", "L3", 2)];
    for (game, actions, at) in cases {
        assert_eq!(replay(game, json!({}), actions).unwrap_err(), RecordError::Notation(at), "{actions}");
    }
}
