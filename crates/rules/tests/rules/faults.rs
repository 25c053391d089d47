//! Mistakes that editions of these games often make.

use crate::support::{refusal, replay, report, result};
use gezi_rules::{Action, Direction, Illegal};
use serde_json::json;

#[test]
fn a_tile_merges_once_a_move() {
    let after = result("2048", json!({"board": [[8, 8, 16], [0, 0, 0]]}), "L");
    assert_eq!([&after["board"][0][0], &after["board"][0][1], &after["score"]], [16, 16, 16]);
}

#[test]
fn a_slide_that_changes_nothing_spawns_nothing() {
    let mut session = replay("2048", json!({"board": [[2, 4], [0, 0]]}), "").unwrap();
    assert_eq!(session.play(Action::Go(Direction::Left)), Err(Illegal::NothingSlides));
    assert_eq!(report(&session)["board"], json!([[2, 4], [0, 0]]));
}

#[test]
fn a_full_board_is_over_only_without_a_merge() {
    for (board, status) in [([[2, 2], [4, 8]], "playing"), ([[2, 4], [8, 4]], "playing"), ([[2, 4], [4, 2]], "over")] {
        assert_eq!(result("2048", json!({"board": board}), "")["status"], status);
    }
}

#[test]
fn a_win_on_the_last_possible_move_is_a_win() {
    let setup = |stop| json!({"board": [[1024, 1024], [8, 16]], "stop_at_target": stop, "undos": 1});
    assert_eq!(result("2048", setup(false), "L")["status"], "over");
    assert_eq!(result("2048", setup(true), "L")["status"], "won");
    assert_eq!(refusal("2048", setup(true), "LZ"), (1, Illegal::Ended));
}

#[test]
fn large_tiles_do_not_overflow() {
    for tile in [131_072_u64, 1 << 31, 1 << 40] {
        let after = result("2048", json!({"board": [[tile, tile], [0, 0]]}), "L");
        assert_eq!([&after["max_tile"], &after["score"]], [2 * tile; 2]);
    }
}

#[test]
fn rows_and_columns_keep_their_places() {
    let board = &result("2048", json!({"rows": 2, "cols": 5}), "")["board"];
    assert_eq!([board, &board[0]].map(|list| list.as_array().unwrap().len()), [2, 5]);
    assert_eq!(result("2048", json!({"board": [[64, 0, 0, 0, 0], [0, 0, 0, 0, 0]]}), "RD")["board"][1][4], 64);
}

#[test]
fn hammers_run_out_and_undo_returns_one() {
    let setup = json!({"board": [[2, 4], [8, 16]], "hammers": 1, "undos": 1});
    assert_eq!(refusal("2048", setup.clone(), "H0H1"), (1, Illegal::NoHammerLeft));
    let after = result("2048", setup, "H0Z");
    assert_eq!((&after["board"], &after["hammers_left"]), (&json!([[2, 4], [8, 16]]), &json!(1)));
}

#[test]
fn two_turns_make_a_u_turn_and_one_cannot() {
    assert_eq!(refusal("snake", json!({}), "RL"), (1, Illegal::Reversal));
    assert_eq!(refusal("snake", json!({"wrap": true, "body": [0, 16]}), "L"), (0, Illegal::Reversal));
    let after = result("snake", json!({}), "UL");
    assert_eq!((&after["status"], &after["body"][0]), (&json!("playing"), &json!(6 * 17 + 2)));
}

#[test]
fn the_snake_may_follow_its_tail_but_not_bite_its_body() {
    let after = result("snake", json!({"body": [0, 1, 18, 17]}), "DRUL");
    assert_eq!((&after["status"], &after["body"]), (&json!("playing"), &json!([0, 1, 18, 17])));
    let after = result("snake", json!({"body": [0, 1, 18, 17, 34]}), "D");
    assert_eq!((&after["status"], &after["body"]), (&json!("over"), &json!([0, 1, 18, 17, 34])));
}

#[test]
fn filling_the_board_wins_and_speed_has_a_floor() {
    // Every free cell holds a fruit, so each tick eats.
    let setup = json!({"rows": 4, "cols": 4, "fruits": 16, "body": [1, 0], "start_ms": 135, "speedup": 50});
    assert_eq!(result("snake", setup.clone(), "R")["tick_ms"], 67);
    let after = result("snake", setup.clone(), "2RD3LD3RD3L");
    assert_eq!(json!([after["status"], after["score"], after["fruits"], after["tick_ms"]]), json!(["won", 14, [], 60]));
    assert_eq!(refusal("snake", setup, "2RD3LD3RD3LU"), (14, Illegal::Ended));
}

#[test]
fn pieces_that_start_on_goals_are_read() {
    let after = result("sokoban", json!({"board": "######\n#*+ $#\n######"}), "r");
    assert_eq!((&after["board"], &after["score"]), (&json!("######\n#*.@$#\n######"), &json!(1)));
    assert_eq!(result("sokoban", json!({"board": "#####\n#@* #\n#####"}), "")["status"], "playing");
}

#[test]
fn a_box_stops_at_a_box_or_a_wall() {
    assert_eq!(refusal("sokoban", json!({"board": "#######\n#@$$..#\n#######"}), "R"), (0, Illegal::BoxBlocked));
    assert_eq!(refusal("sokoban", json!({"board": "######\n#@$#.#\n######"}), "R"), (0, Illegal::BoxBlocked));
}

#[test]
fn more_boxes_than_goals_is_no_level() {
    let error = replay("sokoban", json!({"board": "######\n#@$$.#\n######"}), "").unwrap_err();
    assert_eq!(error.to_string(), "setup.board: a level needs as many goals as boxes, and this has 1 for 2");
}
