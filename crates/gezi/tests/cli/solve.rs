//! `gezi solve` gives each level its status.

use serde_json::{Value, json};

use crate::support::{finish, objects, reading};

/// Solvable in three pushes and four moves, unsolvable, and without a player.
const SET: &str = "7#|#@4-#|#-$2-.#|#5-#|7#\n\n5#|#$-.#|#@2-#|5#\n\n5#|#-$.#|5#\n";

fn solve(input: &str, flags: &[&str]) -> (i32, String, String) {
    finish(&mut reading("solve", input, flags))
}

#[test]
fn each_level_gets_its_status_and_a_solution_is_a_record_that_wins() {
    let (status, results, message) = solve(SET, &["--json"]);
    let results = objects(&results);
    assert_eq!(results.iter().map(|result| &result["status"]).collect::<Vec<_>>(), ["solved", "unsolvable", "invalid"]);
    assert!(status == 1 && message.contains("2 of 3"), "{message}");
    assert!(results.iter().all(|result| result["ms"].is_number()));
    assert!(results[0]["search_ms"].as_f64().unwrap() <= results[0]["ms"].as_f64().unwrap());
    let (_, verified, _) = finish(&mut reading("verify", &results[0]["record"].to_string(), &[]));
    let verified: Value = serde_json::from_str(&verified).unwrap();
    assert_eq!(
        [&verified["status"], &verified["pushes"], &verified["moves"]],
        [&json!("won"), &results[0]["pushes"], &results[0]["moves"]]
    );
}

#[test]
fn one_level_is_picked_and_proven_optimal() {
    for aim in ["pushes", "moves"] {
        let (status, results, _) = solve(SET, &["--level", "1", "--optimal", aim, "--threads", "2", "--memory", "100"]);
        assert!(
            status == 0 && results.starts_with("Level 1: 3 pushes, 4 moves, optimal") && results.ends_with("dRRR\n"),
            "{results}"
        );
    }
}

#[test]
fn running_out_of_time_is_giving_up() {
    let hardest = gezi_levels::campaign().last().unwrap().board;
    let (status, results, _) = solve(hardest, &["--time", "0.000001", "--optimal", "moves", "--json"]);
    assert_eq!((status, &objects(&results)[0]["status"]), (1, &json!("gave_up")));
}

#[test]
fn wrong_usage_names_the_flag() {
    for [flag, value] in [
        ["--level", "0"],
        ["--level", "3-2"],
        ["--level", "4"],
        ["--time", "0"],
        ["--time", "NaN"],
        ["--threads", "0"],
        ["--memory", "1"],
    ] {
        let (status, results, message) = solve(SET, &[flag, value]);
        assert!(status == 2 && results.is_empty() && message.contains(flag), "{flag} {value}: {message}");
    }
}
