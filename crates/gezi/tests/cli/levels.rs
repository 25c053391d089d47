//! `gezi levels` lists and converts.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::support::{finish, gezi, objects, reading};

const TINY: &str = "#####\n#@$.#\n#####";
const SET: &str = "Collection: Set\nAuthor: Gezi\n\n<b>\"One\" & 一</b>\n\n5#|#@$.#|5#\nSolution: r\nSolution: u\n\n\
                   Two\n\n6#|#@$ .#|6#\n";
const FLAT: &str = "var map = [3,3,3,3,3, 3,2,4,1,3, 3,3,3,3,3];";

fn levels(input: &str, flags: &[&str]) -> (i32, String, String) {
    finish(&mut reading("levels", input, flags))
}

#[test]
fn a_file_and_standard_input_give_the_same_listing() {
    let listing = [
        "Set, by Gezi",
        "level     size  boxes  solutions  title",
        "    1      5×3      1          1  <b>\"One\" & 一</b>",
        "       stored solution 2 is wrong: action 0 is not allowed: a wall is in the way",
        "    2      6×3      1          0  Two\n",
    ];
    let expected = (0, listing.join("\n"), String::new());
    assert_eq!(levels(SET, &[]), expected);
    let mut file = tempfile::Builder::new().suffix(".slc").tempfile().unwrap();
    file.write_all(SET.as_bytes()).unwrap();
    assert_eq!(finish(gezi(&["levels"]).arg(file.path())), expected);
}

#[test]
fn json_has_an_object_for_each_level() {
    let first = json!({
        "index": 1, "title": "<b>\"One\" & 一</b>", "author": "Gezi", "boxes": 1, "board": TINY, "solutions": ["R"], "notes": "",
        "wrong_solutions": [{ "title": "", "moves": "u", "error": "action 0 is not allowed: a wall is in the way" }],
    });
    let found = objects(&levels(SET, &["--json"]).1);
    assert_eq!((found.len(), &found[0], &found[1]["index"]), (2, &first, &json!(2)));
}

#[test]
fn a_conversion_changes_nothing() {
    for (format, mark) in [("xsb", "Title: Two"), ("sok", "\nTwo\n"), ("slc", "Id=\"&lt;b&gt;&quot;One")] {
        let (status, converted, _) = levels(SET, &["--to", format]);
        assert!(status == 0 && converted.contains(mark), "{converted}");
        assert_eq!(levels(&converted, &["--json"]), levels(SET, &["--json"]));
    }
}

#[test]
fn a_broken_level_is_named_and_the_others_are_printed() {
    let file = format!("#####\n# $.#\n#####\n\n{TINY}");
    let (status, results, _) = levels(&file, &["--json"]);
    let found = objects(&results);
    assert_eq!(
        (status, &found[0]["index"], &found[0]["line"], &found[1]["board"]),
        (1, &json!(1), &json!(1), &json!(TINY))
    );
    assert!(found[0]["error"].as_str().unwrap().contains("player"));
    let (status, results, messages) = levels(&file, &["--to", "xsb"]);
    assert_eq!((status, results.trim_end()), (1, TINY));
    assert!(messages.contains("standard input, line 1: level 1:") && messages.contains("1 of 2"), "{messages}");
}

#[test]
fn a_guess_is_a_warning() {
    let (status, results, messages) = levels(&format!("{TINY}\n\nAuthor: Ada\n\n{TINY}"), &["--json"]);
    assert_eq!((status, results.lines().count()), (0, 2));
    assert!(messages.contains("standard input, line 5: this may be about the level above"), "{messages}");
}

#[test]
fn numeric_maps_take_their_flags() {
    let twice = format!("{FLAT}\n{FLAT}");
    for (file, flags, count) in [
        (FLAT, &["--width", "5", "--player", "6"][..], 1),
        (FLAT, &["--width", "5", "--legend", "2=player"], 1),
        ("11111\n14321\n11111", &["--legend", "-#.$@"], 1),
        (&twice, &["--width", "5", "--player", "6,6"], 2),
    ] {
        let (status, results, messages) = levels(file, &[flags, &["--to", "xsb"]].concat());
        assert_eq!((status, results.matches(TINY).count()), (0, count), "{flags:?}: {messages}");
    }
}

#[test]
fn each_failure_has_its_status_and_its_advice() {
    for (file, flags, status, advice) in [
        ("", &[][..], 1, "holds no Sokoban level"),
        ("Only words", &["--json"], 1, "holds no Sokoban level"),
        (FLAT, &["--to", "sok"], 1, "--width"),
        (FLAT, &["--to", "sok", "--width", "0"], 1, "--width"),
        (FLAT, &["--to", "sok", "--width", "5"], 1, "--player"),
        (FLAT, &["--to", "sok", "--width", "5", "--player", "0"], 1, "cell 0 is not floor"),
        ("33333\n37413\n33333", &["--to", "sok"], 1, "--legend 7="),
        ("11111\n14231\n11111", &["--to", "sok"], 1, "mean with --legend"),
        ("11111\n10231\n11111", &["--to", "sok", "--player", "6"], 1, "mean with --legend"),
        (FLAT, &["--legend", "1=rock"], 2, "NUMBER=MEANING"),
        (TINY, &["--to", "pdf"], 2, "xsb, sok, slc"),
        (TINY, &["--to", "sok", "--json"], 2, "cannot be used with"),
    ] {
        let (found, results, messages) = levels(file, flags);
        assert!(found == status && results.is_empty() && messages.contains(advice), "{flags:?}: {found} {messages}");
    }
    let (status, _, messages) = finish(&mut gezi(&["levels", "missing.sok"]));
    assert!(status == 2 && messages.contains("cannot read missing.sok"), "{messages}");
}

#[test]
fn a_closed_pipe_is_no_error() {
    for flags in [&[][..], &["--json"], &["--to", "slc"]] {
        let mut command = reading("levels", &format!("{TINY}\n\n").repeat(5000), flags);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}
