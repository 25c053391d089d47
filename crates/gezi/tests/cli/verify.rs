//! `gezi verify`, run as a user runs it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use gezi_rules::{MAX_JSON_BYTES, Record};
use serde_json::{Value, json};

const GOOD: &str = r#"{"v":1,"game":"2048","setup":{"board":[[8,8,16,0],[0,0,0,0]]},"seed":"1","actions":"L","meta":{"title":"格子"}}"#;

fn start(args: &[&str], input: Vec<u8>) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gezi"));
    // A setting of the server is no concern of this command.
    command.args(args).env("GEZI_LISTEN", "nonsense");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || stdin.write_all(&input));
    child
}

/// The exit status, the results and the message.
fn run(args: &[&str], input: impl Into<Vec<u8>>) -> (i32, Vec<Value>, String) {
    let output = start(args, input.into()).wait_with_output().unwrap();
    let results = output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    (output.status.code().unwrap(), results, String::from_utf8(output.stderr).unwrap())
}

fn verify(input: impl Into<Vec<u8>>) -> (i32, Vec<Value>, String) {
    run(&["verify", "-"], input)
}

fn good_result() -> Value {
    verify(GOOD).1.remove(0)
}

#[test]
fn a_file_is_replayed() {
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/one record.json");
    std::fs::write(file, GOOD).unwrap();
    let (status, results, message) = run(&["verify", "--json", file], "");
    assert_eq!((status, results.len(), message.as_str()), (0, 1, ""));
    assert_eq!((&results[0]["score"], &results[0]["board"]), (&json!(16), &json!([[16, 16, 0, 0], [0, 2, 0, 0]])));
}

#[test]
fn every_form_in_every_encoding_gives_the_same_result() {
    let pretty = format!("{:#}", serde_json::from_str::<Value>(GOOD).unwrap());
    let link = Record::from_json(GOOD).unwrap().to_link();
    let text = format!("{GOOD}\n\n{pretty}\n  \n{link}\nhttps://example.org/games/?lang=zh{link} \n");
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    for input in [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        encoding_rs::GBK.encode(&text).0.into(),
        text.replace('\n', "\r").into(),
        text.into(),
        windows.into(),
        marked.into(),
    ] {
        assert_eq!(verify(input), (0, vec![good_result(); 4], String::new()));
    }
}

#[test]
fn a_bad_record_is_named_and_does_not_stop_the_rest() {
    let oversized = format!(r#"{{"v":1,"game":"2048","meta":{{"title":"{}"}}}}"#, "a".repeat(MAX_JSON_BYTES));
    let bad = [
        (r#"{"v":1,"game":"2048","setup":{"rows":99}}"#, "rows"),
        (r#"{"v":1,"game":"2048","setup":"#, "JSON"),
        ("hello", "share link"),
        ("#/open/!!", "link"),
        (&oversized, "8 MiB"),
    ];
    let (status, results, message) =
        verify(bad.iter().flat_map(|(bad, _)| [bad, "\n", GOOD, "\n"]).collect::<String>());
    assert_eq!((status, results.len()), (1, 10));
    assert_eq!(message, "gezi: standard input: 5 of 10 records invalid, the first on line 1\n");
    for (index, (pair, (_, cause))) in results.chunks(2).zip(bad).enumerate() {
        assert_eq!((&pair[0]["ok"], &pair[0]["line"]), (&json!(false), &json!(2 * index + 1)));
        assert!(pair[0]["error"].as_str().unwrap().contains(cause), "{}", pair[0]);
        assert_eq!(pair[1], good_result());
    }
}

#[test]
fn an_illegal_action_has_its_index() {
    let (status, results, _) = verify(r#"{"v":1,"game":"snake","actions":"2RL"}"#);
    assert_eq!((status, &results[0]["at"]), (1, &json!(2)));
}

#[test]
fn an_empty_file_is_wrong_input() {
    assert_eq!(verify("\n \n"), (1, vec![], "gezi: standard input holds no record\n".into()));
}

#[test]
fn wrong_usage_and_an_unreadable_file_give_status_2() {
    for (args, cause) in [
        (&["verify"][..], "<FILE>"),
        (&["verify", "absent.json"], "cannot read absent.json"),
        (&["verify", "."], "cannot read ."),
        (&["verfy"], "verify"),
    ] {
        let (status, results, message) = run(args, "");
        assert_eq!((status, results), (2, vec![]));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = start(&["verify", "-"], format!("{GOOD}\n").repeat(20_000).into());
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn the_example_in_the_help_works() {
    let help = String::from_utf8(start(&["verify", "--help"], vec![]).wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(verify(help.split_once("echo '").unwrap().1.split_once('\'').unwrap().0).0, 0);
}
