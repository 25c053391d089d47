//! Each limit, from both sides.

use crate::support::{open, refusal, replay};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use gezi_rules::sokoban::{Board, BoardError};
use gezi_rules::{Action, Direction, Illegal, MAX_ACTIONS, MAX_JSON_BYTES, Record, RecordError};
use serde_json::json;

fn padded_record(bytes: usize) -> String {
    let record = r#"{"v":1,"game":"2048"}"#;
    record.to_owned() + &" ".repeat(bytes - record.len())
}

fn link(bytes: &[u8]) -> String {
    format!("#/open/{}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(bytes, 1)))
}

#[test]
fn json_may_be_8_mib() {
    assert_eq!(MAX_JSON_BYTES, 8 * 1024 * 1024);
    assert!(Record::from_link(&link(padded_record(MAX_JSON_BYTES).as_bytes())).is_ok());
    assert_eq!(Record::from_json(&padded_record(MAX_JSON_BYTES + 1)), Err(RecordError::TooLarge));
}

#[test]
fn a_link_stops_inflating_at_the_limit() {
    // Its cut end would make it a broken link, if inflating got that far.
    let link = link(padded_record(MAX_JSON_BYTES + (1 << 20)).as_bytes());
    let payload = link.strip_prefix("#/open/").unwrap();
    let cut = &payload[..payload.len() / 4 * 4 - 40];
    assert_eq!(Record::from_link(&format!("#/open/{cut}")), Err(RecordError::TooLarge));
}

#[test]
fn a_damaged_link_says_so() {
    let whole = link(padded_record(99).as_bytes());
    for damaged in ["", "#/open/", "#/open/格", "#/play/AAAA", &whole[..whole.len() - 8], &link(&[0xff])] {
        assert_eq!(Record::from_link(damaged), Err(RecordError::BrokenLink), "{damaged}");
    }
}

#[test]
fn play_stops_at_a_million_actions() {
    let mut session = replay("snake", json!({"wrap": true}), "1000000R").unwrap();
    assert_eq!(session.cursor(), MAX_ACTIONS);
    assert_eq!(session.play(Action::Go(Direction::Right)), Err(Illegal::LimitReached));
}

#[test]
fn actions_are_counted_before_play() {
    for actions in ["1000001L", "1000000LR", "4294967297L", "99999999999999999999999L1R"] {
        assert_eq!(replay("snake", json!({}), actions).unwrap_err(), RecordError::TooManyActions);
    }
    assert_eq!(replay("2048", json!({}), &"Z".repeat(MAX_ACTIONS + 1)).unwrap_err(), RecordError::TooManyActions);
}

#[test]
fn a_huge_cell_number_does_not_wrap_onto_the_board() {
    for actions in ["H4", "H65536", "H4294967296"] {
        assert_eq!(refusal("2048", json!({"board": [[2, 4], [8, 16]], "hammers": 1}), actions), (0, Illegal::NoTile));
    }
}

#[test]
fn deep_nesting_is_an_error() {
    assert!(open(&"[".repeat(100_000)).unwrap_err().to_string().contains("128 levels"));
}

#[test]
fn a_level_may_be_255_by_255() {
    let level = |rows: usize, cols: usize| {
        let (wall, floor) = ("#".repeat(cols), format!("#{}#\n", " ".repeat(cols - 2)));
        format!("{wall}\n{}#{}@$.#\n{wall}", floor.repeat(rows - 3), " ".repeat(cols - 5))
    };
    assert_eq!(level(255, 255).parse::<Board>().unwrap().to_string(), level(255, 255));
    assert_eq!(level(256, 5).parse::<Board>(), Err(BoardError::TooLarge));
    assert_eq!(level(3, 256).parse::<Board>(), Err(BoardError::TooLarge));
}
