//! `gezi optimize` gives each level its status, and loses nothing of the collection.

use serde_json::{Value, json};

use crate::support::{finish, objects, reading};

/// With two detours and a saved game, at its shortest, with only a saved game, and without a player.
const SET: &str = "Long\n\n7#|#@4-#|#-$2-.#|#5-#|7#\n\nSolution\nrlrldRRR\n\nSolution\ndRlrRR\n\nSaved\ndR\n\n\
    Short\n\n5#|#@$.#|5#\n\nSolution\nR\n\nBegun\n\n6#|#@$-.#|6#\n\nSaved\nR\n\nBroken\n\n5#|#-$.#|5#\n";

fn optimize(input: &str, flags: &[&str]) -> (i32, String, String) {
    finish(&mut reading("optimize", input, flags))
}

#[test]
fn each_level_gets_its_status_and_the_result_is_a_record_that_wins() {
    let (status, results, message) = optimize(SET, &["--json"]);
    let results = objects(&results);
    let statuses: Vec<_> = results.iter().map(|result| &result["status"]).collect();
    assert_eq!(statuses, ["improved", "unchanged", "no_solution", "invalid"]);
    assert!(status == 1 && message.contains("2 of 4"), "{message}");
    assert_eq!(results[0]["before"], json!({"moves": 6, "pushes": 3}));
    assert_eq!(results[0]["after"], json!({"moves": 4, "pushes": 3}));
    assert_eq!([&results[1]["before"], &results[1]["after"]], [&json!({"moves": 1, "pushes": 1}); 2]);
    assert_eq!((&results[3]["index"], results[3]["error"].is_string()), (&json!(4), true));
    let (_, verified, _) = finish(&mut reading("verify", &results[0]["record"].to_string(), &[]));
    let verified: Value = serde_json::from_str(&verified).unwrap();
    assert_eq!([&verified["status"], &verified["moves"]], [&json!("won"), &json!(4)]);
}

#[test]
fn the_collection_comes_back_whole_with_the_better_solution_added() {
    let (status, collection, message) = optimize(SET, &["--level", "1", "--threads", "2", "--memory", "100"]);
    assert!(status == 0 && message.contains("to 4 moves") && message.contains("level 4: invalid"), "{message}");
    let levels = |text| objects(&finish(&mut reading("levels", text, &["--json"])).1);
    let mut expected = levels(SET)[..3].to_vec();
    expected[0]["solutions"].as_array_mut().unwrap().push(json!("dRRR"));
    assert_eq!(levels(&collection), expected);
    assert_eq!(optimize(&collection, &["--level", "1-2"]).1, collection);
}

#[test]
fn the_metric_decides_which_count_comes_first() {
    let level = "########|##----##|##@$---#|#--#--##|#.-----#|########";
    for (metric, stored, after) in [
        ("moves", "urrdLulDDurrddlL", json!({"moves": 10, "pushes": 6})),
        ("pushes", "RurDDrdLLL", json!({"moves": 16, "pushes": 4})),
    ] {
        let (_, results, _) = optimize(&format!("{level}\n\nSolution\n{stored}\n"), &["--for", metric, "--json"]);
        assert_eq!(objects(&results)[0]["after"], after);
    }
}

#[test]
fn with_no_time_the_stored_solution_stands() {
    let (status, results, _) = optimize(SET, &["--level", "1", "--time", "0.000000001", "--json"]);
    assert_eq!((status, &objects(&results)[0]["status"]), (0, &json!("unchanged")));
}

#[test]
fn wrong_usage_names_the_flag() {
    for [flag, value] in [["--for", "boxes"], ["--level", "5"], ["--time", "0"], ["--threads", "0"], ["--memory", "1"]]
    {
        let (status, results, message) = optimize(SET, &[flag, value]);
        assert!(status == 2 && results.is_empty() && message.contains(flag), "{message}");
    }
}
