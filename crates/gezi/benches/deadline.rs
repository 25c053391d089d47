//! `gezi solve` keeps to its `--time`, however many threads are asked for.

use std::io::Write;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

const SECONDS: f64 = 0.5;
const MAX_SECONDS_OVER: f64 = 0.25;

/// A square room, with 100 boxes in its upper half and their goals in the lower.
fn level(side: usize) -> String {
    let cell = |row: usize, col: usize| match (row, col) {
        _ if row.is_multiple_of(side - 1) || col.is_multiple_of(side - 1) => '#',
        (1, 1) => '@',
        (2..12, 4..24) if (row + col).is_multiple_of(2) => '$',
        (_, 4..24) if (side - 6..side - 1).contains(&row) => '.',
        _ => ' ',
    };
    (0..side).flat_map(|row| (0..side).map(move |col| cell(row, col)).chain(['\n'])).collect()
}

fn keeps_to_its_time(side: usize, threads: &str) -> bool {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gezi"));
    command.args(["solve", "-", "--json", "--optimal", "moves", "--memory", "32768", "--threads", threads]);
    command.args(["--time", &SECONDS.to_string()]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let start = Instant::now();
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(level(side).as_bytes()).unwrap();
    let result = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let took = start.elapsed().as_secs_f64();
    assert!(result.contains("gave_up") && took >= SECONDS, "the level must use all of its time: {result}");
    let met = took <= SECONDS + MAX_SECONDS_OVER;
    println!("{side}×{side}, --threads {threads}: {took:.2} s{}", if met { "" } else { "  MISSES THE TARGET" });
    met
}

fn main() -> ExitCode {
    let met = [(30, "1"), (30, "1024"), (255, "1024")].map(|(side, threads)| keeps_to_its_time(side, threads));
    if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
