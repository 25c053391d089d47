//! `gezi generate` makes levels that the other commands accept.

use std::io::{Seek, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::support::gezi;

fn printed(args: &[&str], input: &str) -> String {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
    let output = gezi(args).stdin(file).output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(0), ""));
    String::from_utf8(output.stdout).unwrap()
}

fn generated(flags: &str) -> String {
    printed(&["generate"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>(), "")
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_collection_reads_back_with_the_levels_and_solutions_of_the_json() {
    let flags = "--count 3 --difficulty 2 --seed 7";
    let read = objects(&printed(&["levels", "-", "--json"], &generated(flags)));
    let made = objects(&generated(&format!("{flags} --json")));
    assert_eq!((read.len(), made.len()), (3, 3));
    for (seed, (read, made)) in (7..).zip(read.iter().zip(&made)) {
        let actions = made["record"]["actions"].as_str().unwrap();
        assert_eq!(read["title"], format!("Difficulty 2, seed {seed}"));
        assert_eq!(read["solutions"][0], actions);
        assert_eq!(made["pushes"], actions.matches(char::is_uppercase).count());
        assert_eq!(made["difficulty"], 2);
        printed(&["verify", "-"], &made["record"].to_string());
    }
}

#[test]
fn each_level_takes_the_next_seed_and_the_last_seed_wraps_around() {
    let both = generated(&format!("--difficulty 1 --count 2 --seed {}", u64::MAX));
    assert_eq!(both, generated(&format!("--difficulty 1 --seed {}", u64::MAX)) + &generated("--difficulty 1 --seed 0"));
}

#[test]
fn a_random_seed_is_told() {
    let level = generated("--difficulty 1 --json");
    let seed = objects(&level)[0]["seed"].as_str().unwrap().to_owned();
    assert_eq!(level, generated(&format!("--difficulty 1 --json --seed {seed}")));
}

#[test]
fn values_beyond_the_limits_are_wrong_usage() {
    for (flag, value) in
        [("--count", "0"), ("--count", "10001"), ("--difficulty", "0"), ("--difficulty", "6"), ("--seed", "x")]
    {
        let output = gezi(&["generate", flag, value]).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(flag));
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = gezi(&["generate", "--count", "10000", "--seed", "1"]).stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}
